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

/* A builtin such as sin(x) may branch on an unset x, which is not the kernel's own branch, so its result only becomes
 * unset. A builtin with no result, and C's library, act on what they find, so there the branch is reported. */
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

static inline ALWAYS_INLINE VmCell *cell_at(VmCell *cells, uint32_t byte)
{
    return (VmCell *)((char *)cells + byte);
}

static inline void splat(const VmOp *op, VmCell *cells)
{
    const VmCell lane = cells[op->a];
    for (size_t i = 0; i < op->lanes; i++)
        cells[op->to + i] = lane;
}

/* A quicker form of vm_load() for the commonest load. A faulty access is left to vm_load(). */
static inline ALWAYS_INLINE void load_word(Vm *vm, const VmOp *op, VmCell *cells)
{
    uint32_t bits, unset = 0;
    const VmCell *pointer = cell_at(cells, op->a);
    VmObject *object = vm_object_at(vm, pointer->bits);
    uint64_t offset = vm_offset_of(pointer->bits);
    if (UNLIKELY(!vm_is_sound_access(object, *pointer, sizeof bits, op->mask, 0))) {
        vm_load(vm, op, *pointer, cell_at(cells, op->to));
        return;
    }
    memcpy(&bits, object->bytes + offset, sizeof bits);
    if (object->shadow) {
        memcpy(&unset, object->shadow + offset, sizeof unset);
        unset ^= (uint32_t)vm_unset_at_start(object);
    }
    *cell_at(cells, op->to) = (VmCell){bits, unset};
    if (object->has_races_checked)
        vm_note_access(vm, object, offset, sizeof bits, op->c, NULL);
}

static inline ALWAYS_INLINE uint64_t condition_of(Vm *vm, VmFrame *frame, const VmOp *op, VmCell *cells)
{
    VmCell *condition = &cells[op->a];
    if (UNLIKELY(condition->unset)) {
        frame->op = op;
        branch_on_unset(vm, frame, condition);
    }
    return condition->bits;
}

/* Counts the steps of a block, which `last` ends. False if the work-item must stop. A fault stops it only here. That
 * is safe, since the rest of the block is checked too, and cannot reach the host's memory. */
static inline ALWAYS_INLINE bool end_block(Vm *vm, VmFrame *frame, const VmOp *first, const VmOp *last)
{
    frame->op = last;
    if (UNLIKELY((vm->steps += (uint64_t)(last - first) + 1) > vm->next_pause))
        pause_for_host(vm);
    return !vm->is_stopped;
}

/* False for an operation that leaves the frame. */
static inline ALWAYS_INLINE bool run_other(Vm *vm, const VmOp *op, VmCell *cells)
{
    switch (op->opcode) {
    case VM_LOAD: vm_load(vm, op, cells[op->a], &cells[op->to]); break;
    case VM_STORE: vm_store(vm, op, cells[op->a], &cells[op->b]); break;
    case VM_LOCAL_ID:
        cells[op->to] = (VmCell){vm->item->local_id[MIN(cells[op->a].bits, 3)], cells[op->a].unset};
        break;
    case VM_GROUP_VALUE:
        cells[op->to] =
            (VmCell){vm->values ? vm->values[cells[op->a].bits % GROUP_VALUE_COUNT][MIN(cells[op->b].bits, 3)] : 0,
                     cells[op->b].unset};
        break;
    case VM_FENCE_FLAGS: vm->item->fence_flags = (uint8_t)cells[op->a].bits; break;
    case VM_ORDER: vm_note_order(vm, op->shift, cells[op->a].bits, cells[op->b].bits, cells[op->c].bits); break;
    case VM_COLLECTIVE: vm_note_collective(vm, op, cells); break;
    case VM_COPY_ARGUMENT: vm_copy_argument(vm, op, cells); break;
    case VM_WIDE: vm_compute_wide(vm, op, cells); break;
    case VM_PERFORM: vm_perform(vm, op, cells); break;
    case VM_WATCH: vm_watch(vm, op, cells); break;
    default: return false;
    }
    return true;
}

/* Sets one lane of the result from the lanes `a` and `b` of the operands. */
#define SET_LANE(lane, ...)                                                                                            \
    do {                                                                                                               \
        const size_t i = (lane);                                                                                       \
        const VmCell a = cell_at(cells, op->a)[i], b = cell_at(cells, op->b)[i];                                       \
        cell_at(cells, op->to)[i] = (VmCell){__VA_ARGS__};                                                             \
        (void)a, (void)b;                                                                                              \
    } while (0)
