// tests/sema/expr/register-arrays.c: a register array cannot become a pointer (C17 6.3.2.1p3).
// RUN: %clef -verify %s
int f(int i, register int parameter[2])
{
    register int pair[2] = {1, 2};
    int *p = pair; // expected-error {{a register variable has no address}}
    pair[i] = *p;  // expected-error {{a register variable has no address}}
    p = &pair[0];  // expected-error {{a register variable has no address}}
    (void)pair;    // expected-error {{a register variable has no address}}
    register int square[2][2] = {0};
    p = square[1]; // expected-error {{a register variable has no address}}
    p = &parameter[1];
    return square[1][1] + pair[1] + sizeof pair + parameter[i];
}
