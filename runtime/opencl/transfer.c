/* runtime/opencl/transfer.c: OpenCL API, "Reading, Writing and Copying Buffer Objects", and filling and
 * migrating them. Every copy is of a box, of which a plain range is the flattest. */
#include "runtime/opencl/transfer.h"

#include "runtime/engine/worker.h"

#define IN_BUFFER(memory, ...) ((Side){.is_object = true, .object = (memory), .origin = __VA_ARGS__})
#define IN_HOST(pointer, ...) ((Side){.host = (pointer), .origin = __VA_ARGS__})
#define AT(offset) ((const size_t[DIMENSIONS]){offset})
#define OF_SIZE(size) ((const size_t[DIMENSIONS]){size, 1, 1})

typedef struct Copy {
    Task task;
    Side to, from;
    size_t region[DIMENSIONS];
} Copy;

static int run_copy(Task *task, size_t first, size_t count)
{
    const Copy *copy = (Copy *)task;
    for (size_t row = first; row < first + count; row++)
        memmove(row_of(&copy->to, copy->region, row), row_of(&copy->from, copy->region, row), copy->region[0]);
    return TASK_COMPLETE;
}

/* False if it overflows. */
static bool offset_of(const Side *side, size_t x, size_t y, size_t z, size_t *offset)
{
    UInt128 rows = (UInt128)y * side->row_pitch, slices = (UInt128)z * side->slice_pitch;
    *offset = (size_t)(x + rows + slices);
    return rows <= SIZE_MAX && slices <= SIZE_MAX && x + rows + slices <= SIZE_MAX;
}

bool place_side(Side *side, const size_t *region)
{
    size_t offset, size = side->is_object ? side->object->size : SIZE_MAX;
    if (!offset_of(side, side->origin[0], side->origin[1], side->origin[2], &offset) ||
        !offset_of(side, region[0], region[1] - 1, region[2] - 1, &side->span) || offset > size ||
        side->span > size - offset)
        return false;
    side->start = (side->is_object ? side->object->bytes : (char *)side->host) + offset;
    return true;
}

static cl_int settle_side(cl_command_queue queue, Side *side, const size_t *region)
{
    cl_int error = side->is_object ? check_buffer(queue, side->object) : side->host ? CL_SUCCESS : CL_INVALID_VALUE;
    if (error)
        return error;
    if (!side->origin || !region)
        return CL_INVALID_VALUE;
    side->row_pitch = side->row_pitch ? side->row_pitch : MAX(region[0], (size_t)1);
    size_t tightest;
    if (side->row_pitch < region[0] || !offset_of(side, 0, region[1], 0, &tightest))
        return CL_INVALID_VALUE;
    side->slice_pitch = side->slice_pitch ? side->slice_pitch : tightest;
    bool is_valid = side->slice_pitch >= tightest && side->slice_pitch % side->row_pitch == 0;
    return is_valid && place_side(side, region) ? CL_SUCCESS : CL_INVALID_VALUE;
}

/* The rows of each side are in the order of their addresses, so they are compared as in a merge. */
static bool overlap(const Side *a, const Side *b, const size_t *region)
{
    if ((uintptr_t)a->start >= (uintptr_t)b->start + b->span || (uintptr_t)b->start >= (uintptr_t)a->start + a->span)
        return false;
    for (size_t i = 0, j = 0, count = region[1] * region[2]; i < count && j < count;) {
        const char *row = row_of(a, region, i), *other = row_of(b, region, j);
        if (row + region[0] <= other)
            i++;
        else if (other + region[0] <= row)
            j++;
        else
            return true;
    }
    return false;
}

static cl_int check_sides(const Side *to, const Side *from, const size_t *region)
{
    if (to->is_object != from->is_object)
        return host_may(to->is_object ? to->object : from->object, from->is_object, to->is_object)
                   ? CL_SUCCESS
                   : CL_INVALID_OPERATION;
    if (to->object == from->object && to->is_object &&
        (to->row_pitch != from->row_pitch || to->slice_pitch != from->slice_pitch))
        return CL_INVALID_VALUE;
    return overlap(to, from, region) ? CL_MEM_COPY_OVERLAP : CL_SUCCESS;
}

/* A plain range may be empty, but a box may not. */
static bool is_empty_box(cl_command_type type, const size_t *region)
{
    bool is_box = type == CL_COMMAND_READ_BUFFER_RECT || type == CL_COMMAND_WRITE_BUFFER_RECT ||
                  type == CL_COMMAND_COPY_BUFFER_RECT;
    return is_box && region && !(region[0] && region[1] && region[2]);
}

cl_int submit_copy(const Command *command, Side to, Side from, const size_t *region)
{
    cl_int error = check_sides(&to, &from, region);
    if (error)
        return error;
    Copy *copy = task_new(sizeof *copy);
    if (copy) {
        copy->to = to;
        copy->from = from;
        memcpy(copy->region, region, sizeof copy->region);
        copy->task.part_count = region[1] * region[2];
        copy->task.run = run_copy;
    }
    cl_context shared_memory = to.is_object || from.is_object ? NULL : command->queue->object.context;
    return command_submit(command, (Task *)copy,
                          (Use[]){{to.object, true}, {from.object, false}, {shared_memory, true}}, 3);
}

