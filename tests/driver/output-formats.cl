// The flags and the output's name choose the format, and the place that it goes to.
// RUN: %clef %s > default.ll; grep 'target triple = "spir64-unknown-unknown"' default.ll
// RUN: %clef -emit-llvm %s | cmp - default.ll; %clef %s -o named.ll; cmp named.ll default.ll
// RUN: %clef -S -emit-llvm %s; cmp output-formats.ll default.ll
// RUN: %clef --opaque-pointers %s | grep '@copy(ptr addrspace(1)'
// RUN: %clef --target=x86_64-linux-gnu %s -o host.ll; grep 'target triple = "x86_64' host.ll
// RUN: %clef --target=armv7-linux-gnueabihf -c %s; readelf -h output-formats.o | grep 'Machine: *ARM'
// RUN: test -z "$(%clef -fsyntax-only %s)"
kernel void copy(global int *to, global const int *from)
{
    *to = *from;
}
