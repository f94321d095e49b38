// tests/sema/lint/conversions.c: implicit conversions that may change a value, judged by the bits that it needs.
// RUN: %clef -verify --target=x86_64-linux-gnu -Wconversion -Wdouble-promotion %s
// RUN: %clef -fsyntax-only --target=x86_64-linux-gnu -Wconversion -Wno-sign-conversion -Wno-implicit-float-conversion %s 2> said
// RUN: grep -oP '\[-W\K[^]]+' said | sort -u | xargs
// OUT: enum-conversion float-conversion implicit-int-conversion shorten-64-to-32 string-conversion
enum Color { RED } color;
enum Shape { ROUND } shape;
void f(int i, unsigned u, long l, short s, unsigned char c, float x, double d, _Bool b, int *p)
{
    i = l; // expected-warning {{loses its high 32 bits}}
    s = i; // expected-warning {{may lose its high bits}}
    u = i; // expected-warning {{may change its sign}}
    u = -1; // expected-warning {{may change its sign}}
    u += i; // expected-warning {{may change its sign}}
    u = b ? 1 : i; // expected-warning {{may change its sign}}
    x = i; // expected-warning {{may be rounded}}
    x = 16777217; // expected-warning {{16777217 becomes 16777216}}
    x = 0.1; // expected-warning {{loses precision}}
    x += d; // expected-warning {{loses precision}}
    i = x; // expected-warning {{loses its fraction}}
    d = x; // expected-warning {{widened to 'double'}}
    color = shape; // expected-warning {{another enumeration}}
    b = "yes"; // expected-warning {{always true}}

    s = s * 2 + 1, s += i, s++, c = i & 255, c = u >> 24, c = i < l;
    l = u, x = s, x = 0.5, i = (int)l, u = u << i, i = p[u], b = i, b = i < u, b = i && "why";
}
