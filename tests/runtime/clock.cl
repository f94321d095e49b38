// tests/runtime/clock.cl: cl_khr_kernel_clock. Clocks never go back, and the interpreter's counts its readings.
// RUN: for way in --native --check=all; do %clef run %s $way --global 4 --local 2 ordered=zeros:4 first=zeros:4 \
// RUN:     | grep 'ordered = 1 1 1 1$'; done
// RUN: %clef run %s --global 4 --local 2 ordered=zeros:4 first=zeros:4 | grep 'first = 1 7 13 19$'
// RUN: %clef -cl-std=CL3.0 %s -o a.spv && spirv-dis a.spv | FileCheck %s
// Older validators know no clock of a work-group.
// RUN: %clef -cl-std=CL3.0 -Dclock_read_work_group=clock_read_device \
// RUN:     -Dclock_read_hilo_work_group=clock_read_hilo_device %s -o a.spv && spirv-val a.spv
// RUN: not %clef -cl-ext=-__opencl_c_kernel_clock_scope_device -fsyntax-only %s 2>&1 \
// RUN:     | grep 'needs __opencl_c_kernel_clock_scope_device'
// CHECK: OpReadClockKHR %ulong %uint_1
// CHECK: OpReadClockKHR %ulong %uint_2
// CHECK: OpReadClockKHR %ulong %uint_3
kernel void k(global int *ordered, global ulong *first)
{
    ulong3 before = (ulong3)(clock_read_device(), clock_read_work_group(), clock_read_sub_group());
    uint2 device = clock_read_hilo_device(), group = clock_read_hilo_work_group(), sub = clock_read_hilo_sub_group();
    ulong3 after = (ulong3)(upsample(device.hi, device.lo), upsample(group.hi, group.lo), upsample(sub.hi, sub.lo));
    ordered[get_global_id(0)] = all(before > 0 && before <= after);
    first[get_global_id(0)] = before.x;
}
