// tests/sema/lint/unknown-warning.c: a warning that clef lacks is mentioned only when that is asked for by name.
// RUN: %clef -fsyntax-only -Werror -Weverything -Wbanana %s
// RUN: %clef -fsyntax-only -Wbanana -Wunknown-warning-option -Wno-cherry -Wall -Wconversion %s 2> said
// RUN: ! %clef -fsyntax-only -Werror=unknown-warning-option -Wbanana %s 2> refused
// RUN: grep -oP "unknown warning '\K[^']+" said | xargs
// OUT: -Wbanana -Wno-cherry -Wdamson
#pragma clang diagnostic ignored "-Wdamson"
int n;
