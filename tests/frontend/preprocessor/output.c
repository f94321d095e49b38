// tests/frontend/preprocessor/output.c: -E keeps tokens apart and on their lines, and names every header that it read.
// RUN: %clef -E -Werror %s -o %t.i && FileCheck %s < %t.i
// RUN: %clef --dump-tokens %s | cut -f 2 > %t.direct && %clef --dump-tokens %t.i | cut -f 2 | diff - %t.direct
#include "inputs/macros.h"
// CHECK: # 1 "{{.*}}inputs/macros.h" 1
// CHECK-NEXT: # 5 "{{.*}}output.c" 2
#include "inputs/system.h"
// CHECK: # 3 "{{.*}}system.h" 3
// CHECK-NEXT: in_system_header
#define same(x) x
#define COUNT 4
#undef linux
same(+)+ same(-)> same(1e)+ same(L)"s" same(a)b same(.)5 same(/)* same(<): same(a)(b)+c linux
// CHECK: + + - > 1e + L "s" a b . 5 / * < : a(b)+c linux
before _Pragma("unroll COUNT") after
// CHECK: before
// CHECK: #pragma unroll 4
// CHECK-NEXT: # 15 "
// CHECK-NEXT: after
#pragma unknown COUNT
// CHECK: #pragma unknown COUNT
