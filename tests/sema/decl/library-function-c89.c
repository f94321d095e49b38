/* tests/sema/decl/library-function-c89.c: C89 allows a call of a function that is not declared. */
/* RUN: %clef -verify -std=c89 -pedantic-errors %s */
int f(int n) { return abs(n) + own(n); } /* expected-warning {{'abs' is not declared, so it is taken to be the C library's}} */
