// tests/frontend/preprocessor/call-errors.c: faulty calls of macros.
// RUN: %clef -E -verify -pedantic %s
#define two(a, b) a b // expected-note 2 {{defined here}}
#define more(a, b, ...) // expected-note {{defined here}}
#define join(a, b) a ## b
#define text(x) #x
two(1) // expected-error {{takes 2 arguments, but is given 1}}
two(1, (2, 3), 4) // expected-error {{but is given 3}}
more(1) // expected-error {{takes at least 2 arguments}}
more(1, 2) // expected-warning {{requires an argument for the '...'}}
join(+, -) // expected-error {{pasting formed '+-'}}
join(/, /) // expected-error {{pasting formed '//'}}
text(\) // expected-warning {{does not make a valid string}}
__has_include // expected-error {{'__has_include' needs '('}}
;
two(1,
#include <stddef.h> // expected-warning {{not portable}} expected-error {{cannot be included among}}
)
two(1, // expected-error {{no closing ')'}}
