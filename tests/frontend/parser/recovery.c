// tests/frontend/parser/recovery.c: each independent mistake gives one message.
// RUN: %clef -verify %s
typedef int len;
int f(int a)
{
    a = (1 + ); // expected-error {{expected an expression before ')'}}
    a = (a + 1; // expected-error {{expected ')' before ';'}} expected-note {{still open is here}}
    int b[2] = {1 2}, c; // expected-error {{expected '}' before '2'}} expected-note {{still open is here}}
    if (a +) { // expected-error {{expected an expression before ')'}}
        missing = 1; // expected-error {{'missing' is not declared}}
    }
    for (a = 0; a < 1 a++) { a = 2; } // expected-error {{expected ';' before 'a'}}
    a = len + 1; // expected-error {{'len' is a type, so it cannot stand here}}
    a = 2;
    else a = 3; // expected-error {{this 'else' has no 'if'}}
    return a + b[0];
}
struct s { int 3; int ok; }; // expected-error {{expected a name before '3'}}
int g(struct s v) { return v.ok; }
) // expected-error {{expected a declaration before ')'}}
; int h(void) { return f(1); }
