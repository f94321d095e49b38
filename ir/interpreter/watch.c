/* ir/interpreter/watch.c: the trace of one work-item, and the profile of all. Either has each instruction announced
 * before it runs. What the device library does counts for the line that called it. */
#include <inttypes.h>
#include <stdlib.h>

#include "ir/interpreter/memory.h"

typedef struct VmCount {
    Position position;
    uint64_t instructions, loads, stores;
} VmCount;

static Position position_of(const Vm *vm, Loc loc)
{
    return sources_position(&vm->module->context->sources, loc);
}

static void write_source_line(Buffer *out, const Position *position)
{
    for (const char *text = position->line_text + strspn(position->line_text, " \t");
         text < position->line_text + position->line_length; text++)
        buffer_bytes(out, (unsigned char)*text < ' ' || *text == '\x7f' ? " " : text, 1);
    buffer_char(out, '\n');
}

/* The IR does not say whether an integer has a sign, so each is shown as signed. */
static void write_lane(Vm *vm, IrType *type, VmCell lane)
{
    Buffer *log = vm->options.log;
    const VmObject *object = ir_is_pointer(type) ? vm_object_at(vm, lane.bits) : NULL;
    if (lane.unset)
        buffer_string(log, "unset");
    else if (object && object->kind != VM_FUNCTION)
        buffer_format(log, "&%s", vm_place_name(vm, object, (int64_t)vm_offset_of(lane.bits)));
    else if (ir_is_real(type))
        buffer_format(log, "%.*g", type->kind == IR_TYPE_DOUBLE ? 17 : 9, ir_real_value(type->kind, lane.bits));
    else
        buffer_format(log, "%" PRId64,
                      vm_width(type) == 1 ? (int64_t)lane.bits : vm_signed(lane.bits, 64 - vm_width(type)));
}

/* `shift` says that the variable is in cells. */
static void trace_store(Vm *vm, const VmOp *op, const VmCell *cells)
{
    IrType *type = op->instruction->operands[0]->type;
    const IrNotes *notes = op->shift ? ir_find_notes(VEC_LAST(vm->item->frames).function->source,
                                                     (IrInstruction *)op->instruction->operands[1])
                                     : NULL;
    const VmObject *object = op->shift ? NULL : vm_object_at(vm, cells[op->b].bits);
    if (ir_is_aggregate(type) || !(object ? object->name != NULL : notes && notes->name))
        return;
    ArenaMark mark = arena_mark(&vm->launch_arena);
    bool is_whole = object && object->element_size == 0 && vm_offset_of(cells[op->b].bits) == 0;
    buffer_format(vm->options.log, "      %s = %s",
                  !object    ? notes->name->text
                  : is_whole ? object->name
                             : vm_place_name(vm, object, (int64_t)vm_offset_of(cells[op->b].bits)),
                  op->lanes > 1 ? "(" : "");
    for (uint32_t i = 0; i < op->lanes; i++) {
        buffer_string(vm->options.log, i > 0 ? ", " : "");
        write_lane(vm, ir_scalar_type(type), cells[op->a + i]);
    }
    buffer_string(vm->options.log, op->lanes > 1 ? ")\n" : "\n");
    arena_rewind(&vm->launch_arena, mark);
}

static void trace(Vm *vm, const VmOp *op, const VmCell *cells, const Position *position)
{
    if (position->line_text != vm->traced_line && op->instruction->value.opcode != IR_BR) {
        buffer_format(vm->options.log, "%4" PRIu32 "  ", position->line);
        write_source_line(vm->options.log, position);
        vm->traced_line = position->line_text;
    }
    if (op->lanes > 0)
        trace_store(vm, op, cells);
}

/* A variable of the function's own would be in a register on a real device, and is not counted as memory. */
static bool is_memory(const IrValue *pointer)
{
    return !ir_match(pointer, IR_ALLOCA);
}

/* Whether it only marks where a variable's life starts or ends (codegen/lifetime.c), and so is not counted. */
static bool is_only_mark(const Vm *vm, const IrInstruction *instruction)
{
    return vm_marks_lifetime(vm->module, instruction) ||
           (instruction->value.opcode == IR_STORE && instruction->operands[0]->kind == IR_UNDEF);
}

void vm_watch(Vm *vm, const VmOp *op, const VmCell *cells)
{
    Loc loc = op->loc != NO_LOC || !VEC_LAST(vm->item->frames).function->is_library ? op->loc : vm->item->user_loc;
    if (loc == NO_LOC || is_only_mark(vm, op->instruction))
        return;
    void **slot = map_slot(&vm->arena, &vm->counts_by_loc, loc);
    if (!*slot)
        VEC_PUSH(&vm->arena, vm->counts,
                 *slot = arena_copy(&vm->arena, &(VmCount){.position = position_of(vm, loc)}, sizeof(VmCount)));
    VmCount *count = *slot;
    IrOpcode opcode = op->instruction->value.opcode;
    bool is_atomic = opcode == IR_ATOMICRMW || opcode == IR_CMPXCHG;
    count->instructions++;
    count->loads += is_atomic || (opcode == IR_LOAD && is_memory(op->instruction->operands[0]));
    count->stores += is_atomic || (opcode == IR_STORE && is_memory(op->instruction->operands[1]));
    if (vm->item->is_traced && op->loc != NO_LOC)
        trace(vm, op, cells, &count->position);
}

static int compare_lines(const void *left, const void *right)
{
    const Position *a = &(*(VmCount *const *)left)->position, *b = &(*(VmCount *const *)right)->position;
    int order = strcmp(a->path, b->path);
    return order ? order : a->line < b->line ? -1 : a->line > b->line;
}

void vm_write_profile(Vm *vm, Buffer *out)
{
    VmCount **counts = vm->counts.items;
    if (vm->counts.count > 0)
        qsort(counts, vm->counts.count, sizeof(VmCount *), compare_lines);
    for (uint32_t first = 0, next; first < vm->counts.count; first = next) {
        VmCount sum = *counts[first];
        for (next = first + 1; next < vm->counts.count && compare_lines(&counts[first], &counts[next]) == 0; next++) {
            sum.instructions += counts[next]->instructions;
            sum.loads += counts[next]->loads;
            sum.stores += counts[next]->stores;
        }
        if (first == 0 || strcmp(sum.position.path, counts[first - 1]->position.path) != 0)
            buffer_format(out, "instructions      loads     stores  line of %s\n", sum.position.path);
        buffer_format(out, "%12" PRIu64 " %10" PRIu64 " %10" PRIu64 "  %4" PRIu32 "  ", sum.instructions, sum.loads,
                      sum.stores, sum.position.line);
        write_source_line(out, &sum.position);
    }
}
