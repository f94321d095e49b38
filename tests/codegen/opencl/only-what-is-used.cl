// tests/codegen/opencl/only-what-is-used.cl: dead code, and static or inline things that nothing live uses, are left out.
// RUN: %clef %s | FileCheck %s --implicit-check-not=unused --implicit-check-not=@nearest
static constant int unused_table[] = {1, 2};
static constant int table[] = {3, 4};
constant sampler_t nearest = CLK_FILTER_NEAREST;
static int unused_helper(void) { return unused_table[0]; }
inline int unused_inline(void) { return unused_helper(); }
inline int helper(int i) { return table[i]; }
void take(sampler_t sampler);

kernel void k(global int *out)
{
    local int tile[4], unused_tile[4];
    if (0)
        *out = unused_inline();
    while (sizeof(int) == 2 && unused_helper())
        ;
    tile[0] = helper(*out);
    take(nearest);
    return;
    unused_helper();
}
// CHECK-DAG: @table = internal addrspace(2) constant [2 x i32] [i32 3, i32 4]
// CHECK-DAG: @k.tile = internal addrspace(3) global [4 x i32] undef
// CHECK-DAG: call %opencl.sampler_t addrspace(2)* @__translate_sampler_initializer(i32 16)
// CHECK-DAG: define internal spir_func i32 @helper(
