/* runtime/engine/launch.c: cuts a range into work-groups, runs them, and puts a fault into words. */
#include "runtime/engine/launch.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/engine/worker.h"

static KernelWord smaller_size(KernelWord a, KernelWord b)
{
    return a < b ? a : b;
}

/* Long rows vectorise well, but there must be groups enough to keep the threads busy. */
static void choose_local_size(WorkRange *range, const KernelInfo *kernel, KernelWord item_count)
{
    enum { FEWEST_GROUPS = 32, USUAL_GROUP = 256 };
    KernelWord room = round_up(smaller_size(item_count / FEWEST_GROUPS + 1, USUAL_GROUP), PREFERRED_GROUP_MULTIPLE);
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        KernelWord size = range->global_size[i] ? smaller_size(room, range->global_size[i]) : 1;
        while (range->global_size[i] % size != 0)
            size--;
        range->local_size[i] = kernel->required_size[i] ? kernel->required_size[i] : size;
        room /= size;
    }
}

static RangeFault check_groups(const WorkRange *range, const KernelInfo *kernel)
{
    KernelWord group_size = 1;
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        KernelWord size = range->local_size[i];
        if (size == 0)
            return RANGE_GROUP_IS_EMPTY;
        if (size > LARGEST_GROUP)
            return RANGE_GROUP_TOO_LONG;
        if (kernel->required_size[i] && size != kernel->required_size[i])
            return RANGE_GROUP_NOT_AS_REQUIRED;
        if (kernel->needs_uniform_groups && range->global_size[i] % size != 0)
            return RANGE_GROUPS_NOT_UNIFORM;
        group_size *= size;
    }
    return group_size > LARGEST_GROUP ? RANGE_GROUP_TOO_LARGE : RANGE_IS_VALID;
}

RangeFault range_settle(WorkRange *range, const KernelInfo *kernel)
{
    if (range->dimensions < 1 || range->dimensions > DIMENSIONS)
        return RANGE_BAD_DIMENSIONS;
    KernelWord item_count = 1;
    bool has_local_size = false;
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        if (i >= range->dimensions) {
            range->offset[i] = 0;
            range->global_size[i] = range->local_size[i] = 1;
        } else if (range->local_size[i]) {
            has_local_size = true;
        }
        if (range->offset[i] > KERNEL_WORD_MAX - range->global_size[i])
            return RANGE_OFFSET_OVERFLOWS;
        if (__builtin_mul_overflow(item_count, range->global_size[i], &item_count))
            return RANGE_TOO_MANY_ITEMS;
    }
    if (!has_local_size)
        choose_local_size(range, kernel, item_count);
    return check_groups(range, kernel);
}

/* Writes the offsets over the sizes in `placed`, unless that is NULL. */
static size_t place_local_arguments(const KernelInfo *kernel, const char *arguments, char *placed)
{
    size_t used = kernel->local_size;
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const ArgumentInfo *argument = &kernel->arguments[i];
        if (argument->space != IN_LOCAL)
            continue;
        size_t alignment = argument->alignment > LARGEST_ALIGNMENT ? argument->alignment : LARGEST_ALIGNMENT;
        KernelWord size, offset = round_up(used, alignment);
        memcpy(&size, arguments + argument->offset, sizeof size);
        if (placed)
            memcpy(placed + argument->offset, &offset, sizeof offset);
        if (size > SIZE_MAX / 2 || offset > SIZE_MAX / 2)
            return SIZE_MAX;
        used = offset + size;
        if (alignment > LOCAL_MEMORY_SIZE &&
            used < alignment) /* the memory itself is aligned to no more than its size */
            used = alignment;
    }
    return used;
}

size_t local_memory_needed(const KernelInfo *kernel, const char *arguments)
{
    return place_local_arguments(kernel, arguments, NULL);
}

void launch_set_fault(Launch *launch, char *text)
{
    char *none = NULL;
    if (!atomic_compare_exchange_strong(&launch->root->fault, &none, text))
        free(text);
}

static int report_fault(Launch *launch, const Worker *worker, const char *what)
{
    enum { LONGEST_MESSAGE = 1024 };
    const KernelWord *id = worker->values[GROUP_ID];
    char *message = malloc(LONGEST_MESSAGE);
    if (message)
        snprintf(message, LONGEST_MESSAGE, "kernel '%.200s' stopped in work-group (%zu, %zu, %zu): %s",
                 launch->kernel->name, (size_t)id[0], (size_t)id[1], (size_t)id[2], what);
    launch_set_fault(launch, message);
    return TASK_FAULTED;
}

static int describe_signal(const Worker *worker, char *text, size_t size)
{
    if (worker->signal == SIGFPE)
        return snprintf(text, size, "arithmetic exception");
    if (worker->signal != SIGSEGV && worker->signal != SIGBUS)
        return snprintf(text, size, "it came to a trap, or to code that it must not reach");
    if (worker_has_overflowed(worker))
        return snprintf(text, size, "its private variables and calls overflowed the stack");
    return snprintf(text, size, "invalid memory access at address 0x%zx", (size_t)worker->faulty_address);
}

static int report_signal(Launch *launch, const Worker *worker)
{
    char text[600];
    size_t length = (size_t)describe_signal(worker, text, sizeof text);
    const WorkItem *item = launch->kernel->find_work_item ? launch->kernel->find_work_item() : NULL;
    if (item && item->place)
        snprintf(text + length, sizeof text - length, ", in work-item (%zu, %zu, %zu) on %.400s", item->global_id[0],
                 item->global_id[1], item->global_id[2], item->place);
    return report_fault(launch, worker, text);
}

