// tests/runtime/spaces.cl: to_global, to_local and to_private tell the spaces apart, on both sides of a barrier.
// RUN: for way in --check=all --target={x86_64-linux-gnu,armv7-linux-gnueabihf}; do \
// RUN:     %clef run %s $way --global 1 out=zeros:9 given=local:1 | FileCheck %s; done
// CHECK: out = 100 100 10 10 1 1 0 10 1{{$}}
int everywhere;

int space_of(int *pointer) { return 100 * !!to_global(pointer) + 10 * !!to_local(pointer) + !!to_private(pointer); }

int space_of_own(void)
{
    int own;
    return space_of(&own);
}

kernel void spaces(global int *out, local int *given)
{
    local int shared[2];
    int kept;
    int *constants[] = {&everywhere, &shared[1], shared};
    barrier(CLK_LOCAL_MEM_FENCE);
    int spaces[] = {space_of(out),  space_of(constants[0]), space_of(constants[1]), space_of(given),  space_of(&kept),
                    space_of_own(), space_of(NULL),         space_of(constants[2]), get_fence(given)};
    for (int i = 0; i < 9; i++)
        out[i] = spaces[i];
}
