// tests/sema/builtin/gnu-checkers.c: the GNU builtins refuse arguments that they cannot work on.
// RUN: %clef -verify --target=x86_64-linux-gnu %s
// RUN: %clef -verify --target=armv7-linux-gnueabihf %s
typedef int Vector __attribute__((vector_size(16)));

void fixed(int n, const int *constant, float x, Vector v, long long *wide, int *p)
{
    __builtin_va_list list;
    __builtin_va_start(list, n);            // expected-error {{needs a function whose parameters end with '...'}}
    __builtin_va_end(n);                    // expected-error {{must be a va_list}}
    __builtin_isnan(n);                     // expected-error {{must be a real floating-point number}}
    __builtin_isless(n, n);                 // expected-error {{must be a real floating-point number}}
    __builtin_add_overflow(x, n, p);        // expected-error {{argument 1 of '__builtin_add_overflow' must be an integer}}
    __builtin_mul_overflow(n, n, constant); // expected-error {{a pointer to an integer that can be changed}}
    __builtin_prefetch(p, 0, 4);            // expected-error {{must be an integer constant from 0 to 3}}
    __builtin_frame_address(n);             // expected-error {{must be an integer constant}}
    __builtin_alloca_with_align(n, 24);     // expected-error {{a power of two}}
    __builtin_shufflevector(v, n, 0, 1);    // expected-error {{must have one type}}
    __builtin_shufflevector(v, v, 0, 1, 2); // expected-error {{selects 3 components, and no vector has that many}}
    __builtin_shufflevector(v, v, 0, 8);    // expected-error {{from -1 to 7}}
    __atomic_store_n(constant, 1, 0);       // expected-error {{an object that can be changed}}
    __atomic_fetch_or(&x, 1, 0);            // expected-error {{a pointer to an integer or a pointer}}
    __atomic_load(p, wide, 0);              // expected-error {{of the atomic one's size}}
    __sync_fetch_and_add(n, 1);             // expected-error {{must be a pointer to an object}}
}

void variadic(int first, int last, ...)
{
    __builtin_va_list list;
    __builtin_va_start(list, first); // expected-warning {{is not the last parameter}}
    __builtin_va_end(list);
    __builtin_va_arg_pack(); // expected-error {{only in a variadic inline function}}
}
