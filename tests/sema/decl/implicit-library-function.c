// tests/sema/decl/implicit-library-function.c: a function of the C library that is called without a declaration still has its real type.
// RUN: %clef -verify %s && %clef -w %s -o %t -lm && %t
int main(void)
{
    char *text = malloc(4); // expected-warning {{taken to be the C library's}}
    memcpy(text, "abc", 4); // expected-warning {{taken to be the C library's}}
    return text[2] != 'c' || sqrt(text[0] + 3) != 10; // expected-warning {{taken to be the C library's}}
}
