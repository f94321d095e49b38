// tests/ir/passes/analysis/effects.cl: barriers, atomics, images and convergent calls keep their meaning at -O3.
// RUN: %clef -O3 --verify-each --target=spir64 -cl-std=CL2.0 -S -emit-llvm %s -o - | FileCheck %s

// CHECK-LABEL: @across_barrier(
// CHECK: store i32 1
// CHECK: barrier
// CHECK: load
// CHECK: store i32 2
int across_barrier(local int *restrict p) { *p = 1; barrier(CLK_LOCAL_MEM_FENCE); int x = *p; *p = 2; return x; }

// CHECK-LABEL: @waits(
// CHECK: br label
// CHECK: atomic_load
// CHECK: load i32
void waits(global atomic_int *flag, global int *restrict p) { while (!atomic_load(flag) || !*p); }

// CHECK-LABEL: @reduces(
// CHECK: work_group_reduce_add
// CHECK: br i1
// CHECK: work_group_reduce_add
int reduces(int x) { int sum = work_group_reduce_add(x); return sum ? work_group_reduce_add(x) : 1; }

// CHECK-LABEL: @rereads(
// CHECK: read_imagei
// CHECK: write_imagei
// CHECK: read_imagei
int4 rereads(read_write image1d_t image) { write_imagei(image, 0, read_imagei(image, 0) + 1); return read_imagei(image, 0); }

// CHECK-LABEL: @asks_once(
// CHECK: get_global_id
// CHECK-NOT: get_global_id
// CHECK: ret
size_t asks_once(global int *p) { p[get_global_id(0)] = 0; return get_global_id(0); }
