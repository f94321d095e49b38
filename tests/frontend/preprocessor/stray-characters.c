// tests/frontend/preprocessor/stray-characters.c: a character that was pasted from a web page is named.
// RUN: %clef --dump-tokens -verify %s
int a; // expected-warning {{U+00A0 (no-break space)}}
“ // expected-error {{U+201C (left curly double quote) cannot stand in a program, outside a comment or a literal; did you mean '"'?}}
a−b // expected-error {{minus sign}}
@ // expected-error {{'@' cannot stand}}
größe gr\u00f6\u00dfe $dollar "“fine”" /* “fine” */
// expected-error@+1 {{missing the closing "}}
"open
// expected-error@+1 {{never closed}}
/* open
