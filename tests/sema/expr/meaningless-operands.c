// tests/sema/expr/meaningless-operands.c: an offset or a value that no object of the type could have.
// RUN: %clef -verify %s
struct s { struct s *next; int a[2][3]; };
enum later;
long f(int i) { return __builtin_offsetof(struct s, a[i][2]); }
long g(void) { return __builtin_offsetof(struct s, next[1].a[0]); } // expected-error {{cannot follow a pointer}}
long h(void) { return (enum later)0.5; } // expected-error {{'enum later'}}
