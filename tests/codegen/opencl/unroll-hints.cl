// tests/codegen/opencl/unroll-hints.cl: a hint to unroll is metadata on the loop's one back edge.
// RUN: %clef -cl-std=CL2.0 %s | FileCheck %s
void f(global int *p, int n)
{
#pragma unroll 4
    for (int i = 0; i < n; i++)
        if (p[i]++)
            continue;
    __attribute__((opencl_unroll_hint(1))) do n--; while (n > 9 || *p);
}
// CHECK-COUNT-2: br label %{{[0-9]+}}, !llvm.loop
// CHECK-DAG: !{!"llvm.loop.unroll.count", i32 4}
// CHECK-DAG: !{!"llvm.loop.unroll.disable"}
