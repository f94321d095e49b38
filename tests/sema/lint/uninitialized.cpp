// tests/sema/lint/uninitialized.cpp: a variable may be set through a reference, or as an arm of ?:.
// RUN: %clef -verify -Wuninitialized %s
void fill(int &);
int f(int c)
{
    int filled, left, right, some;
    fill(filled);
    (c ? left : right) = 1;
    if (c) // expected-warning {{'some' is read without a value}}
        some = 1;
    return filled + left + some; // expected-note {{read here}}
}
