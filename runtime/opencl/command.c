/* runtime/opencl/command.c: puts a command in its place in a queue's order, and OpenCL API, "Markers, Barriers and
 * Waiting for Events" and "Flush and Finish". A command goes to the engine at once, with the tasks that it waits for.
 */
#include "runtime/opencl/context.h"

/* What a command keeps alive. */
typedef struct Holdings {
    cl_command_queue queue;
    bool is_launch;
    size_t count;
    void *objects[];
} Holdings;

cl_int command_check(const Command *command)
{
    if (!is_host_queue(command->queue))
        return CL_INVALID_COMMAND_QUEUE;
    if (!command->waited != !command->wait_count)
        return CL_INVALID_EVENT_WAIT_LIST;
    return check_events(command->queue->object.context, command->wait_count, command->waited,
                        CL_INVALID_EVENT_WAIT_LIST);
}

static void retire_command(Task *task, int status)
{
    Holdings *holdings = task->owner;
    char *fault = holdings->is_launch ? ((Launch *)task)->fault : NULL;
    if (fault)
        context_report(holdings->queue->object.context, fault);
    free(fault);
    if (status == TASK_FAULTED)
        holdings->queue->has_faulted = true;
    for (size_t i = 0; i < holdings->count; i++)
        object_release(holdings->objects[i]);
    object_release(holdings->queue);
    free(holdings);
}

static bool hold_objects(const Command *command, Task *task, void *const *used, size_t count)
{
    Holdings *holdings = malloc(sizeof *holdings + count * sizeof *used);
    if (!holdings)
        return false;
    bool is_launch = command->type == CL_COMMAND_NDRANGE_KERNEL || command->type == CL_COMMAND_TASK;
    *holdings = (Holdings){object_retain(command->queue), is_launch, count};
    for (size_t i = 0; i < count; i++)
        holdings->objects[i] = object_retain(used[i]);
    task->owner = holdings;
    task->retire = retire_command;
    return true;
}

static void set_barrier(cl_command_queue queue, Task *task)
{
    if (queue->barrier)
        task_release(queue->barrier);
    task_retain(task);
    queue->barrier = task;
}

/* A failure spreads only along the events that a command names. False if memory runs out. */
static bool take_place(const Command *command, Task *task)
{
    cl_command_queue queue = command->queue;
    bool is_in_order = !(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    bool waits_for_all =
        (command->type == CL_COMMAND_MARKER || command->type == CL_COMMAND_BARRIER) && command->wait_count == 0;
    if (!is_in_order && (waits_for_all || !queue->gate)) {
        Task *gate = task_new(sizeof *gate);
        if (!gate)
            return false;
        if (queue->gate) {
            task_wait_for(task, queue->gate, false);
            task_submit(queue->gate);
            task_release(queue->gate);
        }
        queue->gate = gate;
    }
    if (queue->gate)
        task_wait_for(queue->gate, task, false);
    if (queue->barrier)
        task_wait_for(task, queue->barrier, false);
    if (is_in_order || command->type == CL_COMMAND_BARRIER)
        set_barrier(queue, task);
    for (cl_uint i = 0; i < command->wait_count; i++)
        task_wait_for(task, command->waited[i]->task, true);
    return true;
}

static bool enter_queue(const Command *command, Task *task, void *const *used, size_t used_count)
{
    if (!hold_objects(command, task, used, used_count))
        return false;
    object_lock(command->queue);
    bool has_place = take_place(command, task);
    object_unlock(command->queue);
    if (has_place)
        task_submit(task);
    else
        retire_command(task, TASK_OUT_OF_MEMORY);
    return has_place;
}

/* A program that looks at no event still learns of a kernel's fault, when it next waits for the queue. */
static cl_int report_fault_once(cl_command_queue queue)
{
    return atomic_exchange(&queue->has_faulted, false) ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_int command_submit(const Command *command, Task *task, void *const *used, size_t used_count)
{
    if (!task)
        return CL_OUT_OF_HOST_MEMORY;
    cl_command_queue queue = command->queue;
    cl_event event = command->event_out ? event_new(queue->object.context, queue, command->type, task) : NULL;
    cl_int error = CL_SUCCESS;
    if ((command->event_out && !event) || !enter_queue(command, task, used, used_count))
        error = CL_OUT_OF_HOST_MEMORY;
    else if (command->blocks)
        error = task_join(task) < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : report_fault_once(queue);
    task_release(task);
    if (error)
        object_release(event);
    else if (event)
        *command->event_out = event;
    return error;
}

cl_int command_submit_empty(const Command *command, void *const *used, size_t used_count)
{
    return command_submit(command, task_new(sizeof(Task)), used, used_count);
}

static cl_int enqueue_empty(const Command *command)
{
    cl_int error = command_check(command);
    return error ? error : command_submit_empty(command, NULL, 0);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    return enqueue_empty(&(Command){queue, CL_COMMAND_MARKER, wait_count, waited, event, false});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    return enqueue_empty(&(Command){queue, CL_COMMAND_BARRIER, wait_count, waited, event, false});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event)
{
    return is_host_queue(queue) && !event ? CL_INVALID_VALUE : clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

cl_int clEnqueueBarrier(cl_command_queue queue)
{
    return clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    if (is_host_queue(queue) && (count == 0 || !events))
        return CL_INVALID_VALUE;
    cl_int error = clEnqueueBarrierWithWaitList(queue, count, events, NULL);
    return error == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : error;
}

cl_int clFlush(cl_command_queue queue)
{
    return is_host_queue(queue) ? CL_SUCCESS : CL_INVALID_COMMAND_QUEUE;
}

cl_int clFinish(cl_command_queue queue)
{
    if (!is_host_queue(queue) || queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return enqueue_empty(&(Command){queue, CL_COMMAND_MARKER, .blocks = true});
    object_lock(queue);
    Task *last = queue->barrier;
    if (last)
        task_retain(last);
    object_unlock(queue);
    if (last) {
        task_join(last);
        task_release(last);
    }
    return report_fault_once(queue);
}
