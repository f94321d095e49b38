// tests/sema/stack-pointer.c: a global register variable can read the stack pointer, and do nothing else.
// RUN: %clef -verify -DFAULTY %s
// RUN: %clef -O2 %s -o t; ./t
register char *top asm("rsp"); // expected-note {{declared here}}

#ifdef FAULTY
register char small asm("rsp");   // expected-error {{a pointer or an integer of its size}}
register long set asm("rsp") = 1; // expected-error {{a global register variable}}

void f(void)
{
    top = 0;    // expected-error {{only reads the stack pointer}}
    (void)&top; // expected-error {{a register variable}}
}
#endif

int main(void)
{
    char *truth;
    asm volatile("mov %%rsp, %0" : "=r"(truth));
    return top != truth;
}
