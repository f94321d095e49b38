// tests/frontend/preprocessor/pasting.c: `##` joins unexpanded operands, and an empty one leaves the other as it is.
// RUN: %clef -E -P %s | FileCheck --match-full-lines %s
#define join(a, b) a ## b
#define join3(a, b, c) [a ## b ## c]
#define ONE 1
#define ONE2 twelve
#define hashes # ## #
#define text(x) #x
#define value(x) text(x)
#define wide(x) L ## #x
a: join(ONE, 2) join(<<, =) join(1e, +) join(L, 'a') join(x y, z w) wide(a)
// CHECK: a: twelve <<= 1e+ L'a' x yz w L"a"
b: join3(1, 2, 3) join3(, 2, 3) join3(1, , 3) join3(1, , ) join3(, , ) join(ONE, )
// CHECK: b: [123] [23] [13] [1] [] 1
c: value(a hashes b)
// CHECK: c: "a ## b"
