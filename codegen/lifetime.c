/* codegen/lifetime.c: tells the interpreter when a block's variables come and go (C17 6.2.4p6), so that it finds a
 * pointer that outlives one, and a value left from the last turn of a loop. No other code gets these marks.
 *
 *     { int a[2], n; ... }      call void @llvm.lifetime.start(i64 -1, [2 x i32]* %a)
 *                               store i32 undef, i32* %n
 *                               ...
 *                               call void @llvm.lifetime.end(i64 -1, [2 x i32]* %a)
 *
 * An end may be marked twice, and is not marked for a `goto`. */
#include "codegen/debug/debug.h"
#include "codegen/stmt.h"

static void mark(Codegen *gen, const char *intrinsic, IrValue *variable)
{
    IrValue *arguments[] = {ir_integer(gen->module, gen->module->i64, -1), variable};
    ir_call_intrinsic(&gen->builder, intrinsic, variable->type, gen->module->void_type, arguments, COUNT_OF(arguments));
}

static void start_lifetime(Codegen *gen, Symbol *variable, bool can_be_skipped)
{
    if (variable->duration != DURATION_AUTOMATIC || is_variable_array(variable->type) || variable->is_result)
        return;
    IrValue *slot = variable_address(gen, variable).pointer;
    IrType *type = slot->type->element;
    if ((ir_is_aggregate(type) || variable->is_address_taken) && !can_be_skipped) {
        mark(gen, "llvm.lifetime.start", slot);
        VEC_PUSH(&gen->scratch, gen->frame.block_variables, slot);
    } else if (!ir_is_aggregate(type) && !variable->initializer) {
        ir_store(&gen->builder, ir_undef(gen->module, type), slot, symbol_align(variable), 0);
    }
}

/* A jump to a label passes over the declarations before it, but their variables live all the same. */
void emit_statements_with_lifetimes(Codegen *gen, const Stmt *compound)
{
    const Stmt *last_label = NULL;
    for (const Stmt *stmt = compound->compound.first; stmt; stmt = stmt->next)
        last_label = holds_label(stmt) ? stmt : last_label;
    for (const Stmt *stmt = compound->compound.first; stmt; stmt = stmt->next) {
        set_location(gen, stmt->loc);
        if (stmt->kind == STMT_DECLARE && is_reachable(gen))
            start_lifetime(gen, stmt->variable, last_label != NULL);
        emit_statement(gen, stmt);
        last_label = stmt == last_label ? NULL : last_label;
    }
}

void mark_lifetime_ends(Codegen *gen, uint32_t first)
{
    for (uint32_t i = first; i < gen->frame.block_variables.count && is_reachable(gen); i++)
        mark(gen, "llvm.lifetime.end", gen->frame.block_variables.items[i]);
}
