// tests/frontend/preprocessor/directive-errors.c: #error, #warning and faulty directives.
// RUN: %clef -E -verify -Wdate-time %s
#
#ident "version"
// expected-error@+1 {{don't go on}}
#error don't go on
#warning take /* a comment */ care // expected-warning {{take care}}
#defien A // expected-error {{'defien' is not a preprocessing directive; did you mean 'define'?}}
#line 0x10 // expected-error {{expected a line number}}
#line 10 name // expected-error {{expected a string}}
# 10 "name" 7 // expected-error {{expected a flag}}
#include name // expected-error {{expected "FILENAME" or <FILENAME>}}
// expected-error@+1 {{expected '>'}}
#include <name
#include "" // expected-error {{name of the file is empty}}
#include_next <stdbool.h> // expected-warning {{#include_next in the main file}}
__TIME__ // expected-warning {{depend on when it is compiled}}
#include "missing.h" // expected-error {{'missing.h' file not found}}
