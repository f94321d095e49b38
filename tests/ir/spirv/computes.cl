// tests/ir/spirv/computes.cl: what has no twin in SPIR-V still computes the right values.
// RUN: %S/run.sh %clef -w -cl-std=CL2.0 %s
// RUN: %S/run.sh %clef -w -cl-std=CL2.0 -g -fno-discard-value-names --spirv-version=1.4 %s
// RUN: %S/run.sh %clef -w -cl-std=CL2.0 %S/../../codegen/opencl/vectors.cl
// RUN: %S/run.sh %clef -w -cl-std=CL2.0 %S/../../codegen/opencl/blocks.cl
#include "../../codegen/check.h"

typedef struct Node { global struct Node *next; int value; } Node;
global Node last = {0, 3}, first = {&last, 2};
constant int table[] = {5, 6, 7};
constant int *constant middle = &table[1];

// The block that defines `later` comes after one that it dominates, and one block is unreachable.
static int out_of_order(int n)
{
    goto start;
finish:
    return n > 2 && n < 9 ? n : -n;
    n = 100;
start:;
    int later = n * 2;
    n = later + 1;
    goto finish;
}

static int cases(long n)
{
    switch (n) {
    case 1: case -1: return 1;
    case 1L << 40: return 2;
    default: return 3;
    }
}

static int memory(int three)
{
    char text[8] = "abcdefg";
    __builtin_memmove(text + 1, text, three);
    CHECK(text[1] == 'a' && text[3] == 'c' && text[4] == 'e');
    __builtin_memmove(text, text + 2, three);
    CHECK(text[0] == 'b' && text[2] == 'e');
    __builtin_memset(text + 1, 'x', three);
    CHECK(text[0] == 'b' && text[3] == 'x' && text[4] == 'e');
    for (int round = 0; round < 2; round++) {
        int few[40] = {1}, many[400] = {1};
        CHECK(few[39] == 0 && many[399] == 0 && many[0] == 1);
        few[39] = many[399] = 7;
    }
    return 0;
}

static int integers(uint word, int most)
{
    int result;
    CHECK(__builtin_bswap32(word) == 0x78563412 && __builtin_popcount(word) == 13 && __builtin_clz(word) == 3);
    CHECK(__builtin_rotateleft32(word, 8) == 0x34567812 && __builtin_rotateright32(word, most - most) == word);
    CHECK(__builtin_add_overflow(most, 1, &result) && !__builtin_sub_overflow(most, 1, &result));
    CHECK(__builtin_mul_overflow(most, 2, &result) && !__builtin_mul_overflow(most, -1, &result) && result == -most);
    CHECK(convert_uchar_sat(-most) == 0 && convert_char_sat(word) == 127 && convert_short_sat(-most) == -32768);
    CHECK(convert_long(word | 1U << 31) > 0 && convert_ulong(-most) >> 63 && convert_int_rtp(word * 0 + 1.25f) == 2);
    return 0;
}

// The translator calls these two with a vector of chars, which x86-64 passes as a vector only if it has 16 lanes.
#define all(lanes) all((lanes).s0123012301230123)
#define any(lanes) any((lanes).s0123012301230123)

static int truths(float4 reals)
{
    CHECK(all(isless(reals, (float4)2) == (int4)(-1, 0, 0, 0)) && isless(reals.x, 2.0f) == 1);
    CHECK(any(isnan(reals)) == 1 && all(isnan(reals)) == 0 && (any)((int)reals.x) == 0);
    CHECK(max(reals.x, reals.y) == 2 && min(reals, 1.5f).z == 1.5f);
    CHECK(all(fmax(reals, 2.5f) == (float4)(2.5f, 2.5f, 3, 2.5f)));
    bool yes = reals.x, no = !yes;
    CHECK((float)yes == 1 && yes > no && (yes ^ no));
    return 0;
}

static int lanewise(float4 reals, uint4 words, long2 longs)
{
#define EACH(name, ...) __builtin_elementwise_##name(__VA_ARGS__)
    CHECK(all(EACH(abs, reals) == (float4)(2.5f, 0.5f, 1.5f, 4)) && EACH(sqrt, reals).w == 2);
    CHECK(all(EACH(ceil, reals) == (float4)(-2, 1, 2, 4)) && all(EACH(floor, reals) == (float4)(-3, 0, 1, 4)));
    CHECK(all(EACH(rint, reals) == (float4)(-2, 0, 2, 4)) && all(EACH(round, reals) == (float4)(-3, 1, 2, 4)));
    CHECK(all(EACH(trunc, reals) == (float4)(-2, 0, 1, 4)) && EACH(copysign, reals.wzyx, reals).x == -4);
    CHECK(EACH(maxnum, reals, reals.wzyx).x == 4 && EACH(minnum, reals.x, NAN) == -2.5f);
    CHECK(EACH(fma, reals, reals, reals).x == 3.75f && EACH(popcount, words).w == 32);
    CHECK(EACH(add_sat, words, words).w == UINT_MAX && EACH(sub_sat, words, words.wzyx).x == 0);
    CHECK(EACH(bitreverse, words).y == 1 << 30);
    CHECK(EACH(add_sat, longs, longs).x == LONG_MIN && EACH(sub_sat, longs.yx, longs).x == LONG_MAX);
    return 0;
}

global atomic_int counter;
global int plain;

static int atomics(void)
{
    int expected = 5;
    atomic_init(&counter, 4);
    CHECK(!atomic_compare_exchange_strong(&counter, &expected, 9) && expected == 4);
    CHECK(atomic_compare_exchange_strong(&counter, &expected, 9) && atomic_fetch_sub(&counter, 2) == 9);
    CHECK(atomic_load(&counter) == 7);
    CHECK(atomic_cmpxchg(&plain, 0, 6) == 0 && plain == 6);
    CHECK(__sync_fetch_and_add(&plain, 1) == 6 && __sync_bool_compare_and_swap(&plain, 7, 1) && plain == 1);
    return 0;
}

int test(void)
{
    CHECK(first.next->value == 3 && !last.next && *middle == 6);
    CHECK(out_of_order(2) == 5 && out_of_order(0) == -1);
    CHECK(cases(-1) == 1 && cases(1L << 40) == 2 && cases(0) == 3);
    return memory(3) ?: integers(0x12345678, INT_MAX) ?: truths((float4)(1, 2, 3, NAN)) ?: atomics() ?:
           lanewise((float4)(-2.5f, 0.5f, 1.5f, 4), (uint4)(1, 2, 3, UINT_MAX), (long2)(-3L << 61, 3L << 61));
}
