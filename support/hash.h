/* support/hash.h: the hash functions. The build's word indexes use the same one as the lexer. */
#ifndef CLEF_SUPPORT_HASH_H
#define CLEF_SUPPORT_HASH_H

#include <string.h>

#include "support/compiler.h"

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    UInt128 product = (UInt128)(hash ^ word ^ 0x2545f4914f6cdd1dU) * 0x9e3779b97f4a7c15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t load_8_bytes(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint64_t load_4_bytes(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* A word at a time; the last word overlaps the one before, so no byte past the end is read. */
static inline uint32_t hash_text(const char *text, size_t length)
{
    uint64_t hash = (uint64_t)length << 56;
    uint64_t last = 0;
    if (length >= 8) {
        for (size_t i = 0; i + 8 < length; i += 8)
            hash = hash_mix(hash, load_8_bytes(text + i));
        last = load_8_bytes(text + length - 8);
    } else if (length >= 4) {
        last = load_4_bytes(text) << 24 ^ load_4_bytes(text + length - 4);
    } else if (length > 0) {
        last = (uint64_t)(uint8_t)text[0] << 16 | (uint64_t)(uint8_t)text[length / 2] << 8 | (uint8_t)text[length - 1];
    }
    return (uint32_t)hash_mix(hash, last);
}

#endif
