// tests/runtime/enqueue.cl: enqueued kernels wait for events and markers, get local memory, and are refused with reasons.
// RUN: for way in --check=all --target={x86_64-linux-gnu,armv7-linux-gnueabihf}; do \
// RUN:     %clef run %s $way --global 1 cells=zeros:4 errors=zeros:5 | FileCheck %s; done
// CHECK:      cells = 31 21 11 1{{$}}
// CHECK-NEXT: errors = -102 -160 -57 -51 -5{{$}}
kernel void parent(queue_t queue, global int *cells, global int *errors)
{
    const kernel_enqueue_flags_t flags = CLK_ENQUEUE_FLAGS_NO_WAIT;
    clk_event_t gate = create_user_event(), filled, marker;
    long4 scale = 10;
    enqueue_kernel(queue, flags, ndrange_1D(4), 1, &gate, &filled, ^{ cells[get_global_id(0)] += scale.w * get_global_id(0); });
    enqueue_marker(queue, 1, &filled, &marker);
    void (^reverse)(local void *) = ^(local void *memory) {
        local int *tile = memory;
        tile[get_local_id(0)] = cells[get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        cells[get_local_id(0)] = tile[3 - get_local_id(0)];
    };
    enqueue_kernel(queue, flags, ndrange_1D(4, 4), 1, &marker, NULL, reverse, 16u);
    enqueue_kernel(get_default_queue(), flags, ndrange_1D(1), ^{
        for (int i = 0; i < 4; i++)
            cells[i] = 1;
        set_user_event_status(gate, CL_COMPLETE);
        release_event(gate);
    });
    release_event(filled);
    release_event(marker);

    errors[0] = enqueue_kernel(CLK_NULL_QUEUE, flags, ndrange_1D(1), ^{});
    errors[1] = enqueue_kernel(queue, flags, ndrange_1D(4096, 2 * get_kernel_work_group_size(reverse)), ^{});
    errors[2] = enqueue_kernel(queue, flags, ndrange_1D(1), 1, NULL, NULL, ^{});
    errors[3] = enqueue_kernel(queue, flags, ndrange_1D(1), reverse, (uint)*cells);
    errors[4] = enqueue_kernel(queue, flags, ndrange_1D(1), reverse, 1u << 30);
}
