/*
 * A kernel of the kind that password crackers and miners have: integer rounds unrolled by macros, code for other
 * devices in skipped groups, and many functions that go unused. The hash is made up.
 */
typedef uint u32;
typedef ulong u64;

#define PASTE(a, b) a##b
#define HELPER static inline

#if defined FOR_SOME_GPU && FOR_SOME_GPU > 2
HELPER u32 turn(const u32 word, const int bits)
{
    u32 result; // one instruction there
    asm("rotate %0, %1, %2;" : "=r"(result) : "r"(word), "r"(bits));
    return result;
}
#elif defined(FOR_ANOTHER) || VECTOR_SIZE >= 4
#include "another.h"
#else
HELPER u32 turn(const u32 word, const int bits)
{
    return rotate(word, (u32)bits);
}
#endif

#define CHOOSE(x, y, z) ((z) ^ ((x) & ((y) ^ (z))))
#define VOTE(x, y, z) (bitselect((x), (y), ((x) ^ (z))))
#define SPREAD(x) (turn((x), 25) ^ turn((x), 14) ^ ((x) >> 3u))
#define ROUND(f, a, b, c, d, i, key)                                 \
    {                                                                \
        w[(i) & 15] += SPREAD(w[((i) + 1) & 15]) + w[((i) + 9) & 15]; \
        a += key;                                                    \
        a = a + f(b, c, d) + w[(i) & 15];                            \
        a = turn(a, 7) + (table[(d >> 8) & 0x0f] | ~b);              \
    }
#define FOUR(f, i)                              \
    ROUND(f, a, b, c, d, i + 0, 0x243f6a88u);   \
    ROUND(f, d, a, b, c, i + 1, 0x85a308d3u);   \
    ROUND(f, c, d, a, b, i + 2, 0x13198a2eu);   \
    ROUND(f, b, c, d, a, i + 3, 0x03707344u)
#define SIXTEEN(f) FOUR(f, 0); FOUR(f, 4); FOUR(f, 8); FOUR(f, 12)

#define EIGHT_KEYS 0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89, 0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c
#define KEYS {EIGHT_KEYS, EIGHT_KEYS, EIGHT_KEYS, EIGHT_KEYS, EIGHT_KEYS, EIGHT_KEYS, EIGHT_KEYS, EIGHT_KEYS}
constant u32 table[64] = KEYS;
constant u32 boxes[8][64] = {KEYS, KEYS, KEYS, KEYS, KEYS, KEYS, KEYS, KEYS};

typedef struct state {
    u32 digest[4];
    u32 block[16];
    u64 length;
} state;

#define SHIFT_CASE(n)                                           \
    case n:                                                     \
        to[3] = (from[3] << (8 * n)) | turn(from[2], offset);   \
        to[2] = (from[2] << (8 * n)) | turn(from[1], offset);   \
        to[1] = (from[1] << (8 * n)) | turn(from[0], offset);   \
        to[0] = 0;                                              \
        break;

#define VARIANT(name)                                                            \
    HELPER void PASTE(shift_, name)(u32 *to, const u32 *from, const u32 offset)  \
    {                                                                            \
        switch (offset / 4) { SHIFT_CASE(0) SHIFT_CASE(1) SHIFT_CASE(2) SHIFT_CASE(3) } \
    }                                                                            \
    HELPER void PASTE(mix_, name)(state *context)                                \
    {                                                                            \
        u32 *w = context->block;                                                 \
        u32 a = context->digest[0], b = context->digest[1];                      \
        u32 c = context->digest[2], d = context->digest[3];                      \
        SIXTEEN(CHOOSE);                                                         \
        SIXTEEN(VOTE);                                                           \
        context->digest[0] += a ^ b;                                             \
        context->digest[1] += c ^ d;                                             \
        context->length += 64;                                                   \
    }

VARIANT(plain)
VARIANT(swapped)
VARIANT(wide)
VARIANT(keyed)

kernel void search(global const u32 *words, global u32 *found, const u32 wanted, const u64 count)
{
    const u64 item = get_global_id(0);
    if (item >= count)
        return;
    state context = {0};
#pragma unroll
    for (int i = 0; i < 16; i++)
        context.block[i] = words[item * 16 + i] ^ boxes[i & 7][i];
    shift_plain(context.block, context.digest, wanted & 15);
    mix_plain(&context);
    mix_keyed(&context);
    if (context.digest[0] == wanted)
        found[atomic_inc(found)] = (u32)item;
}
