// tests/sema/expr/postfix.c: subscripts, members and calls need operands of the right kind.
// RUN: %clef -verify %s
struct point { int x, height; };
int two(int a, int b); // expected-note {{declared here}} expected-note {{declared here}}
void f(struct point v, struct point *p, int n, int *a)
{
    n[1] = 0; // expected-error {{cannot be subscripted}}
    a[1.0] = 1[a]; // expected-error {{a subscript must be an integer}}
    v.hieght = 0; // expected-error {{has no member 'hieght'; did you mean 'height'?}}
    n.x = 0; // expected-error {{it is not a struct}}
    p.x = 0; // expected-error {{write '->x'}}
    v->x = 0; // expected-error {{write '.x'}}
    n(); // expected-error {{cannot be called}}
    two(1); // expected-error {{'two' takes 2 arguments, not 1}}
    two(1, v); // expected-error {{cannot be passed as 'int'}}
}
