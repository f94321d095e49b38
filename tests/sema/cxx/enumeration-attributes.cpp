// tests/sema/cxx/enumeration-attributes.cpp: an attribute counts after `enum` as it does after the closing brace.
// RUN: %clef -verify %s
// expected-no-diagnostics
enum __attribute__((packed)) Before { before };
enum After { after } __attribute__((packed));
enum Plain { plain };
static_assert(sizeof(Before) == 1 && sizeof(After) == 1 && sizeof(Plain) == 4, "");
