// Code that llc writes needs only libgcc, and the functions of <string.h> that GCC would call too.
// RUN: for llc in '' llc-14; do for flags in -mcpu=cortex-m0 '-mcpu=cortex-m4 -mfloat-abi=hard -O1 -Wa,-W'; do \
// RUN:     CLEF_LLC=$llc %clef --target=arm-none-eabi $flags %s -nostdlib -lgcc -o linked \
// RUN:         -Wl,--fatal-warnings,-e,convert,--defsym=memcpy=0,--defsym=memset=0; done; done
// RUN: echo 'struct S { int a[40]; }; void f(struct S *p) { p[0] = p[1]; }' > copy.c
// RUN: %clef --target=thumbv6m-none-eabi -c copy.c; nm -u copy.o | grep -w memcpy
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

float convert(half *halves, float single, double wide)
{
    halves[1] = single;
    halves[2] = wide;
    return halves[0];
}
