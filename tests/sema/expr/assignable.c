// tests/sema/expr/assignable.c: which values may be assigned, passed and returned.
// RUN: %clef -verify %s
struct s { int n; };
struct later;
void nothing(void);
int *f(struct s v, struct later *l, const int *c, unsigned *u, float *r, int *p, int n)
{
    n = v; // expected-error {{'struct s' cannot be assigned to 'int'}}
    n = nothing(); // expected-error {{this expression is 'void'}}
    v = *l; // expected-error {{'struct later' is declared but not yet defined}}
    p = c; // expected-warning {{drops a qualifier}}
    p = u; // expected-warning {{differs in sign}}
    p = r; // expected-warning {{points to another type}}
    n = p; // expected-warning {{without a cast}}
    if (v) // expected-error {{a condition must be a number or a pointer}}
        return 1.0; // expected-error {{'double' cannot be returned as 'int *'}}
    return (int *)v; // expected-error {{cannot be cast}}
}
