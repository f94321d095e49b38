// tests/frontend/parser/missing-semicolon.c: a left-out semicolon is taken as read, so what follows is still understood.
// RUN: %clef -verify %s
int first = 1 // expected-error {{expected ';' here}}
int second = 2;
struct point { int x // expected-error {{expected ';' here}}
    int y; };
int f(struct point p)
{
    int sum = first + second // expected-error {{expected ';' here}}
    sum += p.x + p.y // expected-error {{expected ';' here}}
    return sum // expected-error {{expected ';' here}}
}
struct tagged { int n; }
int after_tag; // expected-error {{is a ';' missing after it?}}
