// tests/frontend/preprocessor/trigraphs.c: trigraphs count in the strict modes only, and get no warning in a comment.
// RUN: %clef -E -P -std=c99 -verify %s
// RUN: %clef -E -P -std=c99 -w %s | FileCheck --check-prefix=STRICT %s
// RUN: %clef -E -P %s | FileCheck --check-prefix=GNU %s
/* what??! */
a??(0??) // expected-warning 2 {{a trigraph is converted}}
// STRICT: a[0]
// GNU: a{{\? ?\?\(0}}
