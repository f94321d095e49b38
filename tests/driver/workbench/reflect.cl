// tests/driver/workbench/reflect.cl: what a host is told of kernels and structs, for the target.
// RUN: %clef reflect -cl-std=CL2.0 %s > %t.json && python3 -m json.tool %t.json > /dev/null
// RUN: FileCheck %s < %t.json
// RUN: %clef reflect -cl-std=CL2.0 --target=spir %s | FileCheck %s --check-prefix=SPIR32
// RUN: not %clef reflect -cl-std=CL1.2 %s -o %t.none 2> /dev/null && test ! -e %t.none
typedef float real;
typedef struct Node { char tag; global struct Node *next; struct { float3 at; } inner[2]; } Node;
struct __attribute__((packed)) Unused { char a; long b; };

kernel void callee(void) { local char flag; local double4 sums[2]; }
kernel __attribute__((reqd_work_group_size(8, 4, 1), vec_type_hint(real)))
void caller(global Node *nodes, constant real *scale, local uint *scratch, write_only image2d_t image, pipe int in) {
    local short own;
    callee();
    callee();
}
// CHECK:      "pointer_size": 8
// CHECK:      "name": "callee"
// CHECK:      "local_memory_size": 96
// CHECK:      "name": "caller"
// CHECK:      {"name": "nodes", "type": "global Node *", "address_space": "global", "access": "none", "const": false,
// CHECK-SAME:  "size": 8, {{.*}} "of": {"kind": "struct", "size": 48, "struct": 0}
// CHECK-NEXT: {"name": "scale", "type": "constant real *", "address_space": "constant", {{.*}} "const": true,
// CHECK-SAME:  "of": {"kind": "float", "size": 4}
// CHECK-NEXT: {"name": "scratch", {{.*}} "address_space": "local",
// CHECK-NEXT: {"name": "image", {{.*}} "address_space": "global", "access": "write_only", {{.*}} "image": "image2d"
// CHECK-NEXT: {"name": "in", {{.*}} "access": "read_only", {{.*}} {"kind": "pipe"
// CHECK:      "reqd_work_group_size": [8, 4, 1],
// CHECK-NEXT: "vec_type_hint": "real"
// CHECK:      {"name": "own",
// CHECK-NEXT: {"name": "flag",
// CHECK-NEXT: {"name": "sums", {{.*}} "size": 64, "alignment": 32,
// CHECK:      "local_memory_size": 96
// CHECK:      "name": "struct Node"
// CHECK:      {"name": "next", {{.*}} "offset": 8, "size": 8, {{.*}} "struct": 0}
// CHECK-NEXT: {"name": "inner", {{.*}} "offset": 16, "size": 32, {{.*}} "length": 2, {{.*}} "struct": 2}
// CHECK:      "name": "struct Unused"
// CHECK:      {"name": "b", "type": "long", "offset": 1,
// CHECK:      "name": null
// CHECK:      {"name": "at", "type": "float3", "offset": 0, "size": 16, {{.*}} "length": 3,

// SPIR32: "pointer_size": 4
// SPIR32: {"name": "next", {{.*}} "offset": 4, "size": 4,
