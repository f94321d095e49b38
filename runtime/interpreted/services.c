/* runtime/interpreted/services.c: the services of runtime/engine/services.def, for a kernel that is interpreted. Such a
 * kernel is not trusted. Each pointer that it passes is checked and turned into the host's, and a pipe, a queue or an
 * event must be one that it has been given. */
#include "runtime/engine/device_queue.h"
#include "runtime/engine/print.h"
#include "runtime/interpreted/internal.h"
#include "support/hash.h"
#include "support/text.h"

enum { MOST_LOCAL_ARGUMENTS = 256, FAILURE = -1, ENQUEUE_FAILURE = -101 };

static InterpretedProgram *program_of(const VmCall *call)
{
    return call->host;
}

static void give(const VmCall *call, uint64_t result)
{
    call->result->bits = result;
}

static void pointer_if_in(const VmCall *call, unsigned space)
{
    if (vm_space_of(call->vm, call->arguments[0]) == space)
        *call->result = call->arguments[0];
}

static void to_global(VmCall *call)
{
    pointer_if_in(call, IR_GLOBAL);
}

static void to_local(VmCall *call)
{
    pointer_if_in(call, IR_LOCAL);
}

static void to_private(VmCall *call)
{
    pointer_if_in(call, IR_PRIVATE);
}

/* printf. */

static const char *guest_string(void *vm, KernelWord pointer)
{
    return vm_string_at(vm, (VmCell){pointer, 0});
}

/* Only the format says which bytes are lanes: the ABI may pass a vector of three, with its padding, as one number. */
static void check_printed_lane(void *vm, const PrintedValue *value, size_t offset, size_t size)
{
    const uint8_t *unset = (const uint8_t *)value->bytes + value->size;
    for (size_t i = offset; i < offset + size; i++)
        if (unset[i])
            vm_fault(vm, VM_UNINITIALIZED, "prints a value that was never set");
}

/* The value's bytes are followed by as many that have its unset bits. The ABI passes a long vector by its address. */
static PrintedValue printed_value(const VmCall *call, uint32_t index, const VmCell *cells)
{
    Arena *arena = &program_of(call)->launch_arena;
    const IrAttribute *by_value = ir_find_attribute(
        ir_parameter_attributes(ir_call_of(call->instruction)->attributes, index), IR_ATTRIBUTE_BYVAL);
    IrType *type = by_value && by_value->type ? by_value->type : call->instruction->operands[1 + index]->type;
    uint32_t count = vm_cell_count(call->vm, type);
    uint64_t size = count > 0 ? ir_size_of(program_of(call)->module, type) : 0;
    char *written = arena_zeroed(arena, 2 * size + 1);
    if (by_value && by_value->type) {
        const void *bytes = vm_bytes_to_read(call->vm, *cells, size);
        if (bytes)
            memset((char *)memcpy(written, bytes, size) + size, vm_has_unset_number(call->vm, *cells, size), size);
        return (PrintedValue){written, bytes ? size : 0};
    }
    VmCell *unset = ARENA_ARRAY(arena, VmCell, count + 1);
    for (uint32_t i = 0; i < count; i++)
        unset[i].bits = cells[i].unset;
    vm_write_value(call->vm, type, cells, written);
    vm_write_value(call->vm, type, unset, written + size);
    return (PrintedValue){written, size};
}

static void print(VmCall *call)
{
    Arena *arena = &program_of(call)->launch_arena;
    ArenaMark mark = arena_mark(arena);
    uint32_t count = ir_call_of(call->instruction)->argument_count;
    PrintedValue *values = ARENA_ARRAY(arena, PrintedValue, count);
    const VmCell *cells = call->arguments;
    for (uint32_t i = 0; i < count; cells += vm_cell_count(call->vm, call->instruction->operands[1 + i++]->type))
        values[i] = printed_value(call, i, cells);
    const char *format = vm_string_at(call->vm, call->arguments[0]);
    give(call, (uint64_t)(format ? print_with_hooks(format, count - 1, values + 1,
                                                    (PrintHooks){guest_string, check_printed_lane, call->vm})
                                 : FAILURE));
    arena_rewind(arena, mark);
}

/* Pipes. */

