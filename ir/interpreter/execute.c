/* ir/interpreter/execute.c: the loop that runs one work-item's operations. Beside each value's bits go those that are
 * unset. Arithmetic on an unset value gives an unset one, and only a use that matters is reported, such as a branch. */
#include <inttypes.h>

#include "ir/interpreter/memory.h"

enum { STEPS_BETWEEN_TICKS = 1 << 21, MOST_CELLS = 1 << 22, MOST_FRAMES = 200000 };

VmCell *vm_push_frame(Vm *vm, const VmFunction *function)
{
    VmItem *item = vm->item;
    uint32_t base =
        item->frames.count > 0 ? VEC_LAST(item->frames).base + VEC_LAST(item->frames).function->cell_count : 0;
    if (UNLIKELY(function->cell_count > MOST_CELLS - base || item->frames.count == MOST_FRAMES)) {
        vm_fault(vm, VM_ALWAYS, "overflows its stack, with %" PRIu32 " calls that have not returned",
                 item->frames.count);
        return NULL;
    }
    if (UNLIKELY(base + function->cell_count >= item->cell_capacity)) {
        item->cell_capacity = base + base / 2 + function->cell_count + 64;
        size_t size = item->cell_capacity * sizeof(VmCell);
        item->cells = item->cells ? heap_resize(vm->heap, item->cells, size) : heap_alloc(vm->heap, size);
    }
    VEC_PUSH(&vm->arena, item->frames, (VmFrame){function, function->ops, base, .first_object = item->objects.count});
    memcpy(item->cells + base + function->parameter_count, function->initial, function->initial_count * sizeof(VmCell));
    return item->cells + base;
}

void vm_drop_variables(Vm *vm, uint32_t kept_count)
{
    VmItem *item = vm->item;
    while (item->objects.count > kept_count) {
        item->stack_size -= vm->objects.items[VEC_LAST(item->objects)].size;
        vm_drop_object(vm, VEC_POP(item->objects));
    }
}

void vm_pop_frame(Vm *vm)
{
    vm_drop_variables(vm, VEC_POP(vm->item->frames).first_object);
}

/* It counts as set from here on, so that one mistake is not reported at each later use. */
void vm_use_unset(Vm *vm, VmCell *cell, const char *use)
{
    vm_fault(vm, VM_UNINITIALIZED, "uses a value that was never set: it %s", use);
    cell->unset = 0;
}

/* Whether sin(x) branches on x is none of a kernel's business. C's puts() acts on what it finds, so there it counts. */
static COLD void branch_on_unset(Vm *vm, VmFrame *frame, VmCell *condition)
{
    if (vm->values && frame->function->is_library &&
        frame->function->source->global.value_type->element != vm->module->void_type)
        frame->is_tainted = true;
    else
        vm_use_unset(vm, condition, "decides a branch");
}

static COLD void pause_for_host(Vm *vm)
{
    const VmOptions *options = &vm->options;
    if (options->most_steps && vm->steps > options->most_steps)
        vm_fault(vm, VM_ALWAYS, "is still running here after %" PRIu64 " steps", options->most_steps);
    if (options->tick)
        options->tick(options->host, vm->steps);
    vm->next_pause = vm->steps + STEPS_BETWEEN_TICKS;
    if (options->most_steps)
        vm->next_pause = MIN(vm->next_pause, options->most_steps);
}

static uint32_t find_case(const VmOp *op, uint64_t value)
{
    uint32_t place;
    COUNT_BEFORE(place, op->c, op->cases[i].value < value);
    return place < op->c && op->cases[place].value == value ? op->cases[place].target : op->b;
}

/* Gives the result to the caller, which has room for `lanes` cells. False if there is no caller. */
static inline bool give_result(Vm *vm, const VmOp *op, const VmCell *cells)
{
    VmItem *item = vm->item;
    const VmFrame *frame = &VEC_LAST(item->frames), *caller = item->frames.count > 1 ? frame - 1 : NULL;
    VmCell *to = caller ? item->cells + caller->base + caller->op->to : vm->result;
    uint32_t count = caller ? caller->op->lanes : to ? op->lanes : 0;
    for (uint32_t i = 0; i < count; i++) {
        to[i] = i < op->lanes ? cells[op->a + i] : (VmCell){0, 1};
        to[i].unset |= frame->is_tainted ? op->b : 0;
    }
    vm_pop_frame(vm);
    return caller;
}

