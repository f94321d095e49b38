int peek(global int *pointer)
{
    return *pointer;
}

kernel void k(global int *out)
{
    int id = get_global_id(0);
    global int *pointer = (global int *)((size_t)out * (id != 6 + out[0]));
    barrier(CLK_LOCAL_MEM_FENCE);
    int value = out[1];
    if (WAY == 1)
        value += peek(pointer);
    if (WAY == 2)
        value += vload2(0, pointer).y;
    if (WAY == 3 && id == 6)
        __builtin_trap();
    if (WAY == 4 && id == 6)
        barrier(CLK_LOCAL_MEM_FENCE);
    if (value)
        out[id] = value;
}

// tests/runtime/debug/fault-lines.cl: with -g, a fault's message has its line and its work-item, optimised or not.
// RUN: cc $SANITIZE %S/host.c -lOpenCL -o host
// RUN: export OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so; for level in -O0 -O2; do \
// RUN:     ./host source "-g $level -DWAY=1" %s 2>&1 | grep 'address 0x0, in work-item (6, 0, 0) on line 3 of program.cl$'; \
// RUN:     ./host binary "-g $level -DWAY=2" %s 2>&1 | grep 'in work-item (6, 0, 0) on line 15 of program.cl$'; \
// RUN:     ./host source "-g $level -DWAY=3" %s 2>&1 | grep 'trap.*in work-item (6, 0, 0) on line 17 of program.cl$'; \
// RUN:     ./host binary "-g $level -DWAY=4" %s 2>&1 | grep 'the barrier on line 19$'; done
// RUN: OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host source '-g1 -DWAY=1' %s 2>&1 | grep 'address 0x0$'
// RUN: for target in x86_64-linux-gnu armv7-linux-gnueabihf; do \
// RUN:     not %clef run %s --target=$target -g -DWAY=1 out=zeros:8 2>&1 | grep 'work-item (6, 0, 0) on line 3 of .*fault-lines.cl'; done
