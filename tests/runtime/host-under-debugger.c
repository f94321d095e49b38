// tests/runtime/host-under-debugger.c: gdb finds a kernel's code, and does not take one of its own descriptors for it.
// RUN: cc $SANITIZE %s -lOpenCL -o host
// RUN: OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ASAN_OPTIONS=detect_leaks=0 timeout -s KILL 200 \
// RUN:     gdb -nx -q -batch -ex run -ex 'info symbol $pc' -ex 'signal SIGSEGV' ./host 2>&1 | FileCheck %s
// CHECK: k{{.}}group{{.*}} in section .text
// CHECK: exited normally
#include "host.h"

int main(void)
{
    return run_kernel("kernel void k(global int *out) { *out = *(volatile global int *)0; }", "-w") >= 0;
}
