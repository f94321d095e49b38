// tests/driver/workbench/dump-ast.cl: the typed tree shows every conversion, even those that were folded away.
// RUN: %clef --dump-ast %s | FileCheck %s --strict-whitespace --match-full-lines
// RUN: %clef --dump-ast=json %s > %t.json
// RUN: python3 -c 'import json, sys; print(*json.load(sys.stdin), sep="\n")' < %t.json | FileCheck %s --check-prefix=JSON
enum Mode { ON = 3 };
kernel void k(global float2 *p, short n) {
    for (; n; n--)
        *p = (float2)ON;
}
//      CHECK:tag Mode 'enum Mode' <{{.*}}dump-ast.cl:5:6>
// CHECK-NEXT:  enumerator ON = 3 'int' <5:13>
// CHECK-NEXT:kernel k 'void (global float2 *, short)' <{{.*}}dump-ast.cl:6:13>
// CHECK-NEXT:  parameter p 'global float2 *' <6:30>
//      CHECK:{{ *}}condition: implicit convert to_bool 'bool' <7:12>
// CHECK-NEXT:{{ *}}implicit convert load 'short' <7:12>
// CHECK-NEXT:{{ *}}symbol n 'short' lvalue <7:12>
// CHECK-NEXT:{{ *}}step: update -- (postfix) 'short' <7:16>
//      CHECK:{{ *}}vector (3.0, 3.0) 'float2' <8:14>
// CHECK-NEXT:{{ *}}folded: convert splat 'float2' <8:14>
// CHECK-NEXT:{{ *}}real 3.0 'float' <8:22>
// CHECK-NEXT:{{ *}}folded: implicit convert number 'float' <8:22>
// CHECK-NEXT:{{ *}}integer 3 'int' <8:22>
// CHECK-NEXT:{{ *}}folded: symbol ON 'int' <8:22>

// JSON: {'id': 2, 'kind': 'kernel', 'detail': 'k', {{.*}} 'start': [6, 13], 'end': [9, 2]}
// JSON: {'id': 3, 'parent': 2, 'kind': 'parameter', 'detail': 'p', 'type': 'global float2 *',
// JSON: 'role': 'condition', 'kind': 'convert', 'detail': 'to_bool', {{.*}} 'implicit': True,
// JSON: 'role': 'body', 'kind': 'expression', {{.*}} 'start': [8, 9], 'end': [8, 25]}
