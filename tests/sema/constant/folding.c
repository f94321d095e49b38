// tests/sema/constant/folding.c: constants are computed in the target's arithmetic.
// RUN: %clef -verify %s
// expected-no-diagnostics
struct s { char c; int a[3]; };
static const int four = 4, table[] = {1, 2, [5] = 7};
_Static_assert(-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && (unsigned char)-1 == 255, "");
_Static_assert(-1 > 0u && -1L < 0u && (_Bool)0.5 && (int)-2.9 == -2, "");
_Static_assert(0.1f + 0.2f == 0.3f && 0.1 + 0.2 != 0.3 && (float)16777217 == 16777216, "");
_Static_assert((unsigned __int128)1 << 127 > 0 && ((__int128)1 << 100) / ((__int128)1 << 98) == 4, "");
_Static_assert((1.0 + 2.0i) * (3.0 + 4.0i) == -5.0 + 10.0i, "");
_Static_assert((unsigned long)&((struct s *)0)->a[2] == 12 && __builtin_offsetof(struct s, a[1]) == 8, "");
_Static_assert(&table[5] - table == 5 && four * 2 == 8 && table[5] + table[3] == 7 && "abc"[1] == 'b', "");
_Static_assert(!(0 && 1 / 0) && (1 ? 2 : 1 / 0) == 2 && (0 ?: 3) == 3, "");
_Static_assert((_Bool)table && &four != 0 && !!"text", "what is defined has an address");
