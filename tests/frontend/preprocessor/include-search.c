// tests/frontend/preprocessor/include-search.c: where headers are looked for, and how their names are computed.
// RUN: %clef -E -P -I %S/inputs/first -I %S/inputs/first -isystem %S/inputs/second -iquote %S/inputs %s | FileCheck %s
#define text(x) #x
#define quoted(x) text(x)
#define ANGLED <wrapped.h>
#define FOLDER second
#include ANGLED
// CHECK: first_wrapper 1
// CHECK-NEXT: second_wrapped 2 0
// CHECK-NEXT: sibling
#include quoted(FOLDER/sibling.h)
// CHECK-NEXT: sibling
__has_include("once.h") __has_include(<once.h>) __has_include(ANGLED) __has_include("inputs")
// CHECK-NEXT: 1 0 1 0
