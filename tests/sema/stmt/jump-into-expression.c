// tests/sema/stmt/jump-into-expression.c: a jump may leave a statement expression or stay in it, but not enter it.
// RUN: %clef -verify %s
int f(int n)
{
    goto inside; // expected-error {{nothing may jump into}}
    n += ({ inside: if (n > 9) goto done; if (n++) goto inside; switch (n) { case 1: n++; } n; });
done:
    goto inside; // expected-error {{nothing may jump into}}
}
void g(int n) { switch (n) { n += ({ case 1: n; }); } } // expected-error {{nothing may jump into}}
