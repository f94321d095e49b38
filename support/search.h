/* support/search.h: finds bytes in long text, 16 at a time. Not every C library's memchr() and strcspn() do that. */
#ifndef CLEF_SUPPORT_SEARCH_H
#define CLEF_SUPPORT_SEARCH_H

#include <string.h>

#include "support/compiler.h"

typedef char ByteVector __attribute__((vector_size(16)));
typedef uint64_t WordVector __attribute__((vector_size(16)));

/* The first byte before `end` that is in `wanted`, a short literal; or `end`. */
static inline ALWAYS_INLINE const char *search_for(const char *wanted, const char *at, const char *end)
{
    size_t count = strlen(wanted);
    for (ByteVector bytes; end - at >= (ptrdiff_t)sizeof bytes; at += sizeof bytes) {
        memcpy(&bytes, at, sizeof bytes);
        /* Comparing vectors gives 0xFF in each byte that matches, so the lowest set bit is in the first match. */
        WordVector hits = {0};
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            hits |= (WordVector)(bytes == wanted[i]);
        if (hits[0] | hits[1])
            return at + (hits[0] ? __builtin_ctzll(hits[0]) : 64 + __builtin_ctzll(hits[1])) / 8;
    }
    for (; at < end; at++)
        for (size_t i = 0; i < count; i++)
            if (*at == wanted[i])
                return at;
    return at;
}

#endif
