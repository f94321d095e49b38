/* codegen/unwind.c: pthread_exit, cancellation and a C++ exception all leave a function without its returning: the
 * unwinder pops its frame. Under -fexceptions, a call in the scope of a clean-up is an `invoke`, which names a "landing
 * pad" that the unwinder stops at first (LLVM, "Exception Handling in LLVM"; Itanium C++ ABI, "Exception Handling").
 *
 *     invoke void @work() to label %next unwind label %pad
 *   pad:   %e = landingpad { i8*, i32 } cleanup        ; kept in a variable
 *   code:  call void @unlock(i32* %guard)              ; then the code of the next clean-up out
 *          resume { i8*, i32 } %e
 *
 * Each clean-up's code is emitted once, however many calls and inner clean-ups lead to it. */
#include "codegen/unwind.h"

#include "codegen/cxx/cxx.h"
#include "codegen/stmt.h"

void push_unwinding(Codegen *gen, Unwinding unwinding)
{
    unwinding.outer = gen->frame.unwinding;
    gen->frame.unwinding = arena_copy(&gen->scratch, &unwinding, sizeof unwinding);
}

static void add_unwinding(Codegen *gen, const Cleanup *cleanup)
{
    Frame *frame = &gen->frame;
    if (!cleanup->action) /* a variable array's stack goes with the frame */
        return;
    push_unwinding(gen, (Unwinding){.action = cleanup->action});
    *map_slot(&gen->scratch, &frame->unwindings, map_key(cleanup->action)) = frame->unwinding;
}

/* In C++, a temporary that a reference keeps alive has that reference's name. */
static bool starts_after(const Cleanup *cleanup, const Stmt *stmt)
{
    const Symbol *owner = cleanup->variable;
    return stmt->kind == STMT_DECLARE &&
           (stmt->variable == owner || (owner->name && stmt->variable->name == owner->name));
}

void emit_statements_with_unwinding(Codegen *gen, const Stmt *compound)
{
    VEC(const Cleanup *) waiting = {0}; /* the next to start is last */
    for (const Cleanup *each = compound->compound.inner; each != compound->compound.outer; each = each->outer)
        VEC_PUSH(&gen->scratch, waiting, each);
    /* A destructor's members and base belong to its parameter `this`, which has its value from the start. */
    while (waiting.count && VEC_LAST(waiting)->variable->is_parameter)
        add_unwinding(gen, VEC_POP(waiting));
    for (const Stmt *stmt = compound->compound.first; stmt; stmt = stmt->next) {
        emit_statement(gen, stmt);
        while (waiting.count && starts_after(VEC_LAST(waiting), stmt))
            add_unwinding(gen, VEC_POP(waiting));
    }
}

void drop_unwindings(Codegen *gen, const Cleanup *inner, const Cleanup *outer)
{
    Frame *frame = &gen->frame;
    for (; inner != outer && frame->unwinding; inner = inner->outer)
        if (frame->unwinding->action == inner->action)
            frame->unwinding = frame->unwinding->outer;
}

void emit_cleanup_with_unwinding(Codegen *gen, const Cleanup *cleanup)
{
    Frame *frame = &gen->frame;
    Unwinding *current = frame->unwinding;
    const Unwinding *own = map_get(&frame->unwindings, map_key(cleanup->action));
    frame->unwinding = own ? own->outer : current;
    emit_discarded(gen, cleanup->action);
    frame->unwinding = current;
}

static IrType *exception_type(Codegen *gen)
{
    return ir_struct_type(gen->module, (IrType *[]){byte_pointer_type(gen, IR_PRIVATE), gen->module->i32}, 2, false);
}

/* The "personality" reads a function's tables for the unwinder. libgcc's knows only clean-ups, and needs no C++. */
static void prepare_function(Codegen *gen)
{
    IrModule *module = gen->module;
    const Name *name = ir_name(module, "__gcc_personality_v0");
    IrGlobal *personality = ir_find_global(module, name);
    if (!personality)
        personality = &ir_function_new(module, name, ir_function_type(module, module->i32, NULL, 0, true))->global;
    gen->builder.function->personality =
        ir_fold_pointer_cast(module, &personality->value, byte_pointer_type(gen, IR_PRIVATE));
    gen->frame.exception = ir_alloca(&gen->builder, exception_type(gen), gen->target->pointer_size);
}

/* Goes on from the open block to the clean-ups' code, emitting what is not there yet. */
static void run_outwards(Codegen *gen, Unwinding *unwinding)
{
    IrBuilder *builder = &gen->builder;
    for (; unwinding && is_reachable(gen); unwinding = unwinding->outer) {
        if (unwinding->code) {
            ir_br(builder, unwinding->code);
            return;
        }
        unwinding->code = ir_block(builder, "unwind");
        ir_start_block(builder, unwinding->code);
        if (unwinding->temporary)
            destroy_temporary(gen, unwinding->temporary);
        else
            emit_discarded(gen, unwinding->action);
    }
    if (is_reachable(gen))
        ir_resume(builder, ir_load(builder, gen->frame.exception, gen->target->pointer_size, 0));
}

IrBlock *landing_pad(Codegen *gen)
{
    IrBuilder *builder = &gen->builder;
    Frame *frame = &gen->frame;
    Unwinding *innermost = frame->unwinding;
    if (innermost->pad)
        return innermost->pad;
    if (!frame->exception)
        prepare_function(gen);
    IrBuilder at_call = *builder;
    IrBlock *caller = ir_suspend_block(builder);
    innermost->pad = ir_block(builder, "landing");
    ir_start_block(builder, innermost->pad);
    ir_store(builder, ir_landing_pad(builder, exception_type(gen)), frame->exception, gen->target->pointer_size, 0);
    frame->unwinding = NULL; /* a second unwinding cannot start while one is under way */
    run_outwards(gen, innermost);
    frame->unwinding = innermost;
    ir_resume_block(builder, caller);
    builder->loc = at_call.loc;
    builder->debug_location = at_call.debug_location;
    return innermost->pad;
}
