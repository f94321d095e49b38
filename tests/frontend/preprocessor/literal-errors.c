// tests/frontend/preprocessor/literal-errors.c: faulty numbers and character constants.
// RUN: %clef -E -verify -ferror-limit=0 -Wfour-char-constants %s
#if 1lul // expected-error {{invalid suffix 'lul' on integer constant}}
#elif 1lL // expected-error {{invalid suffix}}
#elif 0x // expected-error {{invalid suffix 'x'}}
#elif 1.0ff // expected-error {{invalid suffix 'ff' on floating constant}}
#elif 08 // expected-error {{invalid digit '8' in an octal constant}}
#elif 0b12 // expected-error {{invalid digit '2' in a binary constant}}
#elif 18446744073709551616 // expected-error {{too large for any integer type}}
#elif 1e+ // expected-error {{exponent has no digits}}
#elif 0x1.8 // expected-error {{needs an exponent}}
#elif '' // expected-error {{empty character constant}}
#elif '\x' // expected-error {{needs hexadecimal digits}}
#elif '\x100' // expected-error {{hex escape sequence out of range}}
#elif '\400' // expected-error {{octal escape sequence out of range}}
#elif L'\u12' // expected-error {{incomplete universal character name}}
#elif L'\ud800' // expected-error {{not a valid universal character name}}
#elif 'é' // expected-error {{does not fit}}
#elif u'\U00010000' // expected-error {{does not fit}}
#elif '\q' != 'q' // expected-warning {{unknown escape sequence}}
#elif 'ab' != 0x6162 // expected-warning {{multi-character}}
#elif 'abcd' != 0x61626364 // expected-warning {{multi-character}}
#elif 'abcde' != 0x62636465 // expected-warning {{too long}}
#else
#warning reached // expected-warning {{reached}}
#endif
