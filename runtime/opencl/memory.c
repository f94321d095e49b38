/* runtime/opencl/memory.c: OpenCL API, "Creating Buffer Objects", "Pipes" and "Querying Memory Objects". */
#include "runtime/opencl/memory.h"

#include "runtime/engine/worker.h"

void *allocate_device_memory(size_t size, size_t alignment)
{
    alignment = MAX(alignment, LARGEST_ALIGNMENT);
    return aligned_alloc(alignment, align_up(size, alignment));
}

cl_int check_buffer(cl_command_queue queue, cl_mem buffer)
{
    if (!is_memory(CL_MEM_OBJECT_BUFFER, buffer))
        return CL_INVALID_MEM_OBJECT;
    return buffer->object.context == queue->object.context ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

cl_int check_range(const Command *command, cl_mem buffer, size_t offset, size_t size)
{
    cl_int error = command_check(command);
    if (!error)
        error = check_buffer(command->queue, buffer);
    return error ? error : offset > buffer->size || size > buffer->size - offset ? CL_INVALID_VALUE : CL_SUCCESS;
}

bool host_may(cl_mem buffer, bool read, bool write)
{
    return !(read && buffer->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) &&
           !(write && buffer->flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS));
}

static void destroy_memory(Object *object)
{
    cl_mem memory = (cl_mem)object;
    forget_all_mappings(memory);
    if (memory->pipe)
        pipe_free(memory->pipe);
    if (!memory->parent && !(memory->flags & CL_MEM_USE_HOST_PTR))
        free(memory->bytes);
    object_release(memory->parent);
}

static cl_mem new_memory(cl_context context, cl_mem_object_type type, cl_mem_flags flags, size_t size)
{
    cl_mem memory = object_new(KIND_MEMORY, sizeof *memory, context, destroy_memory);
    if (memory) {
        memory->type = type;
        memory->flags = flags;
        memory->size = size;
    }
    return memory;
}

bool are_memory_flags(cl_mem_flags flags, cl_mem_flags allowed)
{
    return !(flags & ~allowed) && !has_several(flags, KERNEL_ACCESS) && !has_several(flags, HOST_ACCESS) &&
           !(flags & CL_MEM_USE_HOST_PTR && has_several(flags, HOST_POINTER_USE));
}

static cl_mem give_up(cl_mem memory, cl_int *error_out)
{
    object_release(memory);
    return fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, error_out);
}

cl_mem new_store(cl_context context, cl_mem_object_type type, cl_mem_flags flags, size_t size, void *host)
{
    cl_mem memory = new_memory(context, type, flags, size);
    if (!memory || !(memory->bytes = flags & CL_MEM_USE_HOST_PTR ? host : allocate_device_memory(size, 0)))
        return give_up(memory, NULL);
    memory->is_in_shared_memory = flags & CL_MEM_USE_HOST_PTR && is_shared_memory(context, host);
    return memory;
}

cl_mem new_view(cl_mem parent, cl_mem_object_type type, cl_mem_flags flags, size_t offset, size_t size)
{
    cl_mem memory = new_memory(parent->object.context, type, flags, size);
    if (memory) {
        memory->parent = object_retain(parent);
        memory->bytes = parent->bytes + offset;
    }
    return memory;
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                    size_t size, void *host, cl_int *error_out)
{
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    if (properties && *properties)
        return fail(CL_INVALID_PROPERTY, error_out);
    if (!are_memory_flags(flags, KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER_USE))
        return fail(CL_INVALID_VALUE, error_out);
    if (size == 0 || size > largest_allocation() ||
        (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) && !fits_its_allocation(context, host, size)))
        return fail(CL_INVALID_BUFFER_SIZE, error_out);
    if (!host != !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)))
        return fail(CL_INVALID_HOST_PTR, error_out);
    cl_mem buffer = new_store(context, CL_MEM_OBJECT_BUFFER, flags, size, host);
    if (!buffer)
        return fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, error_out);
    buffer->has_property_list = properties;
    if (flags & CL_MEM_COPY_HOST_PTR)
        memcpy(buffer->bytes, host, size);
    return succeed(buffer, error_out);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error_out)
{
    return clCreateBufferWithProperties(context, NULL, flags, size, host, error_out);
}

/* Among the flags of `mask`, a sub-buffer may have its parent's, or `narrowest`, or any if its parent has `widest`. */
static bool narrows(cl_mem_flags parent, cl_mem_flags own, cl_mem_flags mask, cl_mem_flags widest,
                    cl_mem_flags narrowest)
{
    parent &= mask;
    own &= mask;
    return !own || !parent || parent == widest || own == parent || own == narrowest;
}