static bool is_given(const VmCall *call, RegionKind kind, uint64_t handle)
{
    const Launch *root = program_of(call)->launch->root;
    for (size_t i = 0; i < root->region_count; i++)
        if (root->regions[i].kind == kind && (uintptr_t)root->regions[i].start == handle)
            return true;
    return kind == REGION_QUEUE && (handle == 0 || handle == (uintptr_t)root->default_queue);
}

/* The first argument; NULL after a fault. */
static Pipe *pipe_of(const VmCall *call)
{
    if (is_given(call, REGION_PIPE, call->arguments[0].bits))
        return (Pipe *)(uintptr_t)call->arguments[0].bits;
    vm_fault(call->vm, VM_ALWAYS, "uses something as a pipe that is none");
    return NULL;
}

static void read_packet(VmCall *call)
{
    Pipe *pipe = pipe_of(call);
    uint32_t size = (uint32_t)call->arguments[2].bits;
    void *packet = pipe && pipe_packet_count(pipe) > 0 ? vm_bytes_to_write(call->vm, call->arguments[1], size) : NULL;
    give(call, (uint64_t)(packet ? pipe_read(pipe, packet, size) : FAILURE));
}

static const void *packet_to_send(const VmCall *call, VmCell packet, uint32_t size)
{
    if (vm_has_unset_number(call->vm, packet, size))
        vm_fault(call->vm, VM_UNINITIALIZED, "writes a value that was never set to a pipe");
    return vm_bytes_to_read(call->vm, packet, size);
}

static void write_packet(VmCall *call)
{
    Pipe *pipe = pipe_of(call);
    uint32_t size = (uint32_t)call->arguments[2].bits;
    const void *packet = pipe ? packet_to_send(call, call->arguments[1], size) : NULL;
    give(call, (uint64_t)(packet ? pipe_write(pipe, packet, size) : FAILURE));
}

static uint64_t reservation_key(const Pipe *pipe, Reservation id, bool is_for_writing)
{
    return hash_mix(hash_mix(map_key(pipe), id), is_for_writing) | 1;
}

static void reserve(VmCall *call, bool is_for_writing)
{
    InterpretedProgram *program = program_of(call);
    Pipe *pipe = pipe_of(call);
    Reservation id =
        pipe ? (is_for_writing ? pipe_reserve_write : pipe_reserve_read)(pipe, (uint32_t)call->arguments[1].bits)
             : NO_RESERVATION;
    give(call, id);
    if (id == NO_RESERVATION)
        return;
    void **slot =
        map_slot(&program->launch_arena, &program->reservations_by_id, reservation_key(pipe, id, is_for_writing));
    if (!*slot)
        VEC_PUSH(&program->launch_arena, program->reservations,
                 *slot = ARENA_NEW(&program->launch_arena, OpenReservation));
    *(OpenReservation *)*slot = (OpenReservation){pipe, id, is_for_writing, true, vm_current_loc(call->vm)};
}

static void reserve_for_reading(VmCall *call)
{
    reserve(call, false);
}

static void reserve_for_writing(VmCall *call)
{
    reserve(call, true);
}

/* The second argument; NULL after a fault. */
static OpenReservation *reservation_of(const VmCall *call, bool is_for_writing)
{
    const Pipe *pipe = pipe_of(call);
    OpenReservation *open =
        map_get(&program_of(call)->reservations_by_id, reservation_key(pipe, call->arguments[1].bits, is_for_writing));
    if (open && open->is_open && open->pipe == pipe)
        return open;
    vm_fault(call->vm, VM_BARRIERS, "uses a reservation that %s",
             call->arguments[1].bits == NO_RESERVATION ? "was refused; test it with is_valid_reserve_id()"
             : open                                    ? "has been committed already"
                                                       : "was not made for this end of this pipe");
    return NULL;
}

static void use_reserved_packet(VmCall *call, bool writes)
{
    const OpenReservation *open = reservation_of(call, writes);
    uint32_t index = (uint32_t)call->arguments[2].bits, size = (uint32_t)call->arguments[4].bits;
    const void *from = open && writes ? packet_to_send(call, call->arguments[3], size) : NULL;
    void *to = open && !writes ? vm_bytes_to_write(call->vm, call->arguments[3], size) : NULL;
    int result = from ? pipe_write_reserved(open->pipe, open->id, index, from, size)
                 : to ? pipe_read_reserved(open->pipe, open->id, index, to, size)
                      : FAILURE;
    if (result != 0 && (from || to))
        vm_fault(call->vm, VM_BARRIERS, "%s packet %u, which its reservation does not have",
                 writes ? "writes" : "reads", index);
    give(call, (uint64_t)result);
}

