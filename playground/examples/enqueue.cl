// A kernel launches another, and branches on whether that worked.
// enqueue_kernel gives an int, so `if` needs a comparison: point
// at the call, and find the branch in the graph.

kernel void parent(global int *out, int count)
{
    void (^child)(void) = ^{
        size_t i = get_global_id(0);
        out[i] = 10 * i;
    };
    if (enqueue_kernel(get_default_queue(),
                       CLK_ENQUEUE_FLAGS_WAIT_KERNEL,
                       ndrange_1D(count), child))
        printf("The child was refused.\n");
    else
        printf("%d work-items are on their way.\n", count);
}
