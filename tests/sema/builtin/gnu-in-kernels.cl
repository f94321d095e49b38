// tests/sema/builtin/gnu-in-kernels.cl: the GNU builtins take pointers into any address space, and need no C library.
// RUN: %clef -cl-std=CL1.2 %s -o %t.ll && llvm-as-14 %t.ll -o /dev/null && FileCheck %s < %t.ll
// RUN: %clef -cl-std=CL2.0 --target=spir %s | llvm-as-14 -o /dev/null
constant float limits[] = {__builtin_huge_valf(), __builtin_nanf(""), __builtin_clz(1)}; // CHECK: float 3.100000e+01]

kernel void k(global int *g, local int *l, constant int *c, float x)
{
    int own[4];
    __builtin_memcpy(own, c, sizeof own);          // CHECK: @llvm.memcpy.p0i8.p2i8.i64(
    __builtin_memmove(l, g, sizeof own);           // CHECK: @llvm.memmove.p3i8.p1i8.i64(
    g[0] = __builtin_sinf(x);                      // CHECK: call spir_func float @_Z3sinf(
    g[1] = __builtin_add_overflow(g[2], g[3], l);  // CHECK: @llvm.sadd.with.overflow.i32(
    g[2] = __sync_fetch_and_add(l, 1);             // CHECK: atomicrmw add i32 addrspace(3)*
    g = __builtin_assume_aligned(g, 16);
    __builtin_prefetch(g);                         // CHECK: @llvm.prefetch.p1i8(
    if (__builtin_expect(own[0], 0))
        __builtin_unreachable();                   // CHECK: unreachable
}
