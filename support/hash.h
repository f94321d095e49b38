/* support/hash.h: the hash functions. The build's word indexes use the same one as the lexer. */
#ifndef CLEF_SUPPORT_HASH_H
#define CLEF_SUPPORT_HASH_H

#include <string.h>

#include "support/compiler.h"

/* Each bit of a factor affects many bits of a 128-bit product, whose halves are then folded into one. The constants
 * have no pattern; they keep a word of zeros from making the product zero. */
static inline uint64_t hash_mix_two(uint64_t hash, uint64_t word, uint64_t other_word)
{
    UInt128 product = (UInt128)(hash ^ word ^ 0x2545f4914f6cdd1dU) * (other_word ^ 0x9e3779b97f4a7c15U);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    return hash_mix_two(hash, word, 0);
}

static inline uint64_t load_8_bytes(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Text is hashed and compared a block at a time, with zeros after its end. Most names are one block, so no branch
 * depends on their length. */
typedef struct TextBlock {
    uint64_t low, high;
} TextBlock;

/* The first `length` bytes at `text`, or a whole block. `is_padded` says that a whole block may be read in any case. */
static inline TextBlock text_block(const char *text, size_t length, bool is_padded)
{
    static const char masks[2 * sizeof(TextBlock)] = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    length = MIN(length, sizeof(TextBlock));
    if (!is_padded && length < sizeof(TextBlock)) {
        TextBlock block = {0};
        return length ? *(TextBlock *)memcpy(&block, text, length) : block;
    }
    /* `masks` is 16 bytes of ones and 16 of zeros, so reading from here gives `length` bytes of ones. */
    const char *mask = masks + sizeof(TextBlock) - length;
    return (TextBlock){load_8_bytes(text) & load_8_bytes(mask), load_8_bytes(text + 8) & load_8_bytes(mask + 8)};
}

static inline uint32_t hash_blocks(const char *text, size_t length, bool is_padded)
{
    uint64_t hash = 0;
    size_t done = 0;
    do {
        TextBlock block = text_block(text + done, length - done, is_padded);
        hash = hash_mix_two(hash, block.low, block.high);
        done += sizeof(TextBlock);
    } while (done < length);
    return (uint32_t)(hash ^ hash >> 32);
}

static inline uint32_t hash_text(const char *text, size_t length)
{
    return hash_blocks(text, length, false);
}

#endif
