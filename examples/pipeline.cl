// A pipe, a kernel that launches another, and a generic pointer that is asked where it points (OpenCL C 2.0).

// Each work-item sends the square of its number.
kernel void produce(write_only pipe int squares)
{
    int id = get_global_id(0);
    int square = id * id;
    write_pipe(squares, &square);
}

// `place` may point anywhere; to_global() gives null unless that is global memory, which other work-items share.
void add(int *place, int amount)
{
    global int *shared = to_global(place);
    if (shared)
        atomic_add(shared, amount);
    else
        *place += amount;
}

// Empties the pipe into `values`, and launches a work-item for each value to add it to `*total`.
kernel void consume(read_only pipe int squares, global int *values, global int *total)
{
    int count = 0;
    while (read_pipe(squares, &values[count]) == 0)
        add(&count, 1);
    if (count > 0)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(count),
                       ^{ add(total, values[get_global_id(0)]); });
}
