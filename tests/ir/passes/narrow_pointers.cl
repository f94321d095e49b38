// tests/ir/passes/narrow_pointers.cl: a generic pointer gets its real space, if it has only one.
// RUN: %S/run.sh %clef narrow-pointers,simplify,dce %s --target=spir64 -cl-std=CL2.0

// CHECK-LABEL: @walks(
// CHECK: store i32 0, i32 addrspace(1)*
void walks(global int *start, int n) { for (int *p = start; n--; p++) *p = 0; }

// CHECK-LABEL: @mixes(
// CHECK: store i32 0, i32 addrspace(4)*
// CHECK: call {{.*}}to_global
global int *mixes(global int *a, local int *b, int c) { int *p = c ? (int *)a : (int *)b; *p = 0; return to_global(p); }

// CHECK-LABEL: @is_there(
// CHECK-NOT: call
// CHECK: ret i32 addrspace(3)* %
local int *is_there(local int *a) { int *p = a; return to_local(p); }

// CHECK-LABEL: @is_elsewhere(
// CHECK-NOT: call
// CHECK: ret i32 addrspace(1)* null
global int *is_elsewhere(local int *a) { int *p = a; return to_global(p); }