static void read_reserved_packet(VmCall *call)
{
    use_reserved_packet(call, false);
}

static void write_reserved_packet(VmCall *call)
{
    use_reserved_packet(call, true);
}

static void commit(VmCall *call, bool is_for_writing)
{
    OpenReservation *open = reservation_of(call, is_for_writing);
    if (open) {
        (is_for_writing ? pipe_commit_write : pipe_commit_read)(open->pipe, open->id);
        open->is_open = false;
    }
}

static void commit_reading(VmCall *call)
{
    commit(call, false);
}

static void commit_writing(VmCall *call)
{
    commit(call, true);
}

void close_reservations(InterpretedProgram *program)
{
    VEC_FOR_EACH (open, program->reservations)
        if ((*open)->is_open)
            vm_late_fault(program->vm, VM_BARRIERS, (*open)->loc,
                          "the kernel ends without committing a reservation that it makes here");
    program->reservations = (OpenReservations){0};
    program->reservations_by_id = (Map){0};
}

static void count_packets(VmCall *call)
{
    Pipe *pipe = pipe_of(call);
    give(call, pipe ? pipe_packet_count(pipe) : 0);
}

static void most_packets(VmCall *call)
{
    const Pipe *pipe = pipe_of(call);
    give(call, pipe ? pipe_capacity(pipe) : 0);
}

/* Events. */

static bool is_no_event(uint64_t handle)
{
    return handle == 0 || handle == UINT64_MAX;
}

static uint64_t *references_to(InterpretedProgram *program, uint64_t handle)
{
    void **slot = map_slot(program->module->arena, &program->event_references, handle);
    return *slot ? *slot : (*slot = ARENA_NEW(program->module->arena, uint64_t));
}

/* NULL if it is no event, which the engine then refuses. */
static Task *event_of(const VmCall *call, uint64_t handle)
{
    const uint64_t *count = is_no_event(handle) ? NULL : map_get(&program_of(call)->event_references, handle);
    if (count && *count > 0)
        return (Task *)(uintptr_t)handle;
    if (!is_no_event(handle))
        vm_fault(call->vm, VM_BARRIERS, "uses an event that %s", count ? "has been released" : "was never made");
    return NULL;
}

static void create_user_event(VmCall *call)
{
    uintptr_t event = (uintptr_t)device_event_new();
    give(call, event == UINTPTR_MAX ? UINT64_MAX : event);
    if (!is_no_event(call->result->bits))
        ++*references_to(program_of(call), call->result->bits);
}

static void retain_event(VmCall *call)
{
    Task *event = event_of(call, call->arguments[0].bits);
    if (event)
        ++*references_to(program_of(call), call->arguments[0].bits);
    device_event_retain(event);
}

static void release_event(VmCall *call)
{
    Task *event = event_of(call, call->arguments[0].bits);
    if (event)
        --*references_to(program_of(call), call->arguments[0].bits);
    device_event_release(event);
}

static void set_event_status(VmCall *call)
{
    device_event_set_status(event_of(call, call->arguments[0].bits), (int)call->arguments[1].bits);
}

/* The engine writes the times later, so their place must outlast this launch. */
static void capture_event_times(VmCall *call)
{
    void *times = vm_bytes_to_write(call->vm, call->arguments[1], 2 * sizeof(uint64_t));
    if (times && vm_space_of(call->vm, call->arguments[1]) == IR_GLOBAL)
        device_event_capture_times(event_of(call, call->arguments[0].bits), times);
}

/* Enqueuing. */

typedef struct Ordering {
    DeviceQueue *queue;
    unsigned wait_count;
    Task **waited, *event;
    VmCell place_of_event;
} Ordering;

