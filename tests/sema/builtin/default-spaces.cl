// tests/sema/builtin/default-spaces.cl: a call links to an overload that its version of the language has.
// RUN: %clef -cl-std=CL1.2 -S -emit-llvm %s -o - | FileCheck --check-prefix=CL12 %s
// RUN: %clef -cl-std=CL2.0 -S -emit-llvm %s -o - | FileCheck --check-prefix=CL20 %s
// RUN: %clef -cl-std=CL3.0 -S -emit-llvm %s -o - | FileCheck --check-prefix=CL30 %s
// RUN: not %clef -cl-std=CL1.2 -DSHARED -fsyntax-only %s 2>&1 | grep 'error: .*wait_group_events\|error: .*address space'
// Clang 14's IR has a generic pointer even in 1.2, and that must not reach SPIR-V.
// RUN: clang-14 --target=spir64 -cl-std=CL1.2 -O0 -S -emit-llvm %s -o clang.ll && %clef clang.ll -o clang.spv
// RUN: spirv-val clang.spv && spirv-dis clang.spv > clang.txt && grep GroupWaitEvents clang.txt && not grep Generic clang.txt
// CL12: call {{.*}}@_Z17wait_group_eventsiP9ocl_event(
// CL20: call {{.*}}@_Z17wait_group_eventsiPU3AS49ocl_event(
// CL20: call {{.*}}@_Z11atomic_initPU3AS4VU7_Atomicii(
// CL30: call {{.*}}@_Z11atomic_initPU3AS1VU7_Atomicii(
kernel void k(global int *p)
{
    event_t event = 0;
    wait_group_events(1, &event);
#ifdef SHARED
    wait_group_events(1, p);
#endif
#if __OPENCL_C_VERSION__ >= 200
    atomic_init((global atomic_int *)p, 1);
#endif
}
