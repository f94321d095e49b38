// tests/sema/lint/constants.c: constants that change their value, and operations on them that are undefined.
// RUN: %clef -verify %s
char table[4];
void f(int n, int *p, const char *s)
{
    unsigned char c = 300; // expected-warning {{300 does not fit in 'unsigned char', and becomes 44}}
    c = 0xff, c = -1, c = ~1u, c = (unsigned char)300;
    n = 2.5; // expected-warning {{as 'int', 2.5 becomes 2}}
    n = 2.0;
    n = (int)p; // expected-warning {{too small to hold}}
    n /= 0; // expected-warning {{divides by zero}}
    n = n << 32; // expected-warning {{by 32 bits is undefined}}
    n = sizeof(int) > 4 ? n << 32 : 0;
    n = 2147483647 + 1; // expected-warning {{does not fit in 'int'}}
    n = s == "text"; // expected-warning {{a string's address}}
    s = &table[4];
    n = table[4]; // expected-warning {{has no element 4}}
}
