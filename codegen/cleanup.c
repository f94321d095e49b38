/* codegen/cleanup.c: what runs when a scope is left: `cleanup` functions, destructors, and giving back the stack of
 * variable arrays (GNU, "Common Variable Attributes"; C++17 [stmt.jump]p2; C17 6.2.4p7).
 * A clean-up is emitted only a few times, however many jumps pass it. Falling off the end has a copy, and so have
 * `return` and the nearest `break` and `continue`. All gotos share one more: each leaves its number in a variable, on
 * which the shared code switches. */
#include "codegen/stmt.h"
#include "codegen/unwind.h"

static IrValue *call_stack_intrinsic(Codegen *gen, const char *name, IrType *result, IrValue *argument)
{
    return ir_call_intrinsic(&gen->builder, name, NULL, result, &argument, argument != NULL);
}

/* A variable array takes its stack where it is declared. The stack pointer is saved first, and restored when the
 * scope is left; otherwise an array in a loop would take more stack at each turn. */
void allocate_variable_array(Codegen *gen, Symbol *array)
{
    IrValue *stack = call_stack_intrinsic(gen, "llvm.stacksave", byte_pointer_type(gen, IR_PRIVATE), NULL);
    *map_slot(&gen->scratch, &gen->frame.saved_stacks, map_key(array)) = stack;
    IrValue *count = emit_element_count(gen, array->type);
    array->lowered = ir_dynamic_alloca(&gen->builder, memory_type(gen, array->type), count, symbol_align(array));
    if (gen->options->is_interpreted && array->name) /* for its messages */
        ir_named(&gen->builder, array->lowered, array->name->text);
}

/* From `inner` outwards, up to but not including `outer`. */
static void emit_cleanups(Codegen *gen, const Cleanup *inner, const Cleanup *outer)
{
    for (; inner != outer && is_reachable(gen); inner = inner->outer) {
        if (inner->action) {
            emit_cleanup_with_unwinding(gen, inner);
            continue;
        }
        IrValue *stack = map_get(&gen->frame.saved_stacks, map_key(inner->variable));
        if (stack)
            call_stack_intrinsic(gen, "llvm.stackrestore", gen->module->void_type, stack);
    }
}

void emit_jump_out(Codegen *gen, const Cleanup *inner, const Cleanup *outer, Destination *target)
{
    for (; inner != outer && is_reachable(gen); inner = inner->outer) {
        IrBlock *way = map_get(&target->ways_here, map_key(inner));
        if (way) {
            ir_br(&gen->builder, way);
            return;
        }
        way = ir_block(&gen->builder, "cleanup");
        *map_slot(&gen->scratch, &target->ways_here, map_key(inner)) = way;
        ir_start_block(&gen->builder, way);
        emit_cleanups(gen, inner, inner->outer);
    }
    emit_jump(gen, target);
}

/* What one clean-up knows of the gotos that have been lowered so far. */
typedef struct Gotos {
    Destination shared_code;
    uint32_t passing_count; /* those that run it */
    VEC(IrCase) arrivals;   /* those whose label has it as the innermost, and that are still on their way */
} Gotos;

/* `cleanup` is NULL for the labels that have none. */
static Gotos *gotos_at(Codegen *gen, const Cleanup *cleanup)
{
    uint64_t key = cleanup ? map_key(cleanup) : map_key(gen->frame.function);
    Gotos **slot = (Gotos **)map_slot(&gen->scratch, &gen->frame.gotos, key);
    if (!*slot) {
        *slot = ARENA_NEW(&gen->scratch, Gotos);
        (*slot)->shared_code.name = "cleanup";
    }
    return *slot;
}

void emit_goto(Codegen *gen, const Cleanup *inner, Label *label)
{
    Frame *frame = &gen->frame;
    Destination *target = label_destination(gen, label);
    if (inner == label->cleanups) {
        emit_jump(gen, target);
        return;
    }
    if (!frame->current_goto)
        frame->current_goto = ir_alloca(&gen->builder, gen->module->i32, 4);
    IrCase arrival = {ir_i32(gen->module, frame->goto_count++), destination_block(gen, target)};
    Gotos *first = gotos_at(gen, inner), *last = gotos_at(gen, label->cleanups);
    first->passing_count++;
    VEC_PUSH(&gen->scratch, last->arrivals, arrival);
    ir_store(&gen->builder, arrival.constant, frame->current_goto, 4, 0);
    emit_jump(gen, &first->shared_code);
}

/* Emits the copy of a clean-up that gotos share. After it, a switch sends those that have no more scopes to leave to
 * their labels, and the rest go on to the next clean-up out. Scopes end from the inside out, so all of them are
 * known by now. */
static void emit_shared_cleanup(Codegen *gen, const Cleanup *cleanup)
{
    Gotos *own = gotos_at(gen, cleanup), *outer = gotos_at(gen, cleanup->outer);
    uint32_t case_count = outer->arrivals.count, onward_count = own->passing_count - case_count;
    outer->passing_count += onward_count;
    outer->arrivals.count = 0;

    emit_destination(gen, &own->shared_code);
    emit_cleanups(gen, cleanup, cleanup->outer);
    if (is_reachable(gen)) {
        const IrCase *cases = outer->arrivals.items;
        IrBlock *otherwise = onward_count ? destination_block(gen, &outer->shared_code) : cases[--case_count].target;
        if (case_count)
            ir_switch(&gen->builder, ir_load(&gen->builder, gen->frame.current_goto, 4, 0), otherwise, cases,
                      case_count);
        else
            ir_br(&gen->builder, otherwise);
    }
    *own = (Gotos){.shared_code.name = "cleanup"}; /* a default argument's statements are lowered at each call */
}

void finish_scope(Codegen *gen, const Cleanup *inner, const Cleanup *outer)
{
    emit_cleanups(gen, inner, outer);
    if (gen->frame.unwinding)
        drop_unwindings(gen, inner, outer);
    if (!gen->frame.goto_count)
        return;
    IrBlock *end = is_reachable(gen) ? ir_suspend_block(&gen->builder) : NULL;
    for (; inner != outer; inner = inner->outer)
        emit_shared_cleanup(gen, inner);
    ir_resume_block(&gen->builder, end);
}
