/* runtime/engine/device_queue.c: each enqueued block is a launch of its own. It starts when its parent has ended, which
 * all three values of kernel_enqueue_flags_t allow. */
#include "runtime/engine/device_queue.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/engine/sub_groups.h"
#include "runtime/engine/worker.h"

enum {
    CLK_SUCCESS = 0,
    CLK_OUT_OF_RESOURCES = -5,
    CLK_INVALID_ARG_SIZE = -51,
    CLK_INVALID_EVENT_WAIT_LIST = -57,
    CLK_ENQUEUE_FAILURE = -101,
    CLK_INVALID_QUEUE = -102,
    CLK_INVALID_NDRANGE = -160,
    CLK_DEVICE_QUEUE_FULL = -161,
};

#define NO_EVENT ((Task *)UINTPTR_MAX)

typedef struct Ordering {
    DeviceQueue *queue;
    unsigned wait_count;
    Task *const *waited;
    Task **event;
} Ordering;

static bool is_event(const Task *event)
{
    return event && event != NO_EVENT;
}

static Launch *root_launch(void)
{
    return current_worker()->launch->root;
}

DeviceQueue *default_device_queue(void)
{
    return root_launch()->default_queue;
}

static int check_ordering(const Ordering *ordering)
{
    if (!ordering->queue)
        return CLK_INVALID_QUEUE;
    if (!ordering->waited != !ordering->wait_count)
        return CLK_INVALID_EVENT_WAIT_LIST;
    for (unsigned i = 0; i < ordering->wait_count; i++)
        if (!is_event(ordering->waited[i]))
            return CLK_INVALID_EVENT_WAIT_LIST;
    return CLK_SUCCESS;
}

static void leave_queue(Task *task, int status)
{
    (void)status;
    atomic_fetch_sub(&((DeviceQueue *)task->owner)->command_count, 1);
}

/* Takes over the reference to `task`, which is NULL if memory has run out. */
static int submit_child(const Ordering *ordering, Task *task)
{
    if (!task)
        return CLK_OUT_OF_RESOURCES;
    task->owner = ordering->queue;
    if (atomic_fetch_add(&ordering->queue->command_count, 1) * COMMAND_SIZE >= ordering->queue->size) {
        leave_queue(task, TASK_COMPLETE);
        task_release(task);
        return CLK_DEVICE_QUEUE_FULL;
    }
    task->retire = leave_queue;
    for (unsigned i = 0; i < ordering->wait_count; i++)
        task_wait_for(task, ordering->waited[i], true);
    task_adopt(&current_worker()->launch->task, task);
    task_submit(task);
    if (ordering->event)
        *ordering->event = task;
    else
        task_release(task);
    return CLK_SUCCESS;
}

/* The literal is copied to the end of the launch, and is the kernel's first argument. */
static Task *new_block_launch(const KernelInfo *kernel, const WorkRange *range, const char *arguments,
                              const BlockHeader *literal)
{
    size_t size = (size_t)literal->size, alignment = (size_t)literal->alignment;
    Launch *launch = launch_new(kernel, range, arguments, size + alignment);
    if (!launch)
        return NULL;
    void *copy = (void *)round_up((uintptr_t)launch->arguments + kernel->arguments_size, alignment);
    memcpy(copy, literal, size);
    memcpy(launch->arguments, &(KernelWord){(uintptr_t)copy}, sizeof(KernelWord));
    launch->root = root_launch();
    return &launch->task;
}

static int try_to_enqueue(const Ordering *ordering, WorkRange range, const KernelInfo *kernel,
                          const BlockHeader *literal, unsigned size_count, const KernelWord *sizes)
{
    int error = check_ordering(ordering);
    if (error)
        return error;
    if (range_settle(&range, kernel) != RANGE_IS_VALID)
        return CLK_INVALID_NDRANGE;
    KernelWord arguments[size_count + 1];
    arguments[0] = 0;
    for (unsigned i = 0; i < size_count; i++)
        if ((arguments[i + 1] = sizes[i]) == 0)
            return CLK_INVALID_ARG_SIZE;
    if (local_memory_needed(kernel, (const char *)arguments) > LOCAL_MEMORY_SIZE)
        return CLK_OUT_OF_RESOURCES;
    return submit_child(ordering, new_block_launch(kernel, &range, (const char *)arguments, literal));
}

/* Only a program that was built with -g is told why. */
static int enqueue_result(int error)
{
    return error && !root_launch()->gives_detailed_errors ? CLK_ENQUEUE_FAILURE : error;
}

