/* codegen/stmt.h: statements. */
#ifndef CLEF_CODEGEN_STMT_H
#define CLEF_CODEGEN_STMT_H

#include "codegen/expr/expr.h"

/* codegen/stmt.c */
void emit_statement(Codegen *gen, const Stmt *stmt);
IrValue *emit_statement_expression(Codegen *gen, const Expr *expr);

/* codegen/cleanup.c */
void allocate_variable_array(Codegen *gen, Symbol *array);
/* Runs the clean-ups from `inner` out to `outer`, and jumps. All the jumps to one target share that code. */
void emit_jump_out(Codegen *gen, const Cleanup *inner, const Cleanup *outer, Destination *target);
/* Likewise, but gotos share that code whatever their labels; finish_scope() emits it. */
void emit_goto(Codegen *gen, const Cleanup *inner, Label *label);
/* At the end of a block, whether or not the code there is dead. */
void finish_scope(Codegen *gen, const Cleanup *inner, const Cleanup *outer);

/* codegen/lifetime.c */
void emit_statements_with_lifetimes(Codegen *gen, const Stmt *compound);
void mark_lifetime_ends(Codegen *gen, uint32_t first);

/* For the variables that have started since `frame.block_variables` had this count. */
static inline void end_lifetimes(Codegen *gen, uint32_t first)
{
    if (UNLIKELY(gen->frame.block_variables.count > first))
        mark_lifetime_ends(gen, first);
}

/* codegen/label.c */
Destination *label_destination(Codegen *gen, Label *label);
IrValue *label_address(Codegen *gen, Label *label);
void emit_label(Codegen *gen, Label *label);
/* Whether a jump from outside could land in the statement. */
bool holds_label(const Stmt *stmt);
/* Jumps to the case that the value selects. */
void emit_case_selection(Codegen *gen, IrValue *value, Switch *cases);
void emit_computed_goto(Codegen *gen, IrValue *address);
/* At the end of a function, after its last terminator. */
void finish_labels(Codegen *gen);

/* codegen/asm.c */
void emit_asm(Codegen *gen, const Asm *assembly, Loc loc);
/* For `register char *top asm("sp")`, stores what that register holds now. It does nothing for an ordinary register,
 * whose name only says where the variable goes as an operand of assembly. */
void copy_live_register(Codegen *gen, const Symbol *variable, Address to);

#endif
