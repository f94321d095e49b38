/* runtime/opencl/context.c: OpenCL API, "Contexts". */
#include "runtime/opencl/context.h"

#include <stdio.h>

#include "runtime/opencl/memory.h"

static cl_int check_context_properties(const cl_context_properties *list, size_t *count)
{
    for (*count = 0; list && list[*count]; *count += 2) {
        cl_context_properties name = list[*count], value = list[*count + 1];
        if (name == CL_CONTEXT_PLATFORM && (cl_platform_id)value != &the_platform)
            return CL_INVALID_PLATFORM;
        bool is_known = name == CL_CONTEXT_PLATFORM ||
                        (name == CL_CONTEXT_INTEROP_USER_SYNC && (value == CL_TRUE || value == CL_FALSE));
        if (!is_known || *count + 2 >= LONGEST_PROPERTY_LIST || (*count > 0 && name == list[0]))
            return CL_INVALID_PROPERTY;
    }
    *count += list != NULL;
    return CL_SUCCESS;
}

static void destroy_context(Object *object)
{
    free_all_shared_memory((cl_context)object);
}

static cl_context create_context(const cl_context_properties *properties, cl_int device_error, ContextCallback *notify,
                                 void *data, cl_int *error_out)
{
    size_t count;
    cl_int error = check_context_properties(properties, &count);
    if (error || device_error)
        return fail(error ? error : device_error, error_out);
    if (!notify && data)
        return fail(CL_INVALID_VALUE, error_out);
    cl_context context = object_new(KIND_CONTEXT, sizeof *context, NULL, destroy_context);
    if (context) {
        for (; context->property_count < count; context->property_count++)
            context->properties[context->property_count] = properties[context->property_count];
        context->notify = notify;
        context->notify_data = data;
    }
    return succeed(context, error_out);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint device_count, const cl_device_id *devices,
                           ContextCallback *notify, void *data, cl_int *error_out)
{
    return create_context(properties, devices ? check_devices(device_count, devices) : CL_INVALID_VALUE, notify, data,
                          error_out);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   ContextCallback *notify, void *data, cl_int *error_out)
{
    return create_context(properties, match_device_type(type), notify, data, error_out);
}

cl_int clRetainContext(cl_context context)
{
    return retain_handle(KIND_CONTEXT, context);
}

cl_int clReleaseContext(cl_context context)
{
    return release_handle(KIND_CONTEXT, context);
}

cl_int clSetContextDestructorCallback(cl_context context, void (*notify)(cl_context, void *), void *data)
{
    return add_destructor(KIND_CONTEXT, context, (void (*)(void))notify, data);
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_a(KIND_CONTEXT, context))
        return CL_INVALID_CONTEXT;
    Query query = {size, value, size_out};
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT: return ANSWER(query, cl_uint, context->object.references);
    case CL_CONTEXT_NUM_DEVICES: return ANSWER(query, cl_uint, 1);
    case CL_CONTEXT_DEVICES: return ANSWER(query, cl_device_id, &the_device);
    case CL_CONTEXT_PROPERTIES:
        return answer_bytes(query, context->properties, context->property_count * sizeof *context->properties);
    default: return CL_INVALID_VALUE;
    }
}

void context_report(cl_context context, const char *message)
{
    if (context->notify)
        context->notify(message, NULL, 0, context->notify_data);
    else
        fprintf(stderr, "clef: error: %s\n", message);
}

cl_command_queue context_default_queue(cl_context context)
{
    object_lock(context);
    cl_command_queue queue = object_retain_if_alive(context->default_queue);
    object_unlock(context);
    return queue;
}
