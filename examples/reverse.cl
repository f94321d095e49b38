// Reverses each work-group's numbers, but has a fault for `clef run` to find. -DMENDED mends it.
kernel void reverse(global int *numbers, local int *tile)
{
    size_t id = get_local_id(0);
    tile[id] = numbers[get_global_id(0)];
#ifdef MENDED
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    numbers[get_global_id(0)] = tile[get_local_size(0) - 1 - id];
}
