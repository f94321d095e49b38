/* codegen/expr/branch.c: jumps, and the operators that need them (C17 6.5.13 to 6.5.15).
 * Code is dead exactly when no block is open: a destination opens one only if live code has jumped to it. */
#include "codegen/expr/expr.h"

IrBlock *destination_block(Codegen *gen, Destination *destination)
{
    if (!destination->block)
        destination->block = ir_block(&gen->builder, destination->name);
    return destination->block;
}

void emit_jump(Codegen *gen, Destination *destination)
{
    if (is_reachable(gen))
        ir_br(&gen->builder, destination_block(gen, destination));
}

void emit_destination(Codegen *gen, Destination *destination)
{
    destination->is_placed = true;
    if (destination->block)
        ir_start_block(&gen->builder, destination->block);
}

/* A constant condition needs no branch. The side that is not taken then gets no block, so `if (0) f();` emits
 * nothing. */
void branch_on_value(Codegen *gen, IrValue *truth, bool when, Destination *target, Destination *next)
{
    if (truth->kind == IR_INTEGER) {
        if (ir_is_zero(truth) != when)
            emit_jump(gen, target);
    } else if (is_reachable(gen)) {
        IrBlock *if_true = destination_block(gen, when ? target : next);
        ir_cond_br(&gen->builder, truth, if_true, destination_block(gen, when ? next : target));
    }
    emit_destination(gen, next);
}

/* Skips a conversion to bool of the result of &&, || or !, which is 0 or 1 already. */
static const Expr *bare_condition(const Expr *condition)
{
    while (condition->kind == EXPR_CONVERT && condition->conversion == CONVERT_TO_BOOL) {
        const Expr *operand = condition->operand;
        if (operand->kind != EXPR_LOGICAL && !(operand->kind == EXPR_UNARY && operand->op == OP_NOT))
            break;
        condition = operand;
    }
    return condition;
}

/* Every operand of a && b && c that is false decides the whole, as does every true one of a || b || c. `decisive` is
 * that deciding value. Each operand but the last jumps out if it has that value, and otherwise goes on to the next. */
static NOINLINE void branch_on_logical(Codegen *gen, const Expr *last, bool when, Destination *target,
                                       Destination *next)
{
    uint32_t bottom = gen->links.count;
    const Expr *operand = last;
    for (; operand->kind == EXPR_LOGICAL && operand->op == last->op; operand = bare_condition(operand->left))
        VEC_PUSH(gen->arena, gen->links, operand->right);

    bool decisive = last->op == OP_OR;
    while (gen->links.count > bottom) {
        Destination undecided = {.name = decisive ? "or.next" : "and.next"};
        branch_on(gen, operand, decisive, decisive == when ? target : next, &undecided);
        operand = VEC_POP(gen->links);
    }
    branch_on(gen, operand, when, target, next);
}

/* Lowers a condition as jumps, without computing its value: `!` only swaps the targets, and `if (a && b)` is two
 * branches. */
void branch_on(Codegen *gen, const Expr *condition, bool when, Destination *target, Destination *next)
{
    condition = bare_condition(condition);
    while (condition->kind == EXPR_UNARY && condition->op == OP_NOT) {
        condition = bare_condition(condition->operand);
        when = !when;
    }
    const void *outer = set_origin(gen, condition);
    if (!is_reachable(gen))
        emit_destination(gen, next);
    else if (condition->kind == EXPR_LOGICAL)
        branch_on_logical(gen, condition, when, target, next);
    else
        branch_on_value(gen, emit_truth(gen, emit_narrow_value(gen, condition)), when, target, next);
    set_origin(gen, outer);
}

/* The values with which the two arms of a choice reach its end. In SSA form two arms cannot assign one variable, so
 * a phi at the end picks the value of the arm that ran. A dead arm adds nothing. */
typedef struct Join {
    Destination end;
    IrIncoming arms[2];
    unsigned count;
} Join;

static void add_arm(Codegen *gen, Join *join, IrValue *value)
{
    if (is_reachable(gen))
        join->arms[join->count++] = (IrIncoming){value, gen->builder.block};
}

static IrValue *finish_join(Codegen *gen, Join *join, IrType *type)
{
    emit_destination(gen, &join->end);
    if (type == gen->module->void_type)
        return NULL;
    if (join->count == 2)
        return ir_phi(&gen->builder, type, join->arms, 2);
    return join->count ? join->arms[0].value : ir_undef(gen->module, type);
}

/* The right operand runs only if the left one does not decide (C17 6.5.13p4, 6.5.14p4).
 *
 *     a && b        entry:    br i1 %a, label %and.next, label %and.end
 *                   and.next: %b = ..., then br label %and.end
 *                   and.end:  phi i1 [ false, %entry ], [ %b, %and.next ] */
IrValue *emit_short_circuit(Codegen *gen, const Expr *logical, IrValue *left)
{
    bool decisive = logical->op == OP_OR;
    if (left->kind == IR_INTEGER)
        return ir_is_zero(left) != decisive ? left : emit_value(gen, logical->right);

    Join join = {.end.name = decisive ? "or.end" : "and.end"};
    Destination undecided = {.name = decisive ? "or.next" : "and.next"};
    add_arm(gen, &join, ir_bool(gen->module, decisive));
    branch_on_value(gen, left, decisive, &join.end, &undecided);
    if (is_reachable(gen))
        add_arm(gen, &join, emit_value(gen, logical->right));
    return finish_join(gen, &join, gen->module->i1);
}

/* ?: without a branch, which evaluates both arms. That is harmless for two literals, and is the rule for a vector
 * condition, where the top bit of each lane chooses (OpenCL C, "Operators"). */
static NOINLINE IrValue *emit_selection(Codegen *gen, const Expr *conditional)
{
    IrValue *condition = emit_value(gen, conditional->choice.condition);
    IrValue *if_true = emit_value(gen, conditional->choice.if_true);
    IrValue *if_false = emit_value(gen, conditional->choice.if_false);
    if (ir_is_vector(condition->type))
        condition = ir_compare(&gen->builder, IR_ICMP_SLT, condition, ir_zero(gen->module, condition->type));
    return ir_select(&gen->builder, condition, if_true, if_false);
}

static bool is_literal(const Expr *expr)
{
    return expr->kind == EXPR_INTEGER || expr->kind == EXPR_REAL;
}

IrValue *emit_conditional(Codegen *gen, const Expr *conditional)
{
    const Expr *if_true = conditional->choice.if_true, *if_false = conditional->choice.if_false;
    if (conditional->choice.condition->type->kind == TYPE_VECTOR || (is_literal(if_true) && is_literal(if_false)))
        return emit_selection(gen, conditional);

    Join join = {.end.name = "cond.end"};
    Destination then = {.name = "cond.true"}, otherwise = {.name = "cond.false"};
    branch_on(gen, conditional->choice.condition, false, &otherwise, &then);
    if (is_reachable(gen))
        add_arm(gen, &join, emit_value(gen, if_true));
    if (otherwise.block) {
        emit_jump(gen, &join.end);
        emit_destination(gen, &otherwise);
        add_arm(gen, &join, emit_value(gen, if_false));
    }
    return finish_join(gen, &join, value_type(gen, conditional->type));
}
