// tests/sema/type/layout.c: packing and alignment move members as GCC moves them.
// RUN: %clef -verify %s
// expected-no-diagnostics
#define LAYOUT(T, size, align) _Static_assert(sizeof(T) == size && _Alignof(T) == align, #T)
struct __attribute__((packed)) a { char c; int n; }; LAYOUT(struct a, 5, 1);
struct b { char c; int n __attribute__((packed, aligned(2))); }; LAYOUT(struct b, 6, 2);
struct c { char c; } __attribute__((aligned(16))); LAYOUT(struct c, 16, 16);
struct d { char c; int : 0; char after; }; LAYOUT(struct d, 5, 1);
struct e { short a : 9, b : 9; }; LAYOUT(struct e, 4, 2);
#pragma pack(push, 2)
struct f { char c; long l; int bits : 31, more : 2; }; LAYOUT(struct f, 16, 2);
#pragma pack(pop)
enum __attribute__((packed)) g { SMALL = 200 }; LAYOUT(enum g, 1, 1);
enum h { WIDE = 1L << 40 }; LAYOUT(enum h, 8, 8);
