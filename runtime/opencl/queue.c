/* runtime/opencl/queue.c: OpenCL API, "Command-Queues". A queue has no thread of its own: see command.c. */
#include "runtime/opencl/context.h"

typedef struct QueueRequest {
    cl_command_queue_properties flags;
    cl_queue_properties size;
    bool has_size;
    const cl_queue_properties *list;
    size_t count; /* of its items */
} QueueRequest;

static cl_int read_queue_properties(QueueRequest *request)
{
    const cl_queue_properties *list = request->list;
    for (; list && list[request->count]; request->count += 2) {
        cl_queue_properties name = list[request->count], value = list[request->count + 1];
        if ((name != CL_QUEUE_PROPERTIES && name != CL_QUEUE_SIZE) || request->count + 2 >= LONGEST_PROPERTY_LIST ||
            (request->count > 0 && name == list[0]))
            return CL_INVALID_VALUE;
        request->has_size |= name == CL_QUEUE_SIZE;
        *(name == CL_QUEUE_SIZE ? &request->size : &request->flags) = value;
    }
    request->count += list != NULL;
    return CL_SUCCESS;
}

static bool is_valid_request(const QueueRequest *request)
{
    cl_command_queue_properties flags = request->flags;
    if (flags & ~(cl_bitfield)(QUEUE_PROPERTIES | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT))
        return false;
    if (flags & CL_QUEUE_ON_DEVICE)
        return flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE && request->size <= LARGEST_QUEUE_SIZE;
    return !(flags & CL_QUEUE_ON_DEVICE_DEFAULT) && !request->has_size;
}

static void destroy_queue(Object *object)
{
    cl_command_queue queue = (cl_command_queue)object;
    cl_context context = object->context;
    if (queue->barrier)
        task_release(queue->barrier);
    if (queue->gate) {
        task_submit(queue->gate); /* it may still be listed as a command's dependent */
        task_release(queue->gate);
    }
    object_lock(context);
    if (context->default_queue == queue)
        context->default_queue = NULL;
    object_unlock(context);
}

/* The context is locked. */
static cl_command_queue new_queue(cl_context context, const QueueRequest *request, cl_int *error_out)
{
    bool is_default = request->flags & CL_QUEUE_ON_DEVICE_DEFAULT;
    if (is_default && object_retain_if_alive(context->default_queue))
        return succeed(context->default_queue, error_out);
    cl_command_queue queue = object_new(KIND_QUEUE, sizeof *queue, context, destroy_queue);
    if (queue) {
        queue->flags = request->flags;
        for (; queue->property_count < request->count; queue->property_count++)
            queue->properties[queue->property_count] = request->list[queue->property_count];
        queue->on_device.size = request->size ? request->size : PREFERRED_QUEUE_SIZE;
        context->default_queue = is_default ? queue : context->default_queue;
    }
    return succeed(queue, error_out);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device, QueueRequest request, cl_int *error_out)
{
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    if (device != &the_device)
        return fail(CL_INVALID_DEVICE, error_out);
    if (read_queue_properties(&request) || !is_valid_request(&request))
        return fail(CL_INVALID_VALUE, error_out);
    object_lock(context);
    cl_command_queue queue = new_queue(context, &request, error_out);
    object_unlock(context);
    return queue;
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties, cl_int *error_out)
{
    return create_queue(context, device, (QueueRequest){.list = properties}, error_out);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags,
                                      cl_int *error_out)
{
    if (is_a(KIND_CONTEXT, context) && flags & ~(cl_bitfield)QUEUE_PROPERTIES)
        return fail(CL_INVALID_VALUE, error_out);
    return create_queue(context, device, (QueueRequest){.flags = flags}, error_out);
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device, cl_command_queue queue)
{
    if (!is_a(KIND_CONTEXT, context))
        return CL_INVALID_CONTEXT;
    if (device != &the_device)
        return CL_INVALID_DEVICE;
    if (!is_a(KIND_QUEUE, queue) || is_host_queue(queue) || queue->object.context != context)
        return CL_INVALID_COMMAND_QUEUE;
    object_lock(context);
    context->default_queue = queue;
    object_unlock(context);
    return CL_SUCCESS;
}

cl_int clRetainCommandQueue(cl_command_queue queue)
{
    return retain_handle(KIND_QUEUE, queue);
}

cl_int clReleaseCommandQueue(cl_command_queue queue)
{
    return release_handle(KIND_QUEUE, queue);
}

static cl_int answer_default_queue(Query query, cl_context context)
{
    cl_command_queue queue = context_default_queue(context);
    cl_int error = ANSWER(query, cl_command_queue, queue);
    object_release(queue);
    return error;
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size, void *value,
                             size_t *size_out)
{
    if (!is_a(KIND_QUEUE, queue))
        return CL_INVALID_COMMAND_QUEUE;
    Query query = {size, value, size_out};
    switch (name) {
    case CL_QUEUE_CONTEXT: return ANSWER(query, cl_context, queue->object.context);
    case CL_QUEUE_DEVICE: return ANSWER(query, cl_device_id, &the_device);
    case CL_QUEUE_REFERENCE_COUNT: return ANSWER(query, cl_uint, queue->object.references);
    case CL_QUEUE_PROPERTIES: return ANSWER(query, cl_command_queue_properties, queue->flags);
    case CL_QUEUE_PROPERTIES_ARRAY:
        return answer_bytes(query, queue->properties, queue->property_count * sizeof *queue->properties);
    case CL_QUEUE_SIZE:
        return is_host_queue(queue) ? CL_INVALID_COMMAND_QUEUE : ANSWER(query, cl_uint, (cl_uint)queue->on_device.size);
    case CL_QUEUE_DEVICE_DEFAULT: return answer_default_queue(query, queue->object.context);
    default: return CL_INVALID_VALUE;
    }
}
