// A pipe carries packets from one kernel to the next.
// Give it room for only 4, and see which packets are refused.

kernel void produce(write_only pipe int squares)
{
    int id = get_global_id(0), square = id * id;
    if (write_pipe(squares, &square) != 0)
        printf("The pipe is full, so %d is lost.\n", square);
}

kernel void consume(read_only pipe int squares, global int *out)
{
    int packet, count = 0;
    while (read_pipe(squares, &packet) == 0)
        out[count++] = packet;
}
