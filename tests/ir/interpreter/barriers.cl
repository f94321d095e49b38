// tests/ir/interpreter/barriers.cl: what a group must do together, and the lifetime of events.
// RUN: %S/both-ways.sh %clef %s --global 4 --local 4 out=zeros:4

kernel void early_return(global int *out)
{
    if (WRONG && get_local_id(0) == 2)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void two_barriers(global int *out)
{
    if (!WRONG || get_local_id(0) < 3)
        barrier(CLK_LOCAL_MEM_FENCE);
    else
        barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void other_flags(global int *out) { barrier(WRONG && get_local_id(0) ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE); }

kernel void reduction(global int *out)
{
    if (get_local_id(0) >= WRONG)
        out[get_global_id(0)] = work_group_reduce_add(1);
}

kernel void other_copies(global int *out)
{
    local int tile[4];
    event_t copied = async_work_group_copy(tile, out, WRONG ? get_local_id(0) : 4, 0);
    wait_group_events(1, &copied);
}

kernel void released_event(global int *out)
{
    clk_event_t event = create_user_event();
    set_user_event_status(event, CL_COMPLETE);
    release_event(event);
    if (WRONG)
        retain_event(event);
}

kernel void never_awaited(global int *out)
{
    local int tile[4];
    event_t copied = async_work_group_copy(tile, out, 4, 0);
    if (!WRONG)
        wait_group_events(1, &copied);
}
