// tests/frontend/preprocessor/extensions.c: the preprocessor's extensions, under -pedantic.
// RUN: %clef -verify -std=c17 -pedantic -Wno-#warnings %s
int declared;
#ident "version" /* expected-warning {{standard C does not allow #ident and #sccs}} */
#warning mind /* expected-warning {{#warning needs C23}} */
#if 0
#elifdef OTHER /* expected-warning {{#elifdef needs C23}} */
#endif
#if (1, 2) /* expected-warning {{standard C does not allow a ',' in a condition}} */
#endif
#if 0 && (1, 2)
#endif
#define HAS(name) defined(name)
#if HAS(OTHER) /* expected-warning {{a 'defined' that comes out of a macro is not portable}} */
#endif
#define __VA_ARGS__ 1 /* expected-warning {{'__VA_ARGS__' can only stand in a macro with '...'}} */
#define NAMED(__VA_ARGS__) 1 /* expected-warning {{'__VA_ARGS__' can only stand in a macro with '...'}} */
#import <stddef.h> /* expected-warning {{standard C does not allow #import}} */
