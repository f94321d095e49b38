/* ir/bitcode/stream.h: the container: blocks of records of numbers, packed into bits (LLVM Bitcode File Format,
 * "Bitstream Format"). It knows nothing of IR.
 * A plain record spends at least six bits on each number. An "abbreviation" is a layout that a block declares for
 * its common records, with a width for each field, so that they take fewer bits. */
#ifndef CLEF_IR_BITCODE_STREAM_H
#define CLEF_IR_BITCODE_STREAM_H

#include "support/buffer.h"

/* Every entry of a block starts with one of these. Those after the last are the block's own abbreviations. */
enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD, FIRST_ABBREVIATION };

enum { ENTRY_BITS = 3, MOST_BITS_AT_ONCE = 56 };

typedef struct Bitstream {
    Buffer bytes;
    uint64_t pending; /* the bits that make no whole byte yet */
    unsigned pending_count;
    unsigned depth; /* of blocks */
} Bitstream;

typedef enum AbbreviationEncoding { AS_LITERAL, AS_FIXED, AS_VARIABLE, AS_ARRAY, AS_BLOB = 5 } AbbreviationEncoding;

typedef struct AbbreviationOperand {
    AbbreviationEncoding encoding;
    unsigned number; /* the literal, or the width */
} AbbreviationOperand;

/* `value` has no bits beyond its width. The caller has reserved room: a whole word is stored, however few count. */
static inline void stream_put(Bitstream *stream, uint64_t value, unsigned width)
{
    uint64_t pending = stream->pending | value << stream->pending_count;
    unsigned count = stream->pending_count + width;
    char *cursor = stream->bytes.cursor;
    memcpy(cursor, &pending, sizeof pending);
    stream->bytes.cursor = cursor + count / 8;
    stream->pending = pending >> (count & ~7U);
    stream->pending_count = count % 8;
}

static inline void stream_bits(Bitstream *stream, uint64_t value, unsigned width)
{
    buffer_reserve(&stream->bytes, sizeof value);
    stream_put(stream, value, width);
}

/* Returns what stream_leave_block() needs to fill in the block's length. */
size_t stream_enter_block(Bitstream *stream, unsigned block);
void stream_leave_block(Bitstream *stream, size_t start);
void stream_define_abbreviation(Bitstream *stream, const AbbreviationOperand *operands, size_t count);
#define DEFINE_ABBREVIATION_OF(stream, ...)                                                                            \
    stream_define_abbreviation(stream, (const AbbreviationOperand[]){__VA_ARGS__},                                     \
                               COUNT_OF(((const AbbreviationOperand[]){__VA_ARGS__})))

void stream_record(Bitstream *stream, unsigned code, const uint64_t *operands, size_t count);
#define RECORD(stream, code, ...)                                                                                      \
    stream_record(stream, code, (const uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

/* Makes a block's first abbreviation one for records of bytes, which stream_text() then writes. */
void stream_allow_text(Bitstream *stream);
void stream_text(Bitstream *stream, unsigned code, const void *bytes, size_t count);
/* Writes a block's only record: a "blob", whose bytes are aligned to a word and stored as they are. */
void stream_blob(Bitstream *stream, unsigned code, const void *bytes, size_t count);

/* A signed number has its sign in the lowest bit. */
static inline uint64_t stream_signed(int64_t number)
{
    return number < 0 ? -(uint64_t)number << 1 | 1 : (uint64_t)number << 1;
}

#endif
