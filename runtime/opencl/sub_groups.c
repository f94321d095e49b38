/* runtime/opencl/sub_groups.c: what a host can ask about a kernel's sub-groups (OpenCL API, "Kernel Object Queries").
 * They have the same size in every kernel. */
#include "runtime/engine/sub_groups.h"

#include "runtime/opencl/platform.h"
#include "runtime/opencl/program.h"

static bool is_size_of_range(size_t size)
{
    return size > 0 && size % sizeof(size_t) == 0 && size <= DIMENSIONS * sizeof(size_t);
}

static cl_int answer_for_local_size(Query query, size_t (*work_out)(size_t item_count), size_t size, const void *input)
{
    if (!input || !is_size_of_range(size))
        return CL_INVALID_VALUE;
    size_t lengths[DIMENSIONS] = {1, 1, 1}, item_count = 1;
    memcpy(lengths, input, size);
    for (unsigned i = 0; i < DIMENSIONS; i++)
        if (__builtin_mul_overflow(item_count, lengths[i], &item_count))
            return CL_INVALID_VALUE;
    return ANSWER(query, size_t, work_out(item_count));
}

/* The answer has as many dimensions as there is room for. It is all zeros if no group has so many whole sub-groups. */
static cl_int answer_local_size(Query query, const KernelInfo *kernel, size_t size, const void *input)
{
    size_t count, lengths[DIMENSIONS] = {0};
    if (!input || size != sizeof count)
        return CL_INVALID_VALUE;
    memcpy(&count, input, sizeof count);
    size_t room = query.size / sizeof(size_t), dimensions = query.value ? MAX(MIN(room, DIMENSIONS), 1) : DIMENSIONS;
    const size_t wanted[DIMENSIONS] = {count * SUB_GROUP_SIZE, 1, 1}, *required = kernel->required_size;
    if (required[0] && required[0] * required[1] * required[2] == wanted[0] && (dimensions > 1 || required[1] == 1) &&
        (dimensions > 2 || required[2] == 1) && count <= MOST_SUB_GROUPS)
        memcpy(lengths, required, sizeof lengths);
    else if (!required[0] && count > 0 && count <= MOST_SUB_GROUPS)
        memcpy(lengths, wanted, sizeof lengths);
    return answer_bytes(query, lengths, dimensions * sizeof *lengths);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name, size_t input_size,
                               const void *input, size_t size, void *value, size_t *size_out)
{
    if (!is_a(KIND_KERNEL, kernel))
        return CL_INVALID_KERNEL;
    if (device && device != &the_device)
        return CL_INVALID_DEVICE;
    Query query = {size, value, size_out};
    switch (name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        return answer_for_local_size(query, largest_sub_group, input_size, input);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: return answer_for_local_size(query, sub_group_count, input_size, input);
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: return answer_local_size(query, kernel->info, input_size, input);
    case CL_KERNEL_MAX_NUM_SUB_GROUPS: return ANSWER(query, size_t, MOST_SUB_GROUPS);
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return ANSWER(query, size_t, 0);
    default: return CL_INVALID_VALUE;
    }
}
