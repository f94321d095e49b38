// tests/frontend/preprocessor/condition-errors.c: faulty conditionals.
// RUN: %clef -E -verify -Wundef %s
#if // expected-error {{expected a value, not the end of the line}}
#elif 1 2 // expected-error {{expected an operator, not '2'}}
#elif (1 // expected-error {{expected ')'}}
#elif 1 ? 2 // expected-error {{expected ':'}}
#elif 1.0 // expected-error {{expected an integer}}
#elif defined(1) // expected-error {{expected a macro name}}
#elif 1 % 0 // expected-error {{division by zero}}
#elif unknown // expected-warning {{'unknown' is not defined}}
#elif unknown(1) // expected-warning {{not defined, and}} expected-error {{function-like macro 'unknown'}}
#elif 0x7fffffffffffffff + 1 // expected-warning {{integer overflow}}
#else junk // expected-warning {{extra tokens at the end of #else}}
#elif 1 // expected-error {{#elif after #else}}
#endif
#endif // expected-error {{#endif without #if}}
#ifdef A // expected-error {{has no #endif}}
