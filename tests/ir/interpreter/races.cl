// tests/ir/interpreter/races.cl: each race gets one message, and its correct twin gets none.
// RUN: %S/both-ways.sh %clef %s --global 8 --local 4 out=zeros:16

kernel void no_barrier(global int *out)
{
    local int tile[4];
    tile[get_local_id(0)] = 1;
    if (!WRONG)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[0];
}

kernel void wrong_flag(global int *out)
{
    out[get_global_id(0)] = 1;
    barrier(WRONG ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
    out[8 + get_global_id(0)] = out[get_global_id(0) ^ 1];
}

kernel void between_groups(global int *out)
{
    if (get_local_id(0) == 0)
        out[WRONG ? 0 : get_group_id(0)] = 1 + get_group_id(0);
}

kernel void same_value(global int *out) { *out = WRONG ? get_global_id(0) : 7; }

kernel void half_atomic(global int *out)
{
    if (WRONG && get_global_id(0) == 7)
        *out = 0;
    else
        atomic_inc(out);
}

kernel void message_passing(global int *out)
{
    global atomic_int *flag = (global atomic_int *)out;
    if (get_global_id(0) == 0) {
        out[1] = 42;
        atomic_store_explicit(flag, 1, WRONG ? memory_order_relaxed : memory_order_release);
    }
    if (get_global_id(0) == 7 && atomic_load_explicit(flag, memory_order_acquire))
        out[2] = out[1];
}

kernel void no_acquire(global int *out)
{
    global atomic_int *flag = (global atomic_int *)out;
    if (get_global_id(0) == 0) {
        out[1] = 42;
        atomic_store(flag, 1);
    }
    if (get_global_id(0) == 7 && atomic_load_explicit(flag, WRONG ? memory_order_relaxed : memory_order_acquire))
        out[2] = out[1];
}

kernel void bytes_of_a_word(global int *out) { ((global char *)out)[get_global_id(0) >> WRONG] = 1 + get_global_id(0); }

kernel void lanes_of_a_vector(global int *out)
{
    global int4 *shared = (global int4 *)out;
    if (get_global_id(0) == 0)
        shared->x = 1;
    if (get_global_id(0) == 1)
        out[8] = shared->y + shared->hi.x + shared->wzyx.lo.y + (WRONG ? shared->xw.x : 0);
}

kernel void copy_not_awaited(global int *out)
{
    local int tile[4];
    event_t copied = async_work_group_copy(tile, out, 4, 0);
    if (!WRONG)
        wait_group_events(1, &copied);
    out[8 + get_global_id(0)] = tile[get_local_id(0)];
}
