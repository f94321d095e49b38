// This should reverse the numbers, but a work-item may read its
// place in the tile before another has written it.
// Take the // from the barrier, and run it again.

kernel void reverse(global int *numbers, local int *tile)
{
    size_t id = get_local_id(0), last = get_local_size(0) - 1;
    tile[id] = numbers[get_global_id(0)];
    // barrier(CLK_LOCAL_MEM_FENCE);
    numbers[get_global_id(0)] = tile[last - id];
}
