// tests/sema/stmt/assembly-outputs.c: an output in memory cannot be const.
// RUN: %clef -verify %s
struct fixed { const int n; };

void f(const int *number, struct fixed *fixed, char *bytes)
{
    __asm__("" : "=m"(*number)); // expected-error {{it is const}}
    __asm__("" : "+m"(*fixed));  // expected-error {{it has a const member}}
    __asm__("" : "=m"(*(char (*)[4])bytes), "+m"(*(char (*)[])bytes) : "m"(*number));
}
