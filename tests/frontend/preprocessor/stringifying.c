// tests/frontend/preprocessor/stringifying.c: `#` spells an argument as it was written, with one space for any blanks.
// RUN: %clef -E -P %s | FileCheck --strict-whitespace %s
#define text(...) #__VA_ARGS__
#define value(...) text(__VA_ARGS__)
#define ONE 1
#define signed_by(x) - x
text(  a  +
   b/**/c , d )
// CHECK: "a + b c , d"
text("a\n" '"' \n <: %:%:)
// CHECK: "\"a\\n\" '\"' \n <: %:%:"
text() text(ONE) value(ONE) value(dir/ONE/file.h)
// CHECK: "" "ONE" "1" "dir/1/file.h"
value(signed_by()2)
// CHECK: "- 2"
