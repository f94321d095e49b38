// tests/frontend/preprocessor/conditions.c: #if computes in intmax_t and uintmax_t, and evaluates only the operands that count.
// RUN: %clef -E -Werror -Wundef --target=x86_64-linux-gnu -DSIGNED=1 %s
// RUN: %clef -E -Werror -Wundef --target=armv7-linux-gnueabi -DSIGNED=0 %s
#define HAS_SIGNED defined(SIGNED)
#if 1 + 2 * 3 != 7 || 7 - 2 - 1 != 4 || -7 / 2 != -3 || -7 % 2 != -1 || (1 | 2 ^ 3 & 6) != 1 || ~0 != -1
#error arithmetic
#elif -1 < 0u || !(-1 < 0) || (1 ? -1 : 0u) < 0 || 0xffffffffffffffff < 0 || 1 << 40 != 0x10000000000 || -8 >> 1 != -4
#error types
#elif 0 && 1 / 0 || !(1 || 1 / 0) || (1 ? 0 : 1 / 0) || (0 ? 1 / 0 : 0) || (defined UNKNOWN && UNKNOWN)
#error short circuits
#elif (0 ? 1 : 0 ? 2 : 3) != 3 || (1 ? 0 ? 4 : 5 : 6) != 5 || (1, 2) != 2 || 010 != 8 || 0b11 != 3
#error conditional
#elif 'a' != 97 || ('\377' < 0) != SIGNED || L'\u00e9' != 0xe9 || !HAS_SIGNED
#error characters
#elifdef UNKNOWN
#error elifdef
#elifndef SIGNED
#error elifndef
#else
#define REACHED 1
#endif
#if REACHED
#elif 1 / 0 +
#endif