/* A floating predicate is a set of outcomes; see ir/opcodes.def. */
#define COMPARE(x, y)                                                                                                  \
    ((op->mask & ((x) == (y) ? IR_FCMP_OEQ : (x) > (y) ? IR_FCMP_OGT : (x) < (y) ? IR_FCMP_OLT : IR_FCMP_UNO)) != 0)

/* Sets each lane of the result from the lanes `a` and `b` of the operands. */
#define LANES(result_bits, result_unset)                                                                               \
    for (uint32_t i = 0, count = op->lanes;;) {                                                                        \
        const VmCell a = cells[op->a + i], b = cells[op->b + i];                                                       \
        cells[op->to + i] = (VmCell){(result_bits), (result_unset)};                                                   \
        (void)b;                                                                                                       \
        if (++i == count)                                                                                              \
            break;                                                                                                     \
    }                                                                                                                  \
    continue
#define C cells[op->c + i]
#define EITHER (a.unset | b.unset)
#define INTEGERS(result) LANES((result)&op->mask, EITHER)
#define SHIFTS(result, moved) LANES((result)&op->mask, b.unset ? op->mask : (moved)&op->mask)
#define TEST(truth) LANES(truth, EITHER != 0)
#define SIGNED(cell) vm_signed((cell).bits, op->shift)
#define FLOATS(operator) LANES(vm_float_bits(vm_float(a.bits) operator vm_float(b.bits)), EITHER)
#define DOUBLES(operator) LANES(vm_double_bits(vm_double(a.bits) operator vm_double(b.bits)), EITHER)
#define DISTANCE (b.bits % 64)

/* Runs up to the operation that ends a block or changes the frame, and gives that. The lines of this one function are a
 * table, which is why it is long. */
// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size)
static inline const VmOp *run_straight(Vm *vm, VmFrame *frame, const VmOp *op, VmCell *cells)
{
    for (;; op++) {
        switch ((VmOpcode)op->opcode) {
        case VM_MOVE: LANES(a.bits, a.unset);
        case VM_ADD: INTEGERS(a.bits + b.bits);
        case VM_SUB: INTEGERS(a.bits - b.bits);
        case VM_MUL: LANES(a.bits * b.bits & op->mask, (a.bits | a.unset) && (b.bits | b.unset) ? EITHER : 0);
        /* A bit that is known to be 0 decides an `and`, whatever the other is. That is how bit-fields are set. */
        case VM_AND: LANES(a.bits & b.bits, EITHER & (a.bits | a.unset) & (b.bits | b.unset));
        case VM_OR: LANES(a.bits | b.bits, EITHER & (~a.bits | a.unset) & (~b.bits | b.unset));
        case VM_XOR: LANES(a.bits ^ b.bits, EITHER);
        case VM_SHL: SHIFTS(a.bits << DISTANCE, a.unset << DISTANCE);
        case VM_LSHR: SHIFTS(a.bits >> DISTANCE, a.unset >> DISTANCE);
        case VM_ASHR: SHIFTS((uint64_t)(SIGNED(a) >> DISTANCE), (uint64_t)(vm_signed(a.unset, op->shift) >> DISTANCE));
        case VM_TRUNC: LANES(a.bits & op->mask, a.unset & op->mask);
        case VM_SEXT: LANES((uint64_t)SIGNED(a) & op->mask, (uint64_t)vm_signed(a.unset, op->shift) & op->mask);
        case VM_EQ: LANES(a.bits == b.bits, EITHER && !((a.bits ^ b.bits) & ~EITHER));
        case VM_NE: LANES(a.bits != b.bits, EITHER && !((a.bits ^ b.bits) & ~EITHER));
        case VM_ULT: TEST(a.bits < b.bits);
        case VM_ULE: TEST(a.bits <= b.bits);
        case VM_SLT: TEST(SIGNED(a) < SIGNED(b));
        case VM_SLE: TEST(SIGNED(a) <= SIGNED(b));
        case VM_ADD_FLOAT: FLOATS(+);
        case VM_SUB_FLOAT: FLOATS(-);
        case VM_MUL_FLOAT: FLOATS(*);
        case VM_DIV_FLOAT: FLOATS(/);
        case VM_MULADD_FLOAT:
            LANES(vm_float_bits(vm_float(a.bits) * vm_float(b.bits) + vm_float(C.bits)), EITHER | C.unset);
        case VM_ADD_DOUBLE: DOUBLES(+);
        case VM_SUB_DOUBLE: DOUBLES(-);
        case VM_MUL_DOUBLE: DOUBLES(*);
        case VM_DIV_DOUBLE: DOUBLES(/);
        case VM_MULADD_DOUBLE:
            LANES(vm_double_bits(vm_double(a.bits) * vm_double(b.bits) + vm_double(C.bits)), EITHER | C.unset);
        case VM_COMPARE_FLOAT: TEST(COMPARE(vm_float(a.bits), vm_float(b.bits)));
        case VM_COMPARE_DOUBLE: TEST(COMPARE(vm_double(a.bits), vm_double(b.bits)));
        case VM_SELECT:
            LANES(cells[op->c + i * op->shift].bits ? a.bits : b.bits, cells[op->c + i * op->shift].unset  ? op->mask
                                                                       : cells[op->c + i * op->shift].bits ? a.unset
                                                                                                           : b.unset);
        case VM_INDEX: LANES(vm_advance(a.bits, SIGNED(b), op->mask), EITHER);
        case VM_LOAD: frame->op = op, vm_load(vm, op, cells[op->a], &cells[op->to]); continue;
        case VM_STORE: frame->op = op, vm_store(vm, op, cells[op->a], &cells[op->b]); continue;
        case VM_LOCAL_ID:
            cells[op->to] = (VmCell){vm->item->local_id[MIN(cells[op->a].bits, 3)], cells[op->a].unset};
            continue;
        case VM_GROUP_VALUE:
            cells[op->to] =
                (VmCell){vm->values ? vm->values[cells[op->a].bits % GROUP_VALUE_COUNT][MIN(cells[op->b].bits, 3)] : 0,
                         cells[op->b].unset};
            continue;
        case VM_FENCE_FLAGS: vm->item->fence_flags = (uint8_t)cells[op->a].bits; continue;
        case VM_ORDER: vm_note_order(vm, op->shift, cells[op->a].bits, cells[op->b].bits, cells[op->c].bits); continue;
        case VM_COLLECTIVE: vm_note_collective(vm, op, cells); continue;
        case VM_COPY_ARGUMENT: frame->op = op, vm_copy_argument(vm, op, cells); continue;
        case VM_COMPUTE: frame->op = op, vm_compute(vm, op, cells); continue;
        case VM_PERFORM: frame->op = op, vm_perform(vm, op, cells); continue;
        case VM_WATCH: vm_watch(vm, op, cells); continue;
        default: return frame->op = op;
        }
    }
}

