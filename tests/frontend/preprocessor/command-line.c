// tests/frontend/preprocessor/command-line.c: -D, -U and -include act in order, before the main file.
// RUN: %clef -E -P -Werror -DA -DB=2 '-DF(x)=[x]' -DEMPTY= -DGONE -UGONE -U__linux__ -D__GNUC__=99 '-DSLASH=\' -DLAST \
// RUN:     -include %S/inputs/macros.h %s | FileCheck --match-full-lines %s
A B F(3) (EMPTY) GONE __linux__ __GNUC__ LAST ONLY_MACROS
// CHECK: 1 2 [3] () GONE __linux__ 99 1 1
