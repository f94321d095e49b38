/* runtime/opencl/object.c: counts references, and answers queries. */
#include "runtime/opencl/object.h"

void *object_new(Kind kind, size_t size, cl_context context, void (*destroy)(Object *object))
{
    Object *object = calloc(1, size);
    if (!object)
        return NULL;
    object->dispatch = &dispatch_table;
    object->kind = kind;
    atomic_init(&object->references, 1);
    object->context = object_retain(context);
    object->destroy = destroy;
    pthread_mutex_init(&object->lock, NULL);
    return object;
}

void *object_retain(void *handle)
{
    if (handle)
        atomic_fetch_add(&((Object *)handle)->references, 1);
    return handle;
}

void *object_retain_if_alive(void *handle)
{
    Object *object = handle;
    unsigned count = object ? object->references : 0;
    while (count > 0 && !atomic_compare_exchange_weak(&object->references, &count, count + 1))
        continue;
    return count > 0 ? object : NULL;
}

static void call_destructors(Object *object)
{
    while (object->destructors) {
        Destructor *destructor = object->destructors;
        object->destructors = destructor->next;
        if (object->kind == KIND_CONTEXT)
            ((void (*)(cl_context, void *))destructor->function)((cl_context)object, destructor->data);
        else
            ((void (*)(cl_mem, void *))destructor->function)((cl_mem)object, destructor->data);
        free(destructor);
    }
}

void object_release(void *handle)
{
    Object *object = handle;
    if (!object || atomic_fetch_sub(&object->references, 1) > 1)
        return;
    call_destructors(object);
    object->destroy(object);
    cl_context context = object->context;
    pthread_mutex_destroy(&object->lock);
    *(volatile Kind *)&object->kind = 0; /* so that a stale handle is likely to be refused */
    free(object);
    object_release(context);
}

cl_int invalid_handle_error(Kind kind)
{
    static const cl_int errors[] = {CL_INVALID_PLATFORM,      CL_INVALID_DEVICE,     CL_INVALID_CONTEXT,
                                    CL_INVALID_COMMAND_QUEUE, CL_INVALID_MEM_OBJECT, CL_INVALID_PROGRAM,
                                    CL_INVALID_KERNEL,        CL_INVALID_EVENT,      CL_INVALID_SAMPLER};
    return errors[kind - KIND_PLATFORM];
}

cl_int retain_handle(Kind kind, void *handle)
{
    if (!is_a(kind, handle))
        return invalid_handle_error(kind);
    object_retain(handle);
    return CL_SUCCESS;
}

cl_int release_handle(Kind kind, void *handle)
{
    if (!is_a(kind, handle))
        return invalid_handle_error(kind);
    object_release(handle);
    return CL_SUCCESS;
}

cl_int add_destructor(Kind kind, void *handle, void (*function)(void), void *data)
{
    if (!is_a(kind, handle))
        return invalid_handle_error(kind);
    if (!function)
        return CL_INVALID_VALUE;
    Object *object = handle;
    Destructor *destructor = malloc(sizeof *destructor);
    if (!destructor)
        return CL_OUT_OF_HOST_MEMORY;
    object_lock(object);
    *destructor = (Destructor){function, data, object->destructors};
    object->destructors = destructor;
    object_unlock(object);
    return CL_SUCCESS;
}

void *fail(cl_int error, cl_int *error_out)
{
    if (error_out)
        *error_out = error;
    return NULL;
}

void *succeed(void *object, cl_int *error_out)
{
    fail(object ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, error_out);
    return object;
}

cl_int answer_bytes(Query query, const void *bytes, size_t size)
{
    if (query.value && query.size < size)
        return CL_INVALID_VALUE;
    if (query.value && size > 0)
        memcpy(query.value, bytes, size);
    if (query.size_out)
        *query.size_out = size;
    return CL_SUCCESS;
}

cl_int answer_text(Query query, const char *text)
{
    return text ? answer_bytes(query, text, strlen(text) + 1) : answer_bytes(query, "", 1);
}
