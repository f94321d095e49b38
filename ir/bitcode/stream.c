/* ir/bitcode/stream.c: blocks, abbreviations and records (LLVM Bitcode File Format, "Bitstream Format"). */
#include "ir/bitcode/stream.h"

enum { OUTERMOST_ENTRY_BITS = 2, OPERAND_BITS = 6, MOST_OPERAND_BYTES = 10, CODE_BITS = 6 };

/* Writes a number of any size in chunks of `width` bits, lowest first. The top bit of a chunk says that more follow. */
static inline void put_variable(Bitstream *stream, uint64_t value, unsigned width)
{
    uint64_t more = (uint64_t)1 << (width - 1);
    for (; value >= more; value >>= width - 1)
        stream_put(stream, (value & (more - 1)) | more, width);
    stream_put(stream, value, width);
}

static void stream_variable(Bitstream *stream, uint64_t value, unsigned width)
{
    buffer_reserve(&stream->bytes, MOST_OPERAND_BYTES + 2 * sizeof value);
    put_variable(stream, value, width);
}

static void align_to_word(Bitstream *stream)
{
    stream_bits(stream, 0, -(buffer_size(&stream->bytes) * 8 + stream->pending_count) % 32);
}

size_t stream_enter_block(Bitstream *stream, unsigned block)
{
    stream_bits(stream, ENTER_BLOCK, stream->depth++ ? ENTRY_BITS : OUTERMOST_ENTRY_BITS);
    stream_variable(stream, block, 8);
    stream_variable(stream, ENTRY_BITS, 4);
    align_to_word(stream);
    stream_bits(stream, 0, 32);
    return buffer_size(&stream->bytes);
}

void stream_leave_block(Bitstream *stream, size_t start)
{
    stream_bits(stream, END_BLOCK, ENTRY_BITS);
    align_to_word(stream);
    stream->depth--;
    uint32_t words = (uint32_t)((buffer_size(&stream->bytes) - start) / sizeof words);
    memcpy(stream->bytes.start + start - sizeof words, &words, sizeof words);
}

void stream_define_abbreviation(Bitstream *stream, const AbbreviationOperand *operands, size_t count)
{
    stream_bits(stream, DEFINE_ABBREVIATION, ENTRY_BITS);
    stream_variable(stream, count, 5);
    for (const AbbreviationOperand *operand = operands; operand < operands + count; operand++) {
        if (operand->encoding == AS_LITERAL) {
            stream_bits(stream, 1, 1);
            stream_variable(stream, operand->number, 8);
            continue;
        }
        stream_bits(stream, operand->encoding << 1, 4);
        if (operand->encoding == AS_FIXED || operand->encoding == AS_VARIABLE)
            stream_variable(stream, operand->number, 5);
    }
}

/* It works on a copy, which can stay in registers: a store of bytes might change anything that a pointer reaches. */
void stream_record(Bitstream *stream, unsigned code, const uint64_t *operands, size_t count)
{
    buffer_reserve(&stream->bytes, (count + 3) * MOST_OPERAND_BYTES);
    Bitstream copy = {
        .bytes.cursor = stream->bytes.cursor, .pending = stream->pending, .pending_count = stream->pending_count};
    stream_put(&copy, PLAIN_RECORD, ENTRY_BITS);
    put_variable(&copy, code, OPERAND_BITS);
    put_variable(&copy, count, OPERAND_BITS);
    for (size_t i = 0; i < count; i++)
        put_variable(&copy, operands[i], OPERAND_BITS);
    stream->bytes.cursor = copy.bytes.cursor;
    stream->pending = copy.pending;
    stream->pending_count = copy.pending_count;
}

void stream_allow_text(Bitstream *stream)
{
    DEFINE_ABBREVIATION_OF(stream, {AS_FIXED, CODE_BITS}, {AS_ARRAY, 0}, {AS_FIXED, 8});
}

void stream_text(Bitstream *stream, unsigned code, const void *bytes, size_t count)
{
    stream_bits(stream, FIRST_ABBREVIATION | code << ENTRY_BITS, ENTRY_BITS + CODE_BITS);
    stream_variable(stream, count, OPERAND_BITS);
    buffer_reserve(&stream->bytes, count + sizeof(uint64_t));
    size_t done = 0;
    for (uint32_t word; count - done >= sizeof word; done += sizeof word) {
        memcpy(&word, (const char *)bytes + done, sizeof word);
        stream_put(stream, word, 32);
    }
    for (; done < count; done++)
        stream_put(stream, ((const uint8_t *)bytes)[done], 8);
}

void stream_blob(Bitstream *stream, unsigned code, const void *bytes, size_t count)
{
    DEFINE_ABBREVIATION_OF(stream, {AS_LITERAL, code}, {AS_BLOB, 0});
    stream_bits(stream, FIRST_ABBREVIATION, ENTRY_BITS);
    stream_variable(stream, count, OPERAND_BITS);
    align_to_word(stream);
    if (count)
        buffer_bytes(&stream->bytes, bytes, count);
    align_to_word(stream);
}