/* Where a jump, a branch or a switch goes. */
static inline const VmOp *follow(Vm *vm, VmFrame *frame, const VmOp *op, VmCell *cells)
{
    if (op->opcode == VM_JUMP)
        return frame->function->ops + op->b;
    VmCell *condition = &cells[op->a];
    if (UNLIKELY(condition->unset))
        branch_on_unset(vm, frame, condition);
    return frame->function->ops + (op->opcode == VM_SWITCH ? find_case(op, condition->bits)
                                   : condition->bits       ? op->b
                                                           : op->c);
}

/* A work-item that waits at a barrier goes on after it. A fault stops it only at the end of its block, which is safe,
 * since no operation can do harm. */
VmPause vm_execute(Vm *vm)
{
    VmItem *item = vm->item;
    VmFrame *frame = &VEC_LAST(item->frames);
    const VmOp *op = frame->op + item->is_waiting;
    item->is_waiting = false;
    while (!vm->is_stopped) {
        VmCell *cells = item->cells + frame->base;
        const VmOp *start = op;
        op = run_straight(vm, frame, op, cells);
        if (UNLIKELY((vm->steps += (uint64_t)(op - start) + 1) > vm->next_pause))
            pause_for_host(vm);
        if (UNLIKELY(vm->is_stopped))
            break;
        switch (op->opcode) {
        case VM_CALL:
            if (vm_call(vm, op, cells))
                op = (frame = &VEC_LAST(item->frames))->op;
            else
                op++;
            break;
        case VM_RETURN:
            if (!give_result(vm, op, cells))
                return VM_FINISHED;
            op = (--frame)->op + 1;
            break;
        case VM_BARRIER: item->is_waiting = true; return VM_AT_BARRIER;
        case VM_REFUSE: vm_fault(vm, VM_ALWAYS, "%s", op->text); break;
        default: op = follow(vm, frame, op, cells);
        }
    }
    return VM_STOPPED;
}
