// tests/codegen/opencl/lane-stores.cl: a store to some lanes of a shared vector leaves the others to other work-items.
// RUN: %clef -cl-std=CL2.0 %s | FileCheck %s --implicit-check-not='store <{{[34]}} x i32> %'
// RUN: for way in --native --check=all; do \
// RUN:     %clef run %s $way --kernel halves --global 2 v=1,2,3,4 three=1,2,3 | FileCheck --check-prefix=RESULT %s; done
// RESULT: v = (20, 10, 4, 5)
// RESULT: three = (1, 2, 7)

// CHECK-LABEL: @halves(
// CHECK-COUNT-2: store i32 {{.*}} addrspace(1)*
kernel void halves(global int4 *v, global int3 *three)
{
    if (get_global_id(0) == 0)
        v->yx = (int2)(10, 20);
    else
        v->hi += 1;
    three->hi = 7; /* its second lane does not exist */
}

// CHECK-LABEL: @spaces(
// CHECK-COUNT-2: store volatile i32 {{.*}} addrspace(3)*
// CHECK-COUNT-3: store i32 {{.*}} addrspace(4)*
void spaces(volatile local int4 *shared, int4 *anywhere)
{
    shared->odd++;
    anywhere->wzyx.xyz = 1;
}
