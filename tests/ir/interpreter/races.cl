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

#define FLAG(index) ((global atomic_int *)out + (index))
#define SCOPE(is_wrong) (is_wrong ? memory_scope_work_group : memory_scope_device)

void send_and_receive(global int *out, int receiver, int place, memory_scope sent, memory_scope received)
{
    if (get_global_id(0) == 0) {
        out[2] = 42;
        atomic_store_explicit(FLAG(0), 1, memory_order_release, sent);
    }
    if (get_global_id(0) == 1)
        atomic_store_explicit(FLAG(1), 1, memory_order_release, sent);
    if (get_global_id(0) == receiver && atomic_load_explicit(FLAG(place), memory_order_acquire, received))
        out[3] = out[2];
}

kernel void other_flag(global int *out) { send_and_receive(out, 7, WRONG, SCOPE(0), SCOPE(0)); }

kernel void narrow_release(global int *out) { send_and_receive(out, WRONG ? 7 : 3, 0, SCOPE(1), SCOPE(0)); }

kernel void narrow_acquire(global int *out) { send_and_receive(out, WRONG ? 7 : 3, 0, SCOPE(0), SCOPE(1)); }

kernel void narrow_counter(global int *out) { atomic_fetch_add_explicit(FLAG(0), 1, memory_order_relaxed, SCOPE(WRONG)); }

kernel void fence_flags(global int *out)
{
    out[1 + get_global_id(0)] = 1;
    mem_fence(WRONG ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
    if (atomic_inc(out) == 7) {
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        for (int i = 1; i <= 8; i++)
            out[9] += out[i];
        *out = 0;
    }
}

kernel void fence_scope(global int *out)
{
    out[1 + get_global_id(0)] = 1;
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, SCOPE(WRONG));
    if (atomic_fetch_add_explicit(FLAG(0), 1, memory_order_acquire) == 7)
        out[9] = out[1];
}

kernel void last_group(global int *out)
{
    local int is_last;
    out[1 + get_global_id(0)] = 1;
    barrier(WRONG ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        is_last = atomic_fetch_add(FLAG(0), 1) == 1;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (is_last)
        out[9 + get_local_id(0)] = out[1 + get_local_id(0)];
}

kernel void barrier_scope(global int *out)
{
    out[1 + get_global_id(0)] = 1;
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, SCOPE(WRONG));
    if (get_local_id(0) == 3 && atomic_fetch_add_explicit(FLAG(0), 1, memory_order_acquire) == 1)
        out[9] = out[2];
}

kernel void unlocked_early(global int *out)
{
    while (atomic_exchange_explicit(FLAG(0), 1, memory_order_acquire))
        continue;
    if (WRONG)
        atomic_store_explicit(FLAG(0), 0, memory_order_release);
    out[1]++;
    if (!WRONG)
        atomic_store_explicit(FLAG(0), 0, memory_order_release);
}
