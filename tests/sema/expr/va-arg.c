// tests/sema/expr/va-arg.c: va_arg reads a va_list, as a type that an argument can have.
// RUN: %clef -verify %s
void f(int n, __builtin_va_list list)
{
    n = __builtin_va_arg(n, int); // expected-error {{needs a 'va_list'}}
    __builtin_va_arg(list, int[2]); // expected-error {{no argument can have}}
    n = __builtin_va_arg(list, char); // expected-warning {{arrives promoted}}
}