static int report_divergence(Launch *launch, const Worker *worker, int line)
{
    char text[100] = "only some of its work-items reached a barrier";
    if (line > 0)
        snprintf(text, sizeof text, "only some of its work-items reached the barrier on line %d", line);
    return report_fault(launch, worker, text);
}

static void enter_group(const WorkRange *range, GroupValues values, unsigned dimension, KernelWord id)
{
    KernelWord first = id * range->local_size[dimension];
    values[GROUP_ID][dimension] = id;
    values[GROUP_FIRST_GLOBAL_ID][dimension] = range->offset[dimension] + first;
    values[GROUP_LOCAL_SIZE][dimension] =
        smaller_size(range->local_size[dimension], range->global_size[dimension] - first);
}

void launch_describe_group(const Launch *launch, GroupValues values, KernelWord group)
{
    const WorkRange *range = &launch->range;
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        values[GROUP_ENQUEUED_LOCAL_SIZE][i] = range->local_size[i];
        values[GROUP_GLOBAL_SIZE][i] = range->global_size[i];
        values[GROUP_GLOBAL_OFFSET][i] = range->offset[i];
        values[GROUP_COUNT][i] = launch->group_counts[i];
        enter_group(range, values, i, group % launch->group_counts[i]);
        group /= launch->group_counts[i];
    }
    values[GROUP_LOCAL_SIZE][DIMENSIONS] = values[GROUP_ENQUEUED_LOCAL_SIZE][DIMENSIONS] = 1;
    values[GROUP_GLOBAL_SIZE][DIMENSIONS] = values[GROUP_COUNT][DIMENSIONS] = 1;
    values[GROUP_WORK_DIMENSIONS][0] = range->dimensions;
}

static void enter_next_group(const Launch *launch, GroupValues values)
{
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        KernelWord next = values[GROUP_ID][i] + 1;
        enter_group(&launch->range, values, i, next < launch->group_counts[i] ? next : 0);
        if (next < launch->group_counts[i])
            return;
    }
}

static int run_groups(Launch *launch, Worker *worker, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int line = launch->kernel->run(launch->arguments, worker->values, worker->local_memory, worker->item_memory);
        if (line != 0)
            return report_divergence(launch, worker, line);
        enter_next_group(launch, worker->values);
    }
    return TASK_COMPLETE;
}

static int run_catching_faults(Launch *launch, Worker *worker, size_t count)
{
    if (launch->kernel->find_work_item) /* it may be left from another launch */
        launch->kernel->find_work_item()->place = NULL;
    if (sigsetjmp(worker->escape, 0))
        return report_signal(launch, worker);
    worker->launch = launch;
    worker->catches_faults = true;
    return run_groups(launch, worker, count);
}

static int run_natively(Launch *launch, Worker *worker, size_t first, size_t count)
{
    const KernelWord *sizes = launch->range.local_size;
    launch_describe_group(launch, worker->values, first);
    worker->values[GROUP_SCRATCH][0] = (size_t)worker->scratch;
    size_t size;
    if (__builtin_mul_overflow(launch->kernel->item_size, sizes[0] * sizes[1] * sizes[2], &size) ||
        size > SIZE_MAX / 2 || !worker_reserve_item_memory(worker, size, launch->kernel->item_alignment))
        return report_fault(launch, worker, "there is not enough memory for its private variables");
    return run_catching_faults(launch, worker, count);
}

static int run_interpreted(Launch *launch, Worker *worker)
{
    worker->launch = launch;
    return ((const InterpretedKernel *)launch->kernel)->run(launch);
}

static int run_launch(Task *task, size_t first, size_t count)
{
    Launch *launch = (Launch *)task;
    Worker *worker = current_worker();
    int status = launch->kernel->run ? run_natively(launch, worker, first, count) : run_interpreted(launch, worker);
    worker->launch = NULL;
    worker->catches_faults = false;
    if (worker->has_printed)
        fflush(stdout);
    worker->has_printed = false;
    return status;
}

Launch *launch_new(const KernelInfo *kernel, const WorkRange *range, const char *arguments, size_t extra_size)
{
    Launch *launch = task_new(sizeof *launch + kernel->arguments_size + extra_size);
    if (!launch)
        return NULL;
    launch->kernel = kernel;
    launch->range = *range;
    launch->root = launch;
    launch->arguments = memcpy(launch + 1, arguments, kernel->arguments_size);
    if (kernel->run)
        place_local_arguments(kernel, arguments, launch->arguments);
    KernelWord group_count = 1;
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        KernelWord items = range->global_size[i];
        launch->group_counts[i] = items / range->local_size[i] + (items % range->local_size[i] != 0);
        group_count *= launch->group_counts[i];
    }
    if (group_count > 0) {
        launch->task.part_count = kernel->run ? group_count : 1;
        launch->task.run = run_launch;
    }
    return launch;
}

Launch *launch_with_regions(const KernelInfo *kernel, const WorkRange *range, const char *arguments,
                            const Region *regions, size_t count)
{
    Launch *launch = launch_new(kernel, range, arguments, (count + 1) * sizeof *regions);
    if (launch && count > 0) {
        void *room = (void *)round_up((uintptr_t)launch->arguments + kernel->arguments_size, _Alignof(Region));
        launch->regions = memcpy(room, regions, count * sizeof *regions);
        launch->region_count = count;
    }
    return launch;
}
