// tests/runtime/library/only-what-is-called.cl: a program gets the overloads that it calls, and those that they call, as
// internal functions.
// RUN: %clef --target=x86_64-linux-gnu -fdevice-library -S -emit-llvm %s -o - | \
// RUN:     FileCheck %s --implicit-check-not=define --implicit-check-not=declare
// RUN: not %clef -fdevice-library %s 2>&1 | FileCheck %s --check-prefix=SPIR

// CHECK: define dso_local void @limit(
// CHECK-DAG: define internal <4 x i32> @_Z5clampDv4_iii(
// CHECK-DAG: define internal <4 x i32> @_Z5clampDv4_iS_S_(
// CHECK-DAG: define internal <4 x i32> @_Z3maxDv4_iS_(
// CHECK-DAG: define internal <4 x i32> @_Z3minDv4_iS_(
// SPIR: error: {{.*}}-fdevice-library{{.*}}spir64
kernel void limit(global int4 *values)
{
    *values = clamp(*values, 1, 3);
}
