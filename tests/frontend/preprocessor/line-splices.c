// tests/frontend/preprocessor/line-splices.c: a backslash at the end of a line joins the next to it, even inside a token.
// RUN: %clef -E -P -Werror %s | FileCheck --match-full-lines %s
#\
def\
ine SAME\
(x) x
a: SA\
ME(1\
2) <\
<\
= .\
.\
. "x\
y\\
n" L\
'c' /\
* comment *\
/ end /\
/ comment
// CHECK: a: 12 <<= ... "xy\n" L'c' end
b: __LINE__
// CHECK: b: 21