static cl_int enqueue_copy(const Command *command, Side to, Side from, const size_t *region)
{
    cl_int error = command_check(command);
    if (!error && is_empty_box(command->type, region))
        error = CL_INVALID_VALUE;
    if (!error)
        error = settle_side(command->queue, from.is_object ? &from : &to, region);
    if (!error)
        error = settle_side(command->queue, from.is_object ? &to : &from, region);
    return error ? error : submit_copy(command, to, from, region);
}

cl_int enqueue_plain_copy(const Command *command, void *to, const void *from, size_t size)
{
    return enqueue_copy(command, IN_HOST(to, AT(0)), IN_HOST(from, AT(0)), OF_SIZE(size));
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void *host, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_READ_BUFFER, wait_count, waited, event, blocks};
    return enqueue_copy(&command, IN_HOST(host, AT(0)), IN_BUFFER(buffer, AT(offset)), OF_SIZE(size));
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                            const void *host, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_WRITE_BUFFER, wait_count, waited, event, blocks};
    return enqueue_copy(&command, IN_BUFFER(buffer, AT(offset)), IN_HOST(host, AT(0)), OF_SIZE(size));
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t size, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_COPY_BUFFER, wait_count, waited, event, false};
    return enqueue_copy(&command, IN_BUFFER(to, AT(to_offset)), IN_BUFFER(from, AT(from_offset)), OF_SIZE(size));
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *origin,
                               const size_t *host_origin, const size_t *region, size_t row_pitch, size_t slice_pitch,
                               size_t host_row_pitch, size_t host_slice_pitch, void *host, cl_uint wait_count,
                               const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_READ_BUFFER_RECT, wait_count, waited, event, blocks};
    return enqueue_copy(&command, IN_HOST(host, host_origin, host_row_pitch, host_slice_pitch),
                        IN_BUFFER(buffer, origin, row_pitch, slice_pitch), region);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *origin,
                                const size_t *host_origin, const size_t *region, size_t row_pitch, size_t slice_pitch,
                                size_t host_row_pitch, size_t host_slice_pitch, const void *host, cl_uint wait_count,
                                const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_WRITE_BUFFER_RECT, wait_count, waited, event, blocks};
    return enqueue_copy(&command, IN_BUFFER(buffer, origin, row_pitch, slice_pitch),
                        IN_HOST(host, host_origin, host_row_pitch, host_slice_pitch), region);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                               const size_t *to_origin, const size_t *region, size_t from_row_pitch,
                               size_t from_slice_pitch, size_t to_row_pitch, size_t to_slice_pitch, cl_uint wait_count,
                               const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_COPY_BUFFER_RECT, wait_count, waited, event, false};
    return enqueue_copy(&command, IN_BUFFER(to, to_origin, to_row_pitch, to_slice_pitch),
                        IN_BUFFER(from, from_origin, from_row_pitch, from_slice_pitch), region);
}

enum { FILL_STEP = 4096 };

typedef struct Fill {
    Task task;
    char *start;
    size_t size;
    char pattern[FILL_STEP]; /* repeated */
} Fill;

static int run_fill(Task *task, size_t first, size_t count)
{
    const Fill *fill = (Fill *)task;
    for (size_t at = first * FILL_STEP; at < (first + count) * FILL_STEP; at += FILL_STEP)
        memcpy(fill->start + at, fill->pattern, MIN(FILL_STEP, fill->size - at));
    return TASK_COMPLETE;
}

cl_int enqueue_fill(const Command *command, char *start, size_t size, const void *pattern, size_t pattern_size,
                    cl_mem buffer)
{
    uintptr_t offset = (uintptr_t)start - (buffer ? (uintptr_t)buffer->bytes : 0);
    if (!pattern || !is_power_of_two(pattern_size) || pattern_size > LARGEST_ALIGNMENT ||
        (offset | size) % pattern_size)
        return CL_INVALID_VALUE;
    Fill *fill = task_new(sizeof *fill);
    if (fill && size > 0) {
        fill->start = start;
        fill->size = size;
        for (size_t at = 0; at < MIN(size, FILL_STEP); at += pattern_size)
            memcpy(fill->pattern + at, pattern, pattern_size);
        fill->task.part_count = div_round_up(size, FILL_STEP);
        fill->task.run = run_fill;
    }
    return command_submit(command, (Task *)fill, &(Use){buffer ? (void *)buffer : command->queue->object.context, true},
                          1);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_FILL_BUFFER, wait_count, waited, event, false};
    cl_int error = check_range(&command, buffer, offset, size);
    return error ? error : enqueue_fill(&command, buffer->bytes + offset, size, pattern, pattern_size, buffer);
}

bool are_migration_flags(cl_mem_migration_flags flags)
{
    return !(flags & ~(cl_bitfield)(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED));
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                  cl_mem_migration_flags flags, cl_uint wait_count, const cl_event *waited,
                                  cl_event *event)
{
    Command command = {queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, wait_count, waited, event, false};
    cl_int error = command_check(&command);
    if (error || count == 0 || !objects || !are_migration_flags(flags))
        return error ? error : CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++) {
        if (!is_a(KIND_MEMORY, objects[i]))
            return CL_INVALID_MEM_OBJECT;
        if (objects[i]->object.context != queue->object.context)
            return CL_INVALID_CONTEXT;
    }
    return command_submit_empty(&command, (Use){0});
}
