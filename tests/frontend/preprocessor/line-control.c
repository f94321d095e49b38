// tests/frontend/preprocessor/line-control.c: #line and line markers rename and renumber what follows.
// RUN: %clef -E -P %s | FileCheck --match-full-lines %s
#define here() __LINE__
#define NUMBER 010
#line NUMBER "dir\\new/name.c"
a: __LINE__ __FILE__ __FILE_NAME__ __INCLUDE_LEVEL__
// CHECK: a: 10 "dir\\new/name.c" "name.c" 0
# 50 "other.c" 1
b: __FILE__ here(
)
// CHECK: b: "other.c" 51
