// tests/ir/spirv/optimised.cl: handles and constant addresses that the passes take out of memory are still valid.
// RUN: for flags in -O1 -O2 '-O3 -g' '-Os --target=spirv32' '-O2 -fno-inline'; do \
// RUN:     %S/validate.sh %clef -cl-std=CL2.0 --verify-each $flags %s > out.txt; not grep OpSpecConstantOp out.txt; done
constant sampler_t smooth = CLK_FILTER_LINEAR | CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT;

static float4 sample(read_only image2d_t image, sampler_t sampler, float2 at) { return read_imagef(image, sampler, at); }

kernel void images(read_only image2d_t a, read_only image2d_t b, sampler_t given, global float4 *out, int n)
{
    float4 sum = n ? sample(a, given, 1) : sample(b, smooth, 2);
    for (int i = 0; i < n; i++)
        sum += sample(a, smooth, i) + get_image_width(b);
    *out = sum;
}

kernel void events(global int *from, local int *to, int n)
{
    event_t event = 0, pair[2];
    for (int i = 0; i < n; i++)
        event = async_work_group_copy(to + i, from + i, 4, event);
    wait_group_events(1, &event);
    for (int i = 0; i < 2; i++)
        pair[i] = async_work_group_copy(to, from, 4, 0);
    wait_group_events(2, pair);
}

kernel void queues(global int *out, queue_t given, int n)
{
    queue_t queue = get_default_queue();
    if (n > 3)
        queue = given;
    clk_event_t last = CLK_NULL_EVENT;
    for (int i = 0; i < n; i++) {
        clk_event_t next;
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), 0, 0, &next, ^{ out[1] = i; });
        last = next;
    }
    *out = is_valid_event(last);
}

kernel void pipes(read_only pipe int in, global int *out, int n)
{
    reserve_id_t reservation = CLK_NULL_RESERVE_ID;
    if (n)
        reservation = reserve_read_pipe(in, 1);
    if (is_valid_reserve_id(reservation))
        read_pipe(in, reservation, 0, out);
}

kernel void addresses(int n)
{
    local int cells[64];
    for (local int *p = cells + 1; n--; p++)
        *p = n;
}
