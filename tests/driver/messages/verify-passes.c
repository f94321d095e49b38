// -verify succeeds when the messages are exactly those expected, and then writes no output.
// RUN: %clef -E -verify=expected,plain %s -o out; test ! -e out
// RUN: %clef -E -verify=expected,strict -Werror %s

#error here // expected-error {{here}}
// expected-error@+1 {{}}
#error below
#error above
/* expected-error@-1 {{above}} expected-error@10 {{ten}} */
#error ten
// expected-error@* 2 {{twice}} expected-error@* 1+ {{often}} expected-note@* 0+ {{perhaps}}
#error twice
#error twice
#error often
#error often
// expected-error@+1 {{{a }} b}}}
#error a }} b
// plain-warning@+1 {{either}} strict-error@+1 {{either}}
#warning either
const char *no_comment = "// expected-error {{in a string}}"; // unexpected-error {{in a longer word}}
