// tests/frontend/preprocessor/rescanning.c: a replacement is scanned again with the rest of the text, but a macro never inside itself.
// RUN: %clef -E -P %s | FileCheck --match-full-lines %s
#define self self + 1
#define ping pong 1
#define pong ping 2
#define same(x) x
#define times(a) a * again
#define again(a) times(a)
#define open same(open
#define apply(f, x) f(x)
#define nothing
a: self same(self) same(same(self))
// CHECK: a: self + 1 self + 1 self + 1
b: ping pong
// CHECK: b: ping 2 1 pong 1 2
c: times(2)(9)
// CHECK: c: 2 * 9 * again
d: open )
// CHECK: d: open
e: apply(same, apply(same, 3)) same(same)(4)
// CHECK: e: 3 same(4)
f: same nothing (5) same + same /* a comment */
  (6)
// CHECK: f: same (5) same + 6
g: same(
#ifdef same
  yes
#else
  no
#endif
)
// CHECK: g: yes
#define twice(x) x x
h: twice(__COUNTER__) __COUNTER__
// CHECK: h: 0 0 1
