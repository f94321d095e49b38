// tests/frontend/preprocessor/redefinition.c: a macro may be defined again only with the same tokens, spacing and parameters.
// RUN: %clef -E -verify %s
#define same(x) (x + 1)
#define same( x )   (x /* */ + 1)
#define spaced 1+1 // expected-note {{defined here}}
#define spaced 1 + 1 // expected-warning {{macro 'spaced' is redefined}}
#define renamed(x) x // expected-note {{defined here}}
#define renamed(y) y // expected-warning {{is redefined}}
#define __CHAR_BIT__ 8
#define __INT_MAX__ 1 // expected-warning {{is redefined}}
