// tests/codegen/expr/wide-numbers.c: __int128, long double and __float128 on x86-64.
// RUN: %clef -w %s -o %t && %t
#include "../check.h"

static __int128 last(long a, long b, long c, long d, long e, __int128 no_room, long fits)
{
    return no_room + a + b + c + d + e + fits;
}

static struct { char tag; __int128 wide; long double real; __float128 quad; } all = {1, (__int128)-1 << 100, 0.1L, 2.5};

int main(void)
{
    __int128 big = (__int128)1 << 100;
    CHECK(all.wide == -big && big / 3 * 3 + 1 == big && (double)big == 0x1p100);
    CHECK(last(1, 1, 1, 1, 1, big, 1) - big == 6);
    CHECK(all.real != 0.1 && (double)all.real == 0.1 && all.quad * 2 == 5 && all.quad + all.real > 2.59);
}
