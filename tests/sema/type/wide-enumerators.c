// tests/sema/type/wide-enumerators.c: inside its braces, an enumerator that no int holds has the type of its value.
// RUN: %clef -verify %s
// RUN: %clef -verify --target=armv7-none-eabi %s
// expected-no-diagnostics
enum { bit_31 = 1ULL << 31, bit_32 = bit_31 << 1, next, size_of_next = sizeof next };
_Static_assert(bit_32 == 0x100000000 && size_of_next == 8, "");
enum { high = 0x80000000LL, after, low = -high, lower = -after };
_Static_assert(low == -0x80000000LL && lower == -0x80000001LL, "");
enum { small = 1ULL, size_of_small = sizeof small, top = 1ULL << 31 };
_Static_assert(size_of_small == 4 && sizeof top == 4, "");