/* `events` are the three arguments for them, or NULL. False after a fault. */
static bool read_ordering(const VmCall *call, const VmCell *events, Ordering *ordering)
{
    *ordering = (Ordering){(DeviceQueue *)(uintptr_t)call->arguments[0].bits, events ? (unsigned)events[0].bits : 0,
                           .place_of_event = events ? events[2] : (VmCell){0}};
    if (!is_given(call, REGION_QUEUE, call->arguments[0].bits)) {
        vm_fault(call->vm, VM_ALWAYS, "uses something as a queue that is none");
        return false;
    }
    if (!events || !events[1].bits)
        return true;
    const char *handles = vm_bytes_to_read(call->vm, events[1], (uint64_t)ordering->wait_count * sizeof(uint64_t));
    ordering->waited = handles ? ARENA_ARRAY(&program_of(call)->launch_arena, Task *, ordering->wait_count + 1) : NULL;
    for (uint64_t i = 0, handle; handles && i < ordering->wait_count; i++)
        ordering->waited[i] = event_of(call, *(uint64_t *)memcpy(&handle, handles + i * sizeof handle, sizeof handle));
    return handles;
}

static Task **event_wanted(Ordering *ordering)
{
    return ordering->place_of_event.bits ? &ordering->event : NULL;
}

static void give_event(const VmCall *call, const Ordering *ordering, int result)
{
    void *place = ordering->event ? vm_bytes_to_write(call->vm, ordering->place_of_event, sizeof(uint64_t)) : NULL;
    if (place) {
        memcpy(place, &(uint64_t){(uintptr_t)ordering->event}, sizeof(uint64_t));
        ++*references_to(program_of(call), (uintptr_t)ordering->event);
    } else {
        device_event_release(ordering->event);
    }
    give(call, (uint64_t)result);
}

/* The engine trusts the literal's own size and alignment, and that the block takes it and then only `local` pointers.
 */
static bool is_sound_block(const KernelInfo *kernel, const BlockHeader *header, uint64_t size_count)
{
    for (size_t i = 0; i < kernel->argument_count; i++)
        if (kernel->arguments[i].size != sizeof(KernelWord) || (kernel->arguments[i].space == IN_LOCAL) != (i > 0))
            return false;
    return kernel->argument_count == size_count + 1 && size_count <= MOST_LOCAL_ARGUMENTS &&
           header->size >= (int)sizeof *header && header->alignment > 0 && header->alignment <= UINT16_MAX;
}

/* The arguments are the queue, the flags and the range; any for events; the block's kernel and literal; any sizes. */
static void enqueue(VmCall *call, bool has_events, bool has_sizes)
{
    Vm *vm = call->vm;
    const VmCell *block = call->arguments + (has_events ? 6 : 3);
    IrFunction *function = vm_function_at(vm, block[0]);
    const KernelInfo *kernel =
        function && function->first_block ? interpreted_kernel_of(program_of(call), function, true) : NULL;
    const void *range_bytes = vm_bytes_to_read(vm, call->arguments[2], sizeof(WorkRange)),
               *start = vm_bytes_to_read(vm, block[1], sizeof(BlockHeader));
    uint64_t size_count = has_sizes ? block[2].bits : 0;
    WorkRange range;
    BlockHeader header;
    Ordering ordering;
    give(call, (uint64_t)ENQUEUE_FAILURE);
    if (!range_bytes || !start || !read_ordering(call, has_events ? call->arguments + 3 : NULL, &ordering))
        return;
    if (!kernel || !is_sound_block(kernel, memcpy(&header, start, sizeof header), size_count)) {
        vm_fault(vm, VM_ALWAYS, "enqueues something that is no block");
        return;
    }
    KernelWord sizes[MOST_LOCAL_ARGUMENTS];
    const void *size_bytes = size_count > 0 ? vm_bytes_to_read(vm, block[3], size_count * sizeof *sizes) : "";
    const BlockHeader *literal = vm_export_struct(vm, block[1], (uint64_t)header.size);
    if (literal && size_bytes)
        give_event(call, &ordering,
                   enqueue_block_with_events_and_sizes(
                       ordering.queue, (int)call->arguments[1].bits, memcpy(&range, range_bytes, sizeof range),
                       ordering.wait_count, ordering.waited, event_wanted(&ordering), kernel, literal,
                       (unsigned)size_count, memcpy(sizes, size_bytes, size_count * sizeof *sizes)));
}

static void enqueue_plainly(VmCall *call)
{
    enqueue(call, false, false);
}

static void enqueue_with_events(VmCall *call)
{
    enqueue(call, true, false);
}

static void enqueue_with_sizes(VmCall *call)
{
    enqueue(call, false, true);
}

static void enqueue_with_both(VmCall *call)
{
    enqueue(call, true, true);
}