int enqueue_block_with_events_and_sizes(DeviceQueue *queue, int flags, const WorkRange *range, unsigned wait_count,
                                        Task *const *waited, Task **event, const KernelInfo *kernel,
                                        const BlockHeader *literal, unsigned size_count, const KernelWord *sizes)
{
    (void)flags;
    Ordering ordering = {queue, wait_count, waited, event};
    return enqueue_result(try_to_enqueue(&ordering, *range, kernel, literal, size_count, sizes));
}

int enqueue_block(DeviceQueue *queue, int flags, const WorkRange *range, const KernelInfo *kernel,
                  const BlockHeader *literal)
{
    return enqueue_block_with_events_and_sizes(queue, flags, range, 0, NULL, NULL, kernel, literal, 0, NULL);
}

int enqueue_block_with_events(DeviceQueue *queue, int flags, const WorkRange *range, unsigned wait_count,
                              Task *const *waited, Task **event, const KernelInfo *kernel, const BlockHeader *literal)
{
    return enqueue_block_with_events_and_sizes(queue, flags, range, wait_count, waited, event, kernel, literal, 0,
                                               NULL);
}

int enqueue_block_with_sizes(DeviceQueue *queue, int flags, const WorkRange *range, const KernelInfo *kernel,
                             const BlockHeader *literal, unsigned size_count, const KernelWord *sizes)
{
    return enqueue_block_with_events_and_sizes(queue, flags, range, 0, NULL, NULL, kernel, literal, size_count, sizes);
}

int enqueue_device_marker(DeviceQueue *queue, unsigned wait_count, Task *const *waited, Task **event)
{
    Ordering ordering = {queue, wait_count, waited, event};
    int error = wait_count > 0 ? check_ordering(&ordering) : CLK_INVALID_EVENT_WAIT_LIST;
    return enqueue_result(error ? error : submit_child(&ordering, task_new(sizeof(Task))));
}

unsigned largest_group_of_block(const KernelInfo *kernel, const BlockHeader *literal)
{
    (void)kernel, (void)literal;
    return LARGEST_GROUP;
}

unsigned preferred_multiple_of_block(const KernelInfo *kernel, const BlockHeader *literal)
{
    (void)kernel, (void)literal;
    return PREFERRED_GROUP_MULTIPLE;
}

/* 0 if the block cannot be enqueued with this range. */
static size_t items_in_group(WorkRange range, const KernelInfo *kernel)
{
    bool is_valid = range_settle(&range, kernel) == RANGE_IS_VALID;
    return is_valid ? range.local_size[0] * range.local_size[1] * range.local_size[2] : 0;
}

unsigned sub_group_count_of_block(const WorkRange *range, const KernelInfo *kernel, const BlockHeader *literal)
{
    (void)literal;
    return (unsigned)sub_group_count(items_in_group(*range, kernel));
}

unsigned largest_sub_group_of_block(const WorkRange *range, const KernelInfo *kernel, const BlockHeader *literal)
{
    (void)literal;
    return (unsigned)largest_sub_group(items_in_group(*range, kernel));
}

Task *device_event_new(void)
{
    Task *event = task_new(sizeof *event);
    if (!event)
        return NO_EVENT;
    task_await_user(event, true);
    return event;
}

void device_event_retain(Task *event)
{
    if (is_event(event))
        task_retain(event);
}

void device_event_release(Task *event)
{
    if (is_event(event))
        task_release(event);
}

void device_event_set_status(Task *event, int status)
{
    if (is_event(event) && status_is_final(status))
        task_finish_for_user(event, status);
}

typedef struct TimeCapture {
    Watcher watcher;
    void *destination;
} TimeCapture;

static void write_times(Watcher *watcher, Task *task)
{
    const uint64_t *times = task->times;
    uint64_t spans[] = {times[WHEN_ENDED] - times[WHEN_STARTED], times[WHEN_COMPLETED] - times[WHEN_STARTED]};
    memcpy(((TimeCapture *)watcher)->destination, spans, sizeof spans);
    free(watcher);
}

void device_event_capture_times(Task *event, void *times)
{
    memset(times, 0, 2 * sizeof(uint64_t)); /* so that a bad pointer is this kernel's fault */
    TimeCapture *capture = is_event(event) ? malloc(sizeof *capture) : NULL;
    if (!capture)
        return;
    *capture = (TimeCapture){{.status = TASK_COMPLETE, .notify = write_times}, times};
    task_watch(event, &capture->watcher);
}
