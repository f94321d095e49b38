// tests/sema/unsupported.c: what clef lacks of GNU C is refused by name.
// RUN: %clef -verify %s
register unsigned long stack asm("rbx"); // expected-error {{does not support global register variables}}
_Float16 half; // expected-error {{does not support '_Float16'}}
_Decimal64 money; // expected-error {{does not support '_Decimal64'}}
int chosen(void) __attribute__((ifunc("choose"))); // expected-error {{does not support the attribute 'ifunc'}}

void f(void **buffer)
{
    __builtin_setjmp(buffer); // expected-error {{does not support '__builtin_setjmp'}}
    __builtin_nansf(""); // expected-error {{does not support '__builtin_nansf'}}
    __builtin_ia32_rdtsc(); // expected-error {{does not support '__builtin_ia32_rdtsc'}}
    asm goto("" :::: out); // expected-error {{does not support 'asm goto'}}
out:;
}
