// tests/ir/interpreter/sub-groups.cl: what the checks say of sub-groups. Machine code survives the same mistakes.
// RUN: for kernel in ended skipped turns differs inactive across unfenced reused; do \
// RUN:     not %clef run %s --kernel $kernel --global 20 --local 20 out=zeros:20 2>&1 | FileCheck %s --check-prefix=${kernel^^}; done
// RUN: %clef run %s --kernel sound --global 20 --local 20 out=zeros:20 | FileCheck %s --check-prefix=SOUND
// RUN: %clef run %s --native $(for kernel in ended skipped turns differs inactive; do echo --kernel $kernel --global 20 --local 20; done) out=zeros:20
#define ID get_local_id(0)
#define NEIGHBOUR (ID ^ 1)

kernel void ended(global int *out)
{
    if (ID == 17)
        return;
    // ENDED: :[[@LINE+1]]:{{.*}} work-item 16 makes this call, but only 3 of the 4 work-items of its sub-group do; the others have ended [--check=barriers]
    out[ID] = sub_group_reduce_add(1);
}

kernel void skipped(global int *out)
{
    // SKIPPED: :[[@LINE+2]]:{{.*}} work-item 2 makes this call, but only 14 of the 16 work-items of its sub-group do [--check=barriers]
    if (ID > 1)
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
}

// All make the call once, but not in the same turn.
kernel void turns(global int *out)
{
    // TURNS: :[[@LINE+3]]:{{.*}} work-item 0 makes this call, but only 8 of the 16
    for (int i = 0; i < 2; i++)
        if (ID % 2 == i)
            out[ID] = sub_group_any(1);
}

kernel void differs(global int *out)
{
    // DIFFERS: :[[@LINE+1]]:{{.*}} work-item 3 differs from work-item 0 in an argument that must be the same throughout their sub-group [
    out[ID] = sub_group_broadcast(1, ID == 3 ? 1 << 30 : 0);
}

kernel void inactive(global int *out)
{
    // INACTIVE: :[[@LINE+2]]:{{.*}} work-item 4 writes a value that was never set to out[4] [--check=uninitialized]
    if (ID != 5)
        out[ID] = sub_group_shuffle_xor(1, 1);
}

kernel void across(global int *out)
{
    local int tile[20];
    tile[ID] = ID;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    // ACROSS: :[[@LINE+1]]:{{.*}} work-item 15 reads tile[16], which work-item 16 writes; they are in different sub-groups, which sub_group_barrier does not order
    out[ID] = tile[(ID + 1) % 20];
}

kernel void unfenced(global int *out)
{
    local int tile[20];
    tile[ID] = ID;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    // UNFENCED: :[[@LINE+1]]:{{.*}} work-item 0 reads tile[1], which work-item 1 writes; no barrier with CLK_LOCAL_MEM_FENCE
    out[ID] = tile[NEIGHBOUR];
}

kernel void reused(global int *out)
{
    local int tile[20];
    tile[ID] = 1;
    int own = tile[ID];
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    if (ID == 0)
        *out = own + tile[1];
    // REUSED: :[[@LINE+1]]:{{.*}} work-item 1 writes tile[1], which work-item 0 reads
    tile[ID] = 2;
}

// The release hands on what the sub-group's barrier has put before it.
// SOUND: out = 1 0 3 2 5 4 7 6 9 8 11 10 13 12 15 14 16 17 18 19{{$}}
kernel void sound(global int *out)
{
    local int tile[16];
    local atomic_int is_ready;
    if (ID == 0)
        atomic_init(&is_ready, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_sub_group_id() == 0) {
        tile[ID] = ID;
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        out[ID] = tile[NEIGHBOUR];
        if (ID == 0)
            atomic_store(&is_ready, 1);
    } else {
        while (!atomic_load(&is_ready))
            continue;
        out[ID] = 4 + tile[ID - 4];
    }
}
