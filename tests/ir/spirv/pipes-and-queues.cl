// tests/ir/spirv/pipes-and-queues.cl: pipes, enqueued blocks, events, generic pointers and printf.
// RUN: %S/validate.sh %clef -cl-std=CL2.0 %s | FileCheck %s
// RUN: %S/validate.sh %clef -cl-std=CL2.0 --target=spirv32 %s > /dev/null
// CHECK: OpEntryPoint Kernel {{.*}} "__launch_block_invoke_kernel"
kernel void pass_on(read_only pipe float3 in, write_only pipe float3 out)
{
    float3 packet;
    // CHECK: OpReadPipe %uint {{.*}} %uint_16 %uint_16
    read_pipe(in, &packet);
    // CHECK: OpGroupReserveWritePipePackets %ReserveId %uint_2 {{.*}} %uint_5 %uint_16 %uint_16
    reserve_id_t id = work_group_reserve_write_pipe(out, 5);
    // CHECK: OpIsValidReserveId %bool
    // CHECK: OpReservedWritePipe
    if (is_valid_reserve_id(id))
        write_pipe(out, id, 0, &packet);
    id = CLK_NULL_RESERVE_ID;
}

global clk_event_t *global nowhere;

kernel void launch(global int *cells)
{
    size_t sizes[2] = {4, 4};
    clk_event_t done = CLK_NULL_EVENT;
    queue_t queue = get_default_queue();
    if (queue == CLK_NULL_QUEUE || done != CLK_NULL_EVENT)
        return;
    void (^fill)(local void *, local void *) = ^(local void *a, local void *b) { *cells = 1; };
    // Intel's driver must be able to follow the literal back to its variable.
    // CHECK: OpBuildNDRange
    // CHECK: [[BYTES:%[0-9]+]] = OpBitcast %_ptr_Function_uchar
    // CHECK-NEXT: [[LITERAL:%[0-9]+]] = OpPtrCastToGeneric %_ptr_Generic_uchar [[BYTES]]
    // CHECK: OpEnqueueKernel {{.*}} %__launch_block_invoke_kernel [[LITERAL]] {{%[0-9]+ %[0-9]+ %[0-9]+ %[0-9]+$}}
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(sizes), 0, NULL, &done, fill, 8U, 16U);
    // CHECK: OpEnqueueKernel %uint {{%[0-9]+}} %uint_1 {{%[0-9]+}} %uint_0 [[NONE:%[0-9]+]] [[NONE]]
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{});
    // CHECK: OpGetKernelNDrangeSubGroupCount
    *cells = get_kernel_sub_group_count_for_ndrange(ndrange_1D(1), fill);
    // CHECK: OpGenericCastToPtrExplicit %_ptr_Workgroup_uchar {{.*}} Workgroup
    // CHECK: OpExtInst %uint %{{[0-9]+}} printf
    printf("%p %f\n", to_local((int *)cells), 1.5f);
}
