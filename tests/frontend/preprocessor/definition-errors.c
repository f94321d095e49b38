// tests/frontend/preprocessor/definition-errors.c: a faulty #define is reported where it stands, used or not.
// RUN: %clef -E -verify -pedantic -Wunused-macros %s
#define // expected-error {{expected a macro name, not the end of the line}}
#define 1 // expected-error {{expected a macro name, not '1'}}
#define defined // expected-error {{cannot be the name of a macro}}
#undef __FILE__ // expected-warning {{is a builtin macro}}
#define a(x, x) // expected-error {{two parameters named 'x'}}
#define b(x y) // expected-error {{expected ',' or ')', not 'y'}}
#define c(x,) // expected-error {{expected a parameter's name}}
#define d(..., x) // expected-error {{expected ')', not ','}}
#define e(x) #y // expected-error {{'#' is not followed by a macro parameter}}
#define f ## x // expected-error {{needs a token on each side}}
#define g(x) x ## // expected-error {{needs a token on each side}}
#define h(...) __VA_OPT__(x // expected-error {{needs parentheses}}
#define i(...) __VA_OPT__(__VA_OPT__()) // expected-error {{cannot hold another}}
#define j __VA_ARGS__ // expected-warning {{can only stand in a macro with '...'}}
#define k(rest...) // expected-warning {{GNU extension}}
#define l+1 // expected-warning {{a space must follow}}
#define unused // expected-warning {{macro 'unused' is not used}}
#undef other thing // expected-warning {{extra tokens at the end of #undef}}
j k() l
