// tests/sema/expr/operators.c: operators need operands of the right kind.
// RUN: %clef -verify -pedantic %s
struct s { int bits : 3; };
struct later;
void f(struct s v, struct later *l, void *any, int *p, float *r, double d, register int fast)
{
    d = ~d; // expected-error {{'~' cannot be applied to 'double'}}
    d = d % 2; // expected-error {{'%' cannot be applied to 'double' and 'int'}}
    d = *d; // expected-error {{'*' needs a pointer}}
    p = &fast; // expected-error {{a register variable has no address}}
    d = sizeof *l; // expected-error {{which is incomplete}}
    d = sizeof v.bits; // expected-error {{a bit-field has no size}}
    d = sizeof *any; // expected-warning {{GNU extension}}
    any++; // expected-warning {{GNU extension}}
    l++; // expected-error {{cannot step over}}
    d = p == 1; // expected-warning {{one is a pointer and one an integer}}
    d = p == r; // expected-warning {{points to another type}}
    any = d ? p : r; // expected-warning {{the arms of this ?:}}
    d + 1 = 2; // expected-error {{it is a value, not an object}}
    any = (int[fast]){1}; // expected-error {{a compound literal cannot have}}
}
void g(const int n) // expected-note {{declared here}}
{
    n++; // expected-error {{'n' cannot be changed: it is const}}
}
