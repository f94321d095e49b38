// tests/codegen/abi/kernels-on-cpus.cl: on a CPU a kernel has the C convention, one parameter for each of its own, and
// SPIR's address spaces.
// RUN: for target in x86_64-linux-gnu armv7-linux-gnueabihf armv7-linux-gnueabi armv7-none-eabi; do \
// RUN:     %clef -cl-std=CL2.0 --target=$target -c %s -o %t.o; \
// RUN:     %clef -cl-std=CL2.0 --target=$target -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=spir_; done
typedef struct { float x, y; } Point;

kernel void k(global Point *out, Point point, float16 wide, read_only pipe int in)
{
    local Point tile[4];
    tile[get_local_id(0)] = point;
    int n;
    if (read_pipe(in, &n) == 0 && to_global(out))
        enqueue_kernel(get_default_queue(), 0, ndrange_1D(n), ^{ out->x = sqrt(wide).s3; });
}
// CHECK: @k.tile = internal addrspace(3) global
// CHECK: define {{.*}}void @k(%struct.Point addrspace(1)* %0, %struct.Point* byval(%struct.Point) align 4 %1, <16 x float> %2,
// CHECK-SAME: !kernel_arg_addr_space
