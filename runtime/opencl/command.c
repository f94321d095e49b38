/* runtime/opencl/command.c: puts a command in its place in a queue's order, and OpenCL API, "Markers, Barriers and
 * Waiting for Events" and "Flush and Finish". A command goes to the engine at once, with the tasks that it waits for.
 *
 * A kernel that is stopped leaves its work half done, and no one must take that for a result. So it spoils its queue
 * and all that it could write, for good. A command that needs a spoiled object fails without running, and spoils in
 * turn (OpenCL API, "Event Objects", leaves this to the implementation). */
#include "runtime/opencl/memory.h"

/* What a command keeps alive. */
typedef struct Holdings {
    cl_command_queue queue;
    int (*run)(Task *task, size_t first, size_t count); /* the command's own work, if it has any */
    bool is_launch;
    atomic_bool has_started;
    size_t use_count, count;
    Use uses[]; /* and then the queues of the events that it waits for, which tell why one of those has failed */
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

/* Objects that share their bytes are spoiled together. */
static atomic_bool *spoiled_flag(void *object)
{
    if (is_a(KIND_MEMORY, object)) {
        cl_mem whole = whole_buffer(object);
        object = whole->is_in_shared_memory ? (void *)whole->object.context : whole;
    }
    return &((Object *)object)->is_spoiled;
}

static bool has_spoiled_among_first(const Holdings *holdings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (holdings->uses[i].object && *spoiled_flag(holdings->uses[i].object))
            return true;
    return holdings->queue->object.is_spoiled;
}

static void spoil_results(const Holdings *holdings)
{
    holdings->queue->object.context->has_spoiled_objects = true;
    holdings->queue->object.is_spoiled = true;
    for (size_t i = 0; i < holdings->count; i++)
        if (holdings->uses[i].object && holdings->uses[i].may_write)
            *spoiled_flag(holdings->uses[i].object) = true;
}

static int run_command(Task *task, size_t first, size_t count)
{
    Holdings *holdings = task->owner;
    holdings->has_started = true;
    if (holdings->queue->object.context->has_spoiled_objects && has_spoiled_among_first(holdings, holdings->use_count))
        return TASK_BLOCKER_FAILED;
    return holdings->run ? holdings->run(task, first, count) : TASK_COMPLETE;
}

static void release_holdings(Holdings *holdings)
{
    for (size_t i = 0; i < holdings->count; i++)
        object_release(holdings->uses[i].object);
    object_release(holdings->queue);
    free(holdings);
}

/* A host that fails a user event means to cancel the commands that wait for it, which spoils nothing. */
static void retire_command(Task *task, int status)
{
    Holdings *holdings = task->owner;
    bool is_cancelled =
        status == TASK_BLOCKER_FAILED && !holdings->has_started && !has_spoiled_among_first(holdings, holdings->count);
    if (status < 0 && !is_cancelled)
        spoil_results(holdings);
    char *fault = holdings->is_launch ? ((Launch *)task)->fault : NULL;
    /* Only an interpreted launch has regions, and its messages are on standard error already. */
    if (fault && (!((Launch *)task)->regions || holdings->queue->object.context->notify))
        context_report(holdings->queue->object.context, fault);
    free(fault);
    release_holdings(holdings);
}

static bool hold_objects(const Command *command, Task *task, const Use *uses, size_t count)
{
    Holdings *holdings = malloc(sizeof *holdings + (count + command->wait_count) * sizeof *uses);
    if (!holdings)
        return false;
    bool is_launch = command->type == CL_COMMAND_NDRANGE_KERNEL || command->type == CL_COMMAND_TASK;
    *holdings = (Holdings){object_retain(command->queue), task->run, is_launch, .use_count = count,
                           .count = count + command->wait_count};
    for (size_t i = 0; i < count; i++)
        holdings->uses[i] = (Use){object_retain(uses[i].object), uses[i].may_write};
    for (size_t i = 0; i < command->wait_count; i++)
        holdings->uses[count + i] = (Use){.object = object_retain(command->waited[i]->queue)};
    task->owner = holdings;
    task->run = run_command;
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

static bool enter_queue(const Command *command, Task *task, const Use *uses, size_t use_count)
{
    if (!hold_objects(command, task, uses, use_count))
        return false;
    object_lock(command->queue);
    bool has_place = take_place(command, task);
    object_unlock(command->queue);
    if (has_place)
        task_submit(task);
    else
        release_holdings(task->owner);
    return has_place;
}

cl_int command_submit(const Command *command, Task *task, const Use *uses, size_t use_count)
{
    if (!task)
        return CL_OUT_OF_HOST_MEMORY;
    cl_command_queue queue = command->queue;
    cl_event event = command->event_out ? event_new(queue->object.context, queue, command->type, task) : NULL;
    cl_int error = CL_SUCCESS;
    if ((command->event_out && !event) || !enter_queue(command, task, uses, use_count))
        error = CL_OUT_OF_HOST_MEMORY;
    else if (command->blocks && task_join(task) < 0) /* CL_OUT_OF_RESOURCES would make some hosts try again */
        error = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    task_release(task);
    if (error)
        object_release(event);
    else if (event)
        *command->event_out = event;
    return error;
}

cl_int command_submit_empty(const Command *command, Use use)
{
    return command_submit(command, task_new(sizeof(Task)), &use, 1);
}

static cl_int enqueue_empty(const Command *command)
{
    cl_int error = command_check(command);
    return error ? error : command_submit_empty(command, (Use){0});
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

static void wait_for_last_command(cl_command_queue queue)
{
    object_lock(queue);
    Task *last = queue->barrier;
    if (last)
        task_retain(last);
    object_unlock(queue);
    if (last) {
        task_join(last);
        task_release(last);
    }
}

cl_int clFinish(cl_command_queue queue)
{
    if (!is_host_queue(queue))
        return CL_INVALID_COMMAND_QUEUE;
    cl_int error = CL_SUCCESS;
    if (queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        error = enqueue_empty(&(Command){queue, CL_COMMAND_MARKER, .blocks = true});
    else
        wait_for_last_command(queue);
    return queue->object.is_spoiled ? CL_OUT_OF_RESOURCES : error;
}
