/* Each work-item adds its own square to its neighbour's number, and works out the square while the others catch up.
 *
 *     clef run --builtins=examples/split_barrier.def examples/split_barrier.cl numbers=1,2,3,4
 */
#pragma OPENCL EXTENSION cl_intel_split_work_group_barrier : enable

kernel void pass_along(global int *numbers)
{
    local int shared[1024];
    size_t me = get_local_id(0), neighbour = (me + 1) % get_local_size(0);
    int own = numbers[get_global_id(0)];

    shared[me] = own;
    intel_work_group_barrier_arrive(CLK_LOCAL_MEM_FENCE);
    int square = own * own;
    intel_work_group_barrier_wait(CLK_LOCAL_MEM_FENCE);
    numbers[get_global_id(0)] = square + shared[neighbour];
}
