/* runtime/opencl/event.c: OpenCL API, "Event Objects" and "Profiling Operations". An event is a view of a task. */
#include "runtime/opencl/context.h"

_Static_assert(TASK_QUEUED == CL_QUEUED && TASK_SUBMITTED == CL_SUBMITTED && TASK_RUNNING == CL_RUNNING &&
                   TASK_FAULTED == CL_OUT_OF_RESOURCES && TASK_OUT_OF_MEMORY == CL_OUT_OF_HOST_MEMORY &&
                   TASK_BLOCKER_FAILED == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
               "a task's status is its event's");

static void destroy_event(Object *object)
{
    cl_event event = (cl_event)object;
    task_release(event->task);
    object_release(event->queue);
}

cl_event event_new(cl_context context, cl_command_queue queue, cl_command_type type, Task *task)
{
    cl_event event = object_new(KIND_EVENT, sizeof *event, context, destroy_event);
    if (event) {
        event->queue = object_retain(queue);
        event->type = type;
        event->task = task;
        task_retain(task);
    }
    return event;
}

cl_int check_events(cl_context context, cl_uint count, const cl_event *events, cl_int invalid_error)
{
    for (cl_uint i = 0; i < count; i++) {
        if (!is_a(KIND_EVENT, events[i]))
            return invalid_error;
        if (events[i]->object.context != context)
            return CL_INVALID_CONTEXT;
    }
    return CL_SUCCESS;
}

cl_event clCreateUserEvent(cl_context context, cl_int *error_out)
{
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    Task *task = task_new(sizeof *task);
    if (!task)
        return fail(CL_OUT_OF_HOST_MEMORY, error_out);
    task_await_user(task, false);
    cl_event event = event_new(context, NULL, CL_COMMAND_USER, task);
    task_release(task);
    return succeed(event, error_out);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status)
{
    if (!is_a(KIND_EVENT, event) || event->type != CL_COMMAND_USER)
        return CL_INVALID_EVENT;
    if (!status_is_final(status))
        return CL_INVALID_VALUE;
    return task_finish_for_user(event->task, status) ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    if (count == 0 || !events)
        return CL_INVALID_VALUE;
    if (!is_a(KIND_EVENT, events[0]))
        return CL_INVALID_EVENT;
    cl_int error = check_events(events[0]->object.context, count, events, CL_INVALID_EVENT);
    if (error)
        return error;
    for (cl_uint i = 0; i < count; i++)
        if (task_join(events[i]->task) < 0)
            error = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return error;
}

typedef struct EventCallback {
    Watcher watcher;
    cl_event event;
    void (*function)(cl_event event, cl_int status, void *data);
    void *data;
} EventCallback;

static void call_back(Watcher *watcher, Task *task)
{
    EventCallback *callback = (EventCallback *)watcher;
    int status = task->status;
    callback->function(callback->event, status < 0 ? status : watcher->status, callback->data);
    object_release(callback->event);
    free(callback);
}

cl_int clSetEventCallback(cl_event event, cl_int status, void (*function)(cl_event, cl_int, void *), void *data)
{
    if (!is_a(KIND_EVENT, event))
        return CL_INVALID_EVENT;
    if (!function || (status != CL_SUBMITTED && status != CL_RUNNING && status != CL_COMPLETE))
        return CL_INVALID_VALUE;
    EventCallback *callback = malloc(sizeof *callback);
    if (!callback)
        return CL_OUT_OF_HOST_MEMORY;
    *callback = (EventCallback){{.status = status, .notify = call_back}, object_retain(event), function, data};
    task_watch(event->task, &callback->watcher);
    return CL_SUCCESS;
}

cl_int clRetainEvent(cl_event event)
{
    return retain_handle(KIND_EVENT, event);
}

cl_int clReleaseEvent(cl_event event)
{
    return release_handle(KIND_EVENT, event);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_a(KIND_EVENT, event))
        return CL_INVALID_EVENT;
    Query query = {size, value, size_out};
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE: return ANSWER(query, cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT: return ANSWER(query, cl_context, event->object.context);
    case CL_EVENT_COMMAND_TYPE: return ANSWER(query, cl_command_type, event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return ANSWER(query, cl_int, event->task->status);
    case CL_EVENT_REFERENCE_COUNT: return ANSWER(query, cl_uint, event->object.references);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_a(KIND_EVENT, event))
        return CL_INVALID_EVENT;
    if (!event->queue || !(event->queue->flags & CL_QUEUE_PROFILING_ENABLE) || event->task->status != CL_COMPLETE)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    cl_profiling_info moment = name - CL_PROFILING_COMMAND_QUEUED;
    return moment < MOMENT_COUNT ? ANSWER(((Query){size, value, size_out}), cl_ulong, event->task->times[moment])
                                 : CL_INVALID_VALUE;
}
