/* runtime/opencl/shared_memory.c: OpenCL API, "Shared Virtual Memory". Kernels can reach all of the host's memory at
 * any time, so mapping and migrating only take their place in the queue. */
#include "runtime/opencl/memory.h"

typedef struct SharedMemory SharedMemory;
struct SharedMemory {
    char *start;
    size_t size;
    SharedMemory *next;
};

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    const cl_svm_mem_flags fine = CL_MEM_SVM_FINE_GRAIN_BUFFER;
    const cl_svm_mem_flags allowed = KERNEL_ACCESS | fine | (flags & fine ? CL_MEM_SVM_ATOMICS : 0);
    if (!is_a(KIND_CONTEXT, context) || flags & ~allowed || has_several(flags, KERNEL_ACCESS) || size == 0 ||
        size > largest_allocation() || (alignment && !is_power_of_two(alignment)))
        return NULL;
    SharedMemory *memory = malloc(sizeof *memory);
    char *start = memory ? allocate_device_memory(size, alignment) : NULL;
    if (!start) {
        free(memory);
        return NULL;
    }
    object_lock(context);
    *memory = (SharedMemory){start, size, context->shared_memory};
    context->shared_memory = memory;
    object_unlock(context);
    return start;
}

/* The link to the allocation that holds `address`, or the null one at the end. The context is locked. */
static SharedMemory **find_allocation(cl_context context, const void *address)
{
    SharedMemory **link = &context->shared_memory;
    while (*link && (uintptr_t)address - (uintptr_t)(*link)->start >= (*link)->size)
        link = &(*link)->next;
    return link;
}

static void free_allocation(SharedMemory **link)
{
    SharedMemory *memory = *link;
    *link = memory->next;
    free(memory->start);
    free(memory);
}

void clSVMFree(cl_context context, void *address)
{
    if (!is_a(KIND_CONTEXT, context))
        return;
    object_lock(context);
    SharedMemory **link = find_allocation(context, address);
    if (*link && (*link)->start == address)
        free_allocation(link);
    object_unlock(context);
}

bool is_shared_memory(cl_context context, const void *address)
{
    object_lock(context);
    bool is_found = *find_allocation(context, address);
    object_unlock(context);
    return is_found;
}

Region *list_shared_memory(cl_context context, size_t *count)
{
    object_lock(context);
    size_t room = *count + 1;
    for (const SharedMemory *memory = context->shared_memory; memory; memory = memory->next)
        room++;
    Region *regions = calloc(room, sizeof *regions);
    for (const SharedMemory *memory = context->shared_memory; regions && memory; memory = memory->next)
        regions[(*count)++] = (Region){REGION_BUFFER, memory->start, .size = memory->size};
    object_unlock(context);
    return regions;
}

void free_all_shared_memory(cl_context context)
{
    while (context->shared_memory)
        free_allocation(&context->shared_memory);
}

typedef void FreeCallback(cl_command_queue queue, cl_uint count, void *addresses[], void *data);

typedef struct Freeing {
    Task task;
    cl_command_queue queue;
    FreeCallback *callback;
    void *data;
    cl_uint count;
    void *addresses[];
} Freeing;

static int run_freeing(Task *task, size_t first, size_t count)
{
    Freeing *freeing = (Freeing *)task;
    if (freeing->callback)
        freeing->callback(freeing->queue, freeing->count, freeing->addresses, freeing->data);
    for (cl_uint i = 0; !freeing->callback && i < freeing->count; i++)
        clSVMFree(freeing->queue->object.context, freeing->addresses[i]);
    (void)first, (void)count;
    return TASK_COMPLETE;
}

cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void *addresses[], FreeCallback *callback, void *data,
                        cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_SVM_FREE, wait_count, waited, event, false};
    cl_int error = command_check(&command);
    if (error || !count != !addresses)
        return error ? error : CL_INVALID_VALUE;
    Freeing *freeing = task_new(sizeof *freeing + count * sizeof *addresses);
    if (freeing) {
        freeing->task.run = run_freeing;
        freeing->queue = queue;
        freeing->callback = callback;
        freeing->data = data;
        for (; freeing->count < count; freeing->count++)
            freeing->addresses[freeing->count] = addresses[freeing->count];
    }
    return command_submit(&command, (Task *)freeing, NULL, 0);
}

static cl_int enqueue_if_valid(const Command *command, bool is_valid)
{
    cl_int error = command_check(command);
    if (error || !is_valid)
        return error ? error : CL_INVALID_VALUE;
    return command_submit_empty(command, (Use){.object = command->queue->object.context});
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocks, void *to, const void *from, size_t size,
                          cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_SVM_MEMCPY, wait_count, waited, event, blocks};
    return enqueue_plain_copy(&command, to, from, size);
}

cl_int clEnqueueSVMMemFill(cl_command_queue queue, void *start, const void *pattern, size_t pattern_size, size_t size,
                           cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_SVM_MEMFILL, wait_count, waited, event, false};
    cl_int error = command_check(&command);
    if (error || !start)
        return error ? error : CL_INVALID_VALUE;
    return enqueue_fill(&command, start, size, pattern, pattern_size, NULL);
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocks, cl_map_flags flags, void *start, size_t size,
                       cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_SVM_MAP, wait_count, waited, event, blocks};
    return enqueue_if_valid(&command, start && size > 0 && are_map_flags(flags));
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void *start, cl_uint wait_count, const cl_event *waited,
                         cl_event *event)
{
    return enqueue_if_valid(&(Command){queue, CL_COMMAND_SVM_UNMAP, wait_count, waited, event, false}, start);
}

bool fits_its_allocation(cl_context context, const char *start, size_t size)
{
    object_lock(context);
    const SharedMemory *memory = *find_allocation(context, start);
    bool fits = !memory || size <= memory->size - (size_t)(start - memory->start);
    object_unlock(context);
    return fits;
}

/* A size of 0 means all of the allocation. */
static bool can_migrate(cl_context context, const void *start, size_t size)
{
    return start && (size == 0 || (is_shared_memory(context, start) && fits_its_allocation(context, start, size)));
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint count, const void **addresses, const size_t *sizes,
                              cl_mem_migration_flags flags, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    bool is_valid = is_host_queue(queue) && count > 0 && addresses && are_migration_flags(flags);
    for (cl_uint i = 0; is_valid && i < count; i++)
        is_valid = can_migrate(queue->object.context, addresses[i], sizes ? sizes[i] : 0);
    return enqueue_if_valid(&(Command){queue, CL_COMMAND_SVM_MIGRATE_MEM, wait_count, waited, event, false}, is_valid);
}
