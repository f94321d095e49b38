// tests/driver/workbench/explain-places.cl: how a place is named, and what is said when it is wrong or the file has errors.
// RUN: printf '/* \xc3\xa9 */ int one(int n) { return n; }\n' > one.h
// RUN: %clef explain -I. one.h:1:33: %s | FileCheck %s --check-prefix=HEADER
// RUN: not %clef explain %s 2>&1 | FileCheck %s --check-prefix=PLACE
// RUN: not %clef explain %s:0 2>&1 | FileCheck %s --check-prefix=PLACE
// RUN: not %clef explain -I. %s:1 2>&1 | FileCheck %s --check-prefix=NOTHING
// RUN: not %clef explain -x cl one.h:2 2>&1 | FileCheck %s --check-prefix=END
// RUN: not %clef explain -I. other.h:1 %s 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: not %clef explain -I. -DFAULTY %s:13 2> %t.err | FileCheck %s --check-prefix=FAULTY
// RUN: %clef explain --help | FileCheck %s --check-prefix=HELP
#include "one.h"
#ifdef FAULTY
int f(int n) { int a = n + 1, b = unknown; return a; }
#include "missing.h"
#endif
// HEADER: one.h:1:33: n is an lvalue of the type 'int'
// PLACE: is not a place; write FILE:LINE or FILE:LINE:COLUMN
// NOTHING: error: there is no expression at {{.*}}:1
// END: 'one.h' has only 1 line{{$}}
// OTHER: does not include 'other.h'
// FAULTY: n + 1 is a value of the type 'int'
// FAULTY: it has no type, because of an error
// HELP: Usage: clef explain [FLAG]... FILE:LINE[:COLUMN]