bool inherit_flags(cl_mem parent, cl_mem_flags *flags)
{
    cl_mem_flags own = *flags;
    *flags |= parent->flags &
              (HOST_POINTER_USE | (own & KERNEL_ACCESS ? 0 : KERNEL_ACCESS) | (own & HOST_ACCESS ? 0 : HOST_ACCESS));
    return are_memory_flags(own, KERNEL_ACCESS | HOST_ACCESS) &&
           narrows(parent->flags, own, KERNEL_ACCESS, CL_MEM_READ_WRITE, 0) &&
           narrows(parent->flags, own, HOST_ACCESS, 0, CL_MEM_HOST_NO_ACCESS);
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *details,
                         cl_int *error_out)
{
    if (!is_memory(CL_MEM_OBJECT_BUFFER, parent) || parent->parent)
        return fail(CL_INVALID_MEM_OBJECT, error_out);
    const cl_buffer_region *region = details;
    if (!inherit_flags(parent, &flags) || type != CL_BUFFER_CREATE_TYPE_REGION || !region ||
        region->origin > parent->size || region->size > parent->size - region->origin)
        return fail(CL_INVALID_VALUE, error_out);
    if (region->size == 0)
        return fail(CL_INVALID_BUFFER_SIZE, error_out);
    if (region->origin % LARGEST_ALIGNMENT != 0)
        return fail(CL_MISALIGNED_SUB_BUFFER_OFFSET, error_out);
    return succeed(new_view(parent, CL_MEM_OBJECT_BUFFER, flags, region->origin, region->size), error_out);
}

cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_size, cl_uint capacity,
                    const cl_pipe_properties *properties, cl_int *error_out)
{
    const cl_mem_flags allowed = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    if (flags & ~allowed || properties)
        return fail(CL_INVALID_VALUE, error_out);
    if (packet_size == 0 || packet_size > LARGEST_PACKET || capacity == 0)
        return fail(CL_INVALID_PIPE_SIZE, error_out);
    cl_mem pipe = new_memory(context, CL_MEM_OBJECT_PIPE, flags ? flags : allowed, (size_t)packet_size * capacity);
    if (!pipe || pipe->size > largest_allocation() || !(pipe->pipe = pipe_new(packet_size, capacity)))
        return give_up(pipe, error_out);
    pipe->packet_size = packet_size;
    return succeed(pipe, error_out);
}

cl_int clRetainMemObject(cl_mem memory)
{
    return retain_handle(KIND_MEMORY, memory);
}

cl_int clReleaseMemObject(cl_mem memory)
{
    return release_handle(KIND_MEMORY, memory);
}

cl_int clSetMemObjectDestructorCallback(cl_mem memory, void (*notify)(cl_mem, void *), void *data)
{
    return add_destructor(KIND_MEMORY, memory, (void (*)(void))notify, data);
}

static cl_int answer_properties(Query query, cl_mem memory)
{
    return memory->has_property_list ? ANSWER(query, cl_mem_properties, 0) : answer_bytes(query, NULL, 0);
}

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_a(KIND_MEMORY, memory))
        return CL_INVALID_MEM_OBJECT;
    Query query = {size, value, size_out};
    void *host = memory->flags & CL_MEM_USE_HOST_PTR ? memory->bytes : NULL;
    switch (name) {
    case CL_MEM_TYPE: return ANSWER(query, cl_mem_object_type, memory->type);
    case CL_MEM_FLAGS: return ANSWER(query, cl_mem_flags, memory->flags);
    case CL_MEM_SIZE: return ANSWER(query, size_t, memory->size);
    case CL_MEM_HOST_PTR: return ANSWER(query, void *, host);
    case CL_MEM_MAP_COUNT: return ANSWER(query, cl_uint, count_mappings(memory));
    case CL_MEM_REFERENCE_COUNT: return ANSWER(query, cl_uint, memory->object.references);
    case CL_MEM_CONTEXT: return ANSWER(query, cl_context, memory->object.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT: return ANSWER(query, cl_mem, memory->parent);
    case CL_MEM_OFFSET:
        return ANSWER(query, size_t, memory->parent ? (size_t)(memory->bytes - memory->parent->bytes) : 0);
    case CL_MEM_USES_SVM_POINTER: return ANSWER(query, cl_bool, whole_buffer(memory)->is_in_shared_memory);
    case CL_MEM_PROPERTIES: return answer_properties(query, memory);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_memory(CL_MEM_OBJECT_PIPE, pipe))
        return CL_INVALID_MEM_OBJECT;
    Query query = {size, value, size_out};
    switch (name) {
    case CL_PIPE_PACKET_SIZE: return ANSWER(query, cl_uint, pipe->packet_size);
    case CL_PIPE_MAX_PACKETS: return ANSWER(query, cl_uint, pipe_capacity(pipe->pipe));
    case CL_PIPE_PROPERTIES: return answer_properties(query, pipe);
    default: return CL_INVALID_VALUE;
    }
}
