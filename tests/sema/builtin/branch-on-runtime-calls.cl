// tests/sema/builtin/branch-on-runtime-calls.cl: a builtin with a checker still has its row's type, so a branch compares it.
// RUN: %clef -cl-std=CL2.0 --target=spir %s | FileCheck %s
void launch(queue_t queue, ndrange_t range, global int *out)
{
    // CHECK: [[STATUS:%[0-9]+]] = call i32 @__enqueue_kernel_basic(%opencl.queue_t* {{.*}}, %struct.ndrange_t*
    // CHECK-NEXT: [[FAILED:%[0-9]+]] = icmp ne i32 [[STATUS]], 0
    // CHECK-NEXT: br i1 [[FAILED]]
    if (enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, ^{}))
        *out = 1;
    // CHECK: [[SIZE:%[0-9]+]] = call i32 @__get_kernel_work_group_size_impl(
    // CHECK-NEXT: icmp ne i32 [[SIZE]], 0
    while (get_kernel_work_group_size(^{}))
        *out = 2;
    // CHECK: call i32 @__enqueue_kernel_events_varargs({{.*}}, i32 2, i32* %{{[0-9]+}})
    enqueue_kernel(queue, 0, range, 0, NULL, NULL, ^(local void *a, local void *b) {}, 4L, (char)8);
}

typedef struct { char tag; long value; } Packet;

void transfer(read_only pipe Packet in, write_only pipe float3 out, local Packet *packet, float3 *point)
{
    // CHECK: [[READ:%[0-9]+]] = call i32 @__read_pipe_2({{.*}}, i8 addrspace(4)* %{{[0-9]+}}, i32 16, i32 8)
    // CHECK-NEXT: icmp ne i32 [[READ]], 0
    if (read_pipe(in, packet))
        return;
    // CHECK: call %opencl.reserve_id_t* @__reserve_write_pipe({{.*}}, i32 1, i32 16, i32 16)
    // CHECK: call i32 @__write_pipe_4(
    write_pipe(out, reserve_write_pipe(out, 1), 0, point);
    // CHECK: call i32 @__get_pipe_num_packets_ro(
    // CHECK: call i32 @__get_pipe_max_packets_wo(
    packet->value = get_pipe_num_packets(in) + get_pipe_max_packets(out);
}

int is_local(const short *pointer)
{
    // CHECK: [[BYTES:%[0-9]+]] = call i8 addrspace(3)* @__to_local(i8 addrspace(4)*
    // CHECK-NEXT: [[TYPED:%[0-9]+]] = bitcast i8 addrspace(3)* [[BYTES]] to i16 addrspace(3)*
    // CHECK-NEXT: icmp ne i16 addrspace(3)* [[TYPED]], null
    return to_local(pointer) ? 1 : 2;
}
