// tests/ir/passes/infer_effects.cl: attributes say only what is so, also once kernels become work-group functions.
// RUN: %S/run.sh %clef infer-effects %s --target=spir64
// RUN: %clef -O2 -fno-inline --verify-each --target=x86_64-linux-gnu -fwork-groups -S -emit-llvm -DKERNELS %s -o group.ll
// RUN: grep inner.group group.ll; not grep 'argmemonly.*probe-stack' group.ll
#ifdef KERNELS
kernel void inner(global int *p) { p[get_global_id(0)] = 3; }
kernel void outer(global int *p) { inner(p); }
#else
// CHECK-DAG: define {{.*}} @computes({{.*}}) [[COMPUTES:#[0-9]+]]
// CHECK-DAG: define {{.*}} @reads({{.*}}) [[READS:#[0-9]+]]
// CHECK-DAG: define {{.*}} @spins({{.*}}) [[SPINS:#[0-9]+]]
// CHECK-DAG: define {{.*}} @waits() [[WAITS:#[0-9]+]]
// CHECK-DAG: attributes [[COMPUTES]] = { nounwind readnone willreturn
// CHECK-DAG: attributes [[READS]] = { argmemonly nounwind readonly willreturn
// CHECK-DAG: attributes [[SPINS]] = { nounwind readnone {{["}]}}
// CHECK-DAG: attributes [[WAITS]] = { convergent nounwind {{["}]}}
int computes(int x) { return 2 * x; }
int reads(global int *p) { return *p; }
void spins(int x) { while (x); }
void waits(void) { barrier(CLK_LOCAL_MEM_FENCE); }
kernel void k(global int *p) { spins(computes(reads(p))); waits(); }
#endif
