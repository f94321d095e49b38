// tests/frontend/preprocessor/variadic.c: variable arguments, __VA_OPT__ and the GNU forms.
// RUN: %clef -E -P %s | FileCheck --match-full-lines --check-prefixes=CHECK,GNU %s
// RUN: %clef -E -P -std=c11 %s | FileCheck --match-full-lines --check-prefixes=CHECK,STRICT %s
#define NOTHING
#define log(format, ...) f(format, ## __VA_ARGS__)
#define only(...) f(0, ## __VA_ARGS__)
#define named(first, rest...) f(rest; first)
#define opt(a, ...) f(a __VA_OPT__(, (1) __VA_ARGS__))
#define glue(a, ...) a ## __VA_OPT__(x y) ## a #__VA_OPT__(a ## a)
a: log(1) log(1,) log(1,2, 3) named(1, 2, (3, 4))
// CHECK: a: f(1) f(1,) f(1,2, 3) f(2, (3, 4); 1)
b: only() only(1)
// GNU: b: f(0) f(0,1)
// STRICT: b: f(0,) f(0,1)
c: opt(1) opt(1, NOTHING) opt(1, 2, 3)
// CHECK: c: f(1 ) f(1 ) f(1 , (1) 2, 3)
d: glue(q) glue(q, 1)
// CHECK: d: qq "" qx yq "qq"
