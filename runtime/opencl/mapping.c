/* runtime/opencl/mapping.c: OpenCL API, "Mapping Buffer Objects", "Mapping Image Objects" and "Accessing Mapped Regions
 * of a Memory Object". An object's bytes are the host's already, so a mapping is only a record. */
#include "runtime/opencl/image.h"

bool are_map_flags(cl_map_flags flags)
{
    return flags == CL_MAP_WRITE_INVALIDATE_REGION || !(flags & ~(cl_map_flags)(CL_MAP_READ | CL_MAP_WRITE));
}

/* Two boxes of one image may lie side by side, although the ranges of their addresses overlap. */
static bool are_in_conflict(const Mapping *a, const Mapping *b)
{
    for (int axis = 0; a->buffer == b->buffer && is_image(a->buffer) && axis < IMAGE_AXES; axis++)
        if (a->origin[axis] >= b->origin[axis] + b->region[axis] ||
            b->origin[axis] >= a->origin[axis] + a->region[axis])
            return false;
    return a->is_for_writing && b->is_for_writing && a->start < b->start + b->size && b->start < a->start + a->size;
}

static cl_int add_mapping(Mapping wanted)
{
    cl_mem whole = whole_buffer(wanted.buffer);
    object_lock(whole);
    const Mapping *rival = whole->mappings;
    while (rival && !are_in_conflict(rival, &wanted))
        rival = rival->next;
    Mapping *mapping = rival ? NULL : malloc(sizeof *mapping);
    if (mapping) {
        *mapping = wanted;
        mapping->next = whole->mappings;
        whole->mappings = mapping;
    }
    object_unlock(whole);
    return rival ? CL_INVALID_OPERATION : mapping ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

/* False if there is no such mapping. */
static bool forget_mapping(cl_mem buffer, const void *start, bool is_for_writing)
{
    cl_mem whole = whole_buffer(buffer);
    object_lock(whole);
    Mapping **link = &whole->mappings;
    while (*link && ((*link)->buffer != buffer || (*link)->start != start || (*link)->is_for_writing != is_for_writing))
        link = &(*link)->next;
    Mapping *mapping = *link;
    bool is_known = mapping;
    if (is_known)
        *link = mapping->next;
    object_unlock(whole);
    free(mapping);
    return is_known;
}

void forget_all_mappings(cl_mem memory)
{
    cl_mem whole = whole_buffer(memory);
    object_lock(whole);
    for (Mapping **link = &whole->mappings, *mapping; (mapping = *link);) {
        if (mapping->buffer == memory) {
            *link = mapping->next;
            free(mapping);
        } else {
            link = &mapping->next;
        }
    }
    object_unlock(whole);
}

cl_uint count_mappings(cl_mem memory)
{
    cl_mem whole = whole_buffer(memory);
    cl_uint count = 0;
    object_lock(whole);
    for (const Mapping *mapping = whole->mappings; mapping; mapping = mapping->next)
        count += mapping->buffer == memory;
    object_unlock(whole);
    return count;
}

/* The command and the range have been checked. */
static void *submit_mapping(const Command *command, cl_map_flags flags, Mapping mapping, cl_int *error_out)
{
    if (!are_map_flags(flags))
        return fail(CL_INVALID_VALUE, error_out);
    mapping.is_for_writing = flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION);
    if (!host_may(mapping.buffer, flags & CL_MAP_READ, mapping.is_for_writing))
        return fail(CL_INVALID_OPERATION, error_out);
    cl_int error = add_mapping(mapping);
    if (error)
        return fail(error, error_out);
    error = command_submit_empty(command, (Use){mapping.buffer, mapping.is_for_writing});
    if (!error)
        return succeed(mapping.start, error_out);
    forget_mapping(mapping.buffer, mapping.start, mapping.is_for_writing);
    return fail(error, error_out);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint wait_count, const cl_event *waited, cl_event *event, cl_int *error_out)
{
    Command command = {queue, CL_COMMAND_MAP_BUFFER, wait_count, waited, event, blocks};
    cl_int error = check_range(&command, buffer, offset, size);
    if (error || size == 0)
        return fail(error ? error : CL_INVALID_VALUE, error_out);
    return submit_mapping(&command, flags, (Mapping){buffer, buffer->bytes + offset, .size = size}, error_out);
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem memory, cl_bool blocks, cl_map_flags flags, const size_t *origin,
                        const size_t *region, size_t *row_pitch_out, size_t *slice_pitch_out, cl_uint wait_count,
                        const cl_event *waited, cl_event *event, cl_int *error_out)
{
    Command command = {queue, CL_COMMAND_MAP_IMAGE, wait_count, waited, event, blocks};
    cl_int error = check_image_box(&command, memory, origin, region);
    if (error)
        return fail(error, error_out);
    const Image *image = &memory->image;
    if (!row_pitch_out || (!slice_pitch_out && image_slice_pitch(image) > 0))
        return fail(CL_INVALID_VALUE, error_out);
    *row_pitch_out = memory->row_pitch;
    if (slice_pitch_out)
        *slice_pitch_out = image_slice_pitch(image);
    Mapping mapping = {memory, image->pixels + image_offset(image, origin), .size = image_span(image, region)};
    memcpy(mapping.origin, origin, sizeof mapping.origin);
    memcpy(mapping.region, region, sizeof mapping.region);
    return submit_mapping(&command, flags, mapping, error_out);
}

/* Two mappings may start at one address. The one for writing is ended first, since only it can block a later one. */
cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *address, cl_uint wait_count,
                               const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_UNMAP_MEM_OBJECT, wait_count, waited, event, false};
    cl_int error = is_image(buffer) ? check_image_box(&command, buffer, (size_t[IMAGE_AXES]){0}, (size_t[]){1, 1, 1})
                                    : check_range(&command, buffer, 0, 0);
    if (error || !(forget_mapping(buffer, address, true) || forget_mapping(buffer, address, false)))
        return error ? error : CL_INVALID_VALUE;
    return command_submit_empty(&command, (Use){.object = buffer});
}
