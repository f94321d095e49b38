// tests/sema/lint/barriers-uncertain.cl: a barrier gets no warning unless the work-items surely part before it.
// RUN: %clef -Werror -cl-std=CL2.0 -fsyntax-only %s
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)

kernel void uniform(global int *data, local int *shared, int n)
{
    size_t id = get_local_id(0), size = get_local_size(0);
    if (get_group_id(0) == 0 || n > 1 || data[0] || shared[get_group_id(0)])
        WAIT;
    for (size_t step = size / 2; step; step /= 2) {
        if (id < step)
            shared[id] += shared[id + step];
        WAIT;
        if (id)
            continue;
        data[0]++;
    }
    int i = id;
    data[i] = 0;
    for (i = 0; i < n; i++)
        WAIT;
    if (work_group_any(id == 0) || work_group_broadcast((int)id, 0))
        WAIT;
    if (id == 7)
        __builtin_trap();
    WAIT;
}

kernel void cancelled(int n)
{
    size_t id = get_local_id(0), global_id = get_global_id(0), size = get_local_size(0);
    if (global_id - id < n || global_id / size || global_id >> 6 || (global_id & ~63) || (global_id & ~(size - 1)))
        WAIT;
    if (id < size && global_id < get_global_size(0) && id >= 0 && id * 0 == 0 && id * 2 % 2 == 0)
        WAIT;
    if (get_local_id(3) || (id & 3) > 3 || id / 1024)
        WAIT;
    for (int i = id; i < 1024; i += size)
        WAIT;
}

kernel void unknown(global int *data, int n)
{
    int x = get_local_id(0), *pointer = &x, y = 0;
    *pointer = 0;
    if (n)
        y = get_local_id(0);
    if (data[get_global_id(0)] || x || (!n && y))
        WAIT;
}

__attribute__((reqd_work_group_size(16, 4, 1))) kernel void sized(void)
{
    if (get_local_id(0) < 16 && get_global_id(2) == 0 && get_local_id(1) * 16 + get_local_id(0) < 64)
        WAIT;
}

static void wait_if(bool waits)
{
    if (waits)
        WAIT;
}

static void leave_if(bool is_guarded, int n)
{
    if (get_global_id(0) >= n && is_guarded)
        return;
    WAIT;
}

kernel void constant_arguments(int n)
{
    if (get_local_id(0))
        wait_if(false);
    leave_if(false, n);
}
