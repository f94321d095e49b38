// tests/frontend/preprocessor/pack-labels.c: popping to a label drops all that was pushed after it, with their labels.
// RUN: %clef -verify %s
#pragma pack(2)
#pragma pack(push, outer, 4)
#pragma pack(push, inner, 1)
#pragma pack(push, 8)
#pragma pack(pop, outer)
#pragma pack(push, 1)
#pragma pack(pop, inner) // expected-warning {{nothing to pop}}
_Static_assert(sizeof(struct { char c; int i; }) == 5, "");
#pragma pack(pop)
_Static_assert(sizeof(struct { char c; int i; }) == 6, "");