/* The two cases of a lanewise operation. */
#define LANES(opcode, ...)                                                                                             \
    case opcode:                                                                                                       \
        SET_LANE(0, __VA_ARGS__);                                                                                      \
        op++;                                                                                                          \
        continue;                                                                                                      \
    case (opcode) | VM_ON_VECTOR:                                                                                      \
        for (size_t lane = 0, count = op->lanes; lane < count; lane++)                                                 \
            SET_LANE(lane, __VA_ARGS__);                                                                               \
        op++;                                                                                                          \
        continue
/* A comparison has a third, for when a branch follows. */
#define TEST(opcode, ...)                                                                                              \
    LANES(opcode, __VA_ARGS__);                                                                                        \
    case opcode##_BRANCH:                                                                                              \
        SET_LANE(0, __VA_ARGS__);                                                                                      \
        op++;                                                                                                          \
        target = BRANCH;                                                                                               \
        break
#define BRANCH (condition_of(vm, frame, op, cells) ? op->b : op->c)

#define C cell_at(cells, op->c)[i]
#define CONDITION cell_at(cells, op->c)[i * op->shift]
#define EITHER (a.unset | b.unset)
#define NUMBER(bits) ((IrInteger){bits, vm_signed(bits, op->shift)})
#define INTEGER(opcode) ((uint64_t)ir_integer_result(opcode, NUMBER(a.bits), NUMBER(b.bits)) & op->mask)
#define HOLDS(predicate) ir_integers_compare(predicate, NUMBER(a.bits), NUMBER(b.bits))
#define SHIFTED(opcode, value)                                                                                         \
    ((uint64_t)ir_integer_result(opcode, NUMBER(value), (IrInteger){b.bits % 64, 0}) & op->mask)
/* These give both the result's bits and those that are unset. */
#define SUM INTEGER(IR_ADD), EITHER
#define PRODUCT INTEGER(IR_MUL), UNLIKELY(EITHER) && (a.bits | a.unset) && (b.bits | b.unset) ? EITHER : 0
#define SHIFT(opcode) SHIFTED(opcode, a.bits), UNLIKELY(EITHER) ? b.unset ? op->mask : SHIFTED(opcode, a.unset) : 0
#define EQUALITY(predicate) HOLDS(predicate), EITHER && !((a.bits ^ b.bits) & ~EITHER)
#define FIRST_IF(predicate) HOLDS(predicate) ? a.bits : b.bits, EITHER ? op->mask : 0
#define REAL(opcode, kind) ir_real_result(opcode, kind, a.bits, b.bits), EITHER
#define ADDRESS vm_advance(a.bits, vm_signed(b.bits, op->shift), op->mask), EITHER

/* Runs up to an operation that leaves the frame, or until the work-item is stopped. The lines of this one function are
 * a table, which is why it is long. */
// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size)
static NOINLINE const VmOp *run_in_frame(Vm *vm, VmFrame *frame, const VmOp *op, VmCell *cells)
{
    for (const VmOp *first = op;;) {
        uint32_t target;
        switch (op->opcode) {
            /* clang-format off */
        LANES(VM_MOVE, a.bits, a.unset);
        LANES(VM_ADD, SUM);
        LANES(VM_SUB, INTEGER(IR_SUB), EITHER);
        LANES(VM_MUL, PRODUCT);
        /* A bit that is known to be 0 decides an `and`, whatever the other is. That is how bit-fields are set. */
        LANES(VM_AND, INTEGER(IR_AND), EITHER & (a.bits | a.unset) & (b.bits | b.unset));
        LANES(VM_OR, INTEGER(IR_OR), EITHER & (~a.bits | a.unset) & (~b.bits | b.unset));
        LANES(VM_XOR, INTEGER(IR_XOR), EITHER);
        LANES(VM_SHL, SHIFT(IR_SHL));
        LANES(VM_LSHR, SHIFT(IR_LSHR));
        LANES(VM_ASHR, SHIFT(IR_ASHR));
        LANES(VM_TRUNC, a.bits & op->mask, a.unset & op->mask);
        LANES(VM_SEXT, (uint64_t)vm_signed(a.bits, op->shift) & op->mask, (uint64_t)vm_signed(a.unset, op->shift) & op->mask);
        TEST(VM_EQ, EQUALITY(IR_ICMP_EQ));
        TEST(VM_NE, EQUALITY(IR_ICMP_NE));
        TEST(VM_ULT, HOLDS(IR_ICMP_ULT), EITHER != 0);
        TEST(VM_ULE, HOLDS(IR_ICMP_ULE), EITHER != 0);
        TEST(VM_SLT, HOLDS(IR_ICMP_SLT), EITHER != 0);
        TEST(VM_SLE, HOLDS(IR_ICMP_SLE), EITHER != 0);
        LANES(VM_UMIN, FIRST_IF(IR_ICMP_ULT));
        LANES(VM_UMAX, FIRST_IF(IR_ICMP_UGT));
        LANES(VM_SMIN, FIRST_IF(IR_ICMP_SLT));
        LANES(VM_SMAX, FIRST_IF(IR_ICMP_SGT));
        LANES(VM_ADD_FLOAT, REAL(IR_FADD, IR_TYPE_FLOAT));
        LANES(VM_SUB_FLOAT, REAL(IR_FSUB, IR_TYPE_FLOAT));
        LANES(VM_MUL_FLOAT, REAL(IR_FMUL, IR_TYPE_FLOAT));
        LANES(VM_DIV_FLOAT, REAL(IR_FDIV, IR_TYPE_FLOAT));
        LANES(VM_MULADD_FLOAT, ir_multiply_add(IR_TYPE_FLOAT, a.bits, b.bits, C.bits), EITHER | C.unset);
        LANES(VM_ADD_DOUBLE, REAL(IR_FADD, IR_TYPE_DOUBLE));
        LANES(VM_SUB_DOUBLE, REAL(IR_FSUB, IR_TYPE_DOUBLE));
        LANES(VM_MUL_DOUBLE, REAL(IR_FMUL, IR_TYPE_DOUBLE));
        LANES(VM_DIV_DOUBLE, REAL(IR_FDIV, IR_TYPE_DOUBLE));
        LANES(VM_MULADD_DOUBLE, ir_multiply_add(IR_TYPE_DOUBLE, a.bits, b.bits, C.bits), EITHER | C.unset);
        LANES(VM_NEGATE, (uint64_t)ir_negated_real(a.bits, 64 - op->shift), a.unset ? op->mask : 0);
        LANES(VM_SQRT_FLOAT, ir_square_root(IR_TYPE_FLOAT, a.bits), a.unset ? op->mask : 0);
        TEST(VM_COMPARE_FLOAT, ir_reals_compare(op->mask, IR_TYPE_FLOAT, a.bits, b.bits), EITHER != 0);
        TEST(VM_COMPARE_DOUBLE, ir_reals_compare(op->mask, IR_TYPE_DOUBLE, a.bits, b.bits), EITHER != 0);
        LANES(VM_SELECT, CONDITION.bits ? a.bits : b.bits, CONDITION.unset ? op->mask : CONDITION.bits ? a.unset : b.unset);
        LANES(VM_INDEX, ADDRESS);
        case VM_MUL_ADD: SET_LANE(0, PRODUCT); op++; SET_LANE(0, SUM); op++; continue;
        case VM_ADD_JUMP: SET_LANE(0, SUM); op++; /* fall through */
        case VM_JUMP: target = op->b; break;
        case VM_BRANCH: target = BRANCH; break;
        case VM_SWITCH: target = find_case(op, condition_of(vm, frame, op, cells)); break;
        case VM_INDEX_LOAD_WORD: SET_LANE(0, ADDRESS); op++; /* fall through */
        case VM_LOAD_WORD: frame->op = op; load_word(vm, op++, cells); continue;
        case VM_SPLAT: splat(op++, cells); continue;
        case VM_MATHS: vm_apply_maths(op++, cells); continue;
        case VM_COMPUTE: frame->op = op; vm_compute(vm, op++, cells); continue;
        /* clang-format on */
        default:
            frame->op = op;
            if (run_other(vm, op, cells)) {
                op++;
                continue;
            }
            end_block(vm, frame, first, op);
            return op;
        }
        if (UNLIKELY(!end_block(vm, frame, first, op)))
            return op;
        first = op = frame->function->ops + target;
    }
}

/* A work-item that waits at a barrier goes on after it. */
VmPause vm_execute(Vm *vm)
{
    VmItem *item = vm->item;
    VmFrame *frame = &VEC_LAST(item->frames);
    const VmOp *op = frame->op + item->is_waiting;
    item->is_waiting = false;
    while (!vm->is_stopped) {
        VmCell *cells = item->cells + frame->base;
        op = run_in_frame(vm, frame, op, cells);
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
        default: vm_fault(vm, VM_ALWAYS, "%s", op->text);
        }
    }
    return VM_STOPPED;
}
