// tests/frontend/parser/unclosed-brace.c: the end of the file points back at the bracket that is still open.
// RUN: %clef -verify %s
int f(void)
{ // expected-note {{the '{' that is still open}}
    return 0; // expected-error {{expected '}' before the end of the file}}