static void enqueue_marker(VmCall *call)
{
    Ordering ordering;
    give(call, (uint64_t)ENQUEUE_FAILURE);
    if (read_ordering(call, call->arguments + 1, &ordering))
        give_event(
            call, &ordering,
            enqueue_device_marker(ordering.queue, ordering.wait_count, ordering.waited, event_wanted(&ordering)));
}

static void give_default_queue(VmCall *call)
{
    give(call, (uintptr_t)default_device_queue());
}

static void give_largest_group(VmCall *call)
{
    give(call, largest_group_of_block(NULL, NULL));
}

static void give_preferred_multiple(VmCall *call)
{
    give(call, preferred_multiple_of_block(NULL, NULL));
}

typedef unsigned RangeQuery(const WorkRange *range, const KernelInfo *kernel, const BlockHeader *literal);

static void answer_for_range(VmCall *call, RangeQuery *query)
{
    IrFunction *block = vm_function_at(call->vm, call->arguments[1]);
    const void *bytes = vm_bytes_to_read(call->vm, call->arguments[0], sizeof(WorkRange));
    WorkRange range;
    if (!block || !block->first_block)
        vm_fault(call->vm, VM_ALWAYS, "asks about something that is no block");
    else if (bytes)
        give(call,
             query(memcpy(&range, bytes, sizeof range), interpreted_kernel_of(program_of(call), block, true), NULL));
}

static void give_sub_group_count(VmCall *call)
{
    answer_for_range(call, sub_group_count_of_block);
}

static void give_largest_sub_group(VmCall *call)
{
    answer_for_range(call, largest_sub_group_of_block);
}

/* A constructor runs before any launch, and has none of these. */
VmService find_interpreted_service(void *program, const char *name)
{
    static const struct {
        const char *name;
        VmService service;
    } services[] = {
        {"__to_global", {to_global, 1}},
        {"__to_local", {to_local, 1}},
        {"__to_private", {to_private, 1}},
        {"printf", {print, 1}},
        {"__read_pipe_2", {read_packet, 3}},
        {"__write_pipe_2", {write_packet, 3}},
        {"__read_pipe_4", {read_reserved_packet, 5}},
        {"__write_pipe_4", {write_reserved_packet, 5}},
        {"__reserve_read_pipe", {reserve_for_reading, 2}},
        {"__reserve_write_pipe", {reserve_for_writing, 2}},
        {"__commit_read_pipe", {commit_reading, 2}},
        {"__commit_write_pipe", {commit_writing, 2}},
        {"__get_pipe_num_packets_ro", {count_packets, 1}},
        {"__get_pipe_num_packets_wo", {count_packets, 1}},
        {"__get_pipe_max_packets_ro", {most_packets, 1}},
        {"__get_pipe_max_packets_wo", {most_packets, 1}},
        {"__get_default_queue", {give_default_queue, 0}},
        {"__enqueue_marker", {enqueue_marker, 4}},
        {"__enqueue_kernel_basic", {enqueue_plainly, 5}},
        {"__enqueue_kernel_basic_events", {enqueue_with_events, 8}},
        {"__enqueue_kernel_varargs", {enqueue_with_sizes, 7}},
        {"__enqueue_kernel_events_varargs", {enqueue_with_both, 10}},
        {"__get_kernel_work_group_size_impl", {give_largest_group, 0}},
        {"__get_kernel_preferred_work_group_size_multiple_impl", {give_preferred_multiple, 0}},
        {"__get_kernel_sub_group_count_for_ndrange_impl", {give_sub_group_count, 2}},
        {"__get_kernel_max_sub_group_size_for_ndrange_impl", {give_largest_sub_group, 2}},
        {"__outside_image", {report_outside_image, 5}},
        {"__wrong_image_function", {report_wrong_image_function, 3}},
        {"__create_user_event", {create_user_event, 0}},
        {"__retain_event", {retain_event, 1}},
        {"__release_event", {release_event, 1}},
        {"__set_user_event_status", {set_event_status, 2}},
        {"__capture_event_times", {capture_event_times, 2}},
    };
    for (size_t i = 0; i < COUNT_OF(services) && ((InterpretedProgram *)program)->is_ready; i++)
        if (text_is(name, services[i].name))
            return services[i].service;
    return (VmService){0};
}
