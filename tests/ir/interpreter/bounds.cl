// tests/ir/interpreter/bounds.cl: each access outside its object gets one message, and its correct twin gets none.
// RUN: %S/both-ways.sh %clef %s --global 4 --local 4 out=zeros:4

kernel void past_end(global int *out) { out[get_global_id(0) + WRONG * 4096] = 1; }

kernel void before_start(global int *out) { out[get_global_id(0)] = out[get_global_id(0) - WRONG * 9]; }

kernel void far_away(global int *out) { out[get_global_id(0) + ((long)WRONG << 40)] = 1; }

int element(const int *cells, int i) { return cells[i]; }

kernel void in_callee(global int *out)
{
    int first[4] = {0}, second[4] = {0};
    out[get_global_id(0)] = element(first, get_global_id(0) + WRONG) + second[0];
}

kernel void in_local(global int *out)
{
    local int tile[4];
    tile[get_local_id(0) + WRONG] = 1;
}

constant int table[4] = {1, 2, 3, 4};

kernel void in_constant(global int *out) { out[get_global_id(0)] = table[get_global_id(0) + WRONG]; }

kernel void unwritable(global int *out) { *(WRONG ? (global int *)(ulong)table : out) = 1; }

kernel void null(global int *out) { *(WRONG ? NULL : out) = 1; }

kernel void forged(global int *out) { *(WRONG ? (global int *)0x7f0000001000 : out) = 1; }

kernel void misaligned(global int *out) { *(global int *)((global char *)out + 4 - WRONG) = 1; }

int *address(int *given)
{
    int own = 1;
    int *chosen = WRONG ? &own : given;
    return chosen;
}

kernel void dangling(global int *out) { *out = *address(&(int){1}); }

kernel void in_vload(global int *out) { int4 loaded = vload4(0, out + WRONG); }

kernel void in_vstore(global int *out) { vstore2((int2)1, 1 + WRONG, out); }

kernel void in_atomic(global int *out) { atomic_inc(out + 3 + WRONG); }

kernel void in_async_copy(global int *out)
{
    local int tile[8];
    event_t copied = async_work_group_copy(tile, out, 4 + WRONG, 0);
    wait_group_events(1, &copied);
}

kernel void in_child(global int *out)
{
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[3 + WRONG] = 1; });
}
