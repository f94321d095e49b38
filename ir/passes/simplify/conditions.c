/* ir/passes/simplify/conditions.c: comparisons, and what chooses by them: selects, branches and phis.
 *
 *     %less = icmp slt i32 %a, %b
 *     %int = zext i1 %less to i32          ->      br i1 %less, ...
 *     %test = icmp ne i32 %int, 0
 *     br i1 %test, ... */
#include "ir/passes/simplify/simplify.h"

/* A floating predicate is a set of outcomes; see ir/opcodes.def. */
IrPredicate ir_opposite_predicate(IrPredicate predicate)
{
    static const uint8_t opposites[] = {
        [IR_ICMP_EQ] = IR_ICMP_NE,   [IR_ICMP_NE] = IR_ICMP_EQ,   [IR_ICMP_UGT] = IR_ICMP_ULE,
        [IR_ICMP_UGE] = IR_ICMP_ULT, [IR_ICMP_ULT] = IR_ICMP_UGE, [IR_ICMP_ULE] = IR_ICMP_UGT,
        [IR_ICMP_SGT] = IR_ICMP_SLE, [IR_ICMP_SGE] = IR_ICMP_SLT, [IR_ICMP_SLT] = IR_ICMP_SGE,
        [IR_ICMP_SLE] = IR_ICMP_SGT};
    return ir_is_integer_predicate(predicate) ? opposites[predicate] : predicate ^ IR_FCMP_TRUE;
}

IrPredicate ir_mirrored_predicate(IrPredicate predicate)
{
    static const uint8_t mirrors[] = {
        [IR_ICMP_EQ] = IR_ICMP_EQ,   [IR_ICMP_NE] = IR_ICMP_NE,   [IR_ICMP_UGT] = IR_ICMP_ULT,
        [IR_ICMP_UGE] = IR_ICMP_ULE, [IR_ICMP_ULT] = IR_ICMP_UGT, [IR_ICMP_ULE] = IR_ICMP_UGE,
        [IR_ICMP_SGT] = IR_ICMP_SLT, [IR_ICMP_SGE] = IR_ICMP_SLE, [IR_ICMP_SLT] = IR_ICMP_SGT,
        [IR_ICMP_SLE] = IR_ICMP_SGE};
    if (ir_is_integer_predicate(predicate))
        return mirrors[predicate];
    unsigned order = predicate & IR_FCMP_ONE;
    return order == IR_FCMP_OGT || order == IR_FCMP_OLT ? predicate ^ IR_FCMP_ONE : predicate;
}

static bool is_signed_order(IrPredicate predicate)
{
    return predicate == IR_ICMP_SGT || predicate == IR_ICMP_SGE || predicate == IR_ICMP_SLT || predicate == IR_ICMP_SLE;
}

static IrValue *compare_instead(IrInstruction *comparison, IrPredicate predicate, IrValue *left, IrValue *right)
{
    comparison->detail = predicate;
    return ir_rewrite(comparison, comparison->value.opcode, comparison->value.flags & IR_FAST, left, right);
}

/* A value that is one of two constants, as a condition decides. */
typedef struct Choice {
    IrValue *condition, *if_true, *if_false;
} Choice;

static Choice as_choice(IrModule *module, IrValue *value)
{
    const IrInstruction *select = ir_made_by(value, IR_SELECT), *extension = ir_extension(value);
    if (select && ir_is_constant(select->operands[1]) && ir_is_constant(select->operands[2]))
        return (Choice){select->operands[0], select->operands[1], select->operands[2]};
    IrValue *truth = extension ? extension->operands[0] : value;
    if (ir_scalar_type(truth->type) != module->i1)
        return (Choice){0};
    return (Choice){truth, ir_integer(module, value->type, ir_made_by(value, IR_SEXT) ? -1 : 1),
                    ir_zero(module, value->type)};
}

/* It tries both constants. */
static IrValue *compare_choice(IrEditor *editor, const IrInstruction *comparison)
{
    IrModule *module = editor->module;
    Choice choice = as_choice(module, comparison->operands[0]);
    if (!choice.condition || choice.condition->type != comparison->value.type)
        return NULL;
    IrValue *if_true = ir_fold_compare(module, comparison->detail, choice.if_true, comparison->operands[1]);
    IrValue *if_false = ir_fold_compare(module, comparison->detail, choice.if_false, comparison->operands[1]);
    if (!if_true || !if_false || !ir_splat_of(module, if_true) || !ir_splat_of(module, if_false))
        return NULL;
    return if_true == if_false    ? if_true
           : ir_is_zero(if_false) ? choice.condition
                                  : ir_build_not(editor, choice.condition);
}

/* If an order holds for both the least and the greatest value that the left side can have, it holds for all. */
static IrValue *compare_range(IrModule *module, const IrInstruction *comparison, IrValue *constant)
{
    IrPredicate predicate = comparison->detail;
    uint64_t ones = ir_possible_ones(module, comparison->operands[0]);
    if (ir_is_integer_equality(predicate))
        return ir_unsigned_value(constant) & ~ones ? ir_integer(module, comparison->value.type, predicate == IR_ICMP_NE)
                                                   : NULL;
    if (is_signed_order(predicate) && ones >> (constant->type->bits - 1))
        return NULL;
    const IrValue *at_least = ir_fold_compare(module, predicate, ir_zero(module, constant->type), constant);
    const IrValue *at_most =
        ir_fold_compare(module, predicate, ir_integer(module, constant->type, (int64_t)ones), constant);
    return at_least == at_most ? ir_integer(module, comparison->value.type, !ir_is_zero(at_least)) : NULL;
}

/* x + 1 == 5 is x == 4, and a - b == 0 is a == b. */
static IrValue *solve_equation(IrModule *module, IrInstruction *comparison)
{
    IrValue *left = comparison->operands[0], *right = comparison->operands[1];
    const IrInstruction *sum = ir_made_by(left, IR_ADD),
                        *difference = ir_made_by(left, left->opcode == IR_XOR ? IR_XOR : IR_SUB);
    if (sum && ir_splat_of(module, sum->operands[1]))
        return compare_instead(comparison, comparison->detail, sum->operands[0],
                               ir_fold_binary(module, IR_SUB, right, sum->operands[1]));
    return difference && ir_is_zero(right)
               ? compare_instead(comparison, comparison->detail, difference->operands[0], difference->operands[1])
               : NULL;
}

/* Widening keeps equality and order, except that a zext changes the signed order. */
static IrValue *compare_before_extension(IrModule *module, IrInstruction *comparison)
{
    const IrValue *left = comparison->operands[0];
    const IrInstruction *extension =
        comparison->value.opcode == IR_FCMP ? ir_made_by(left, IR_FPEXT) : ir_extension(left);
    if (!extension || (extension->value.opcode == IR_ZEXT && is_signed_order(comparison->detail)))
        return NULL;
    IrValue *narrow = extension->operands[0];
    IrValue *other = ir_lane_bits(narrow) > 1
                         ? ir_before_extension(module, comparison->operands[1], extension->value.opcode, narrow->type)
                         : NULL;
    return other ? compare_instead(comparison, comparison->detail, narrow, other) : NULL;
}

IrValue *ir_simplify_comparison(IrEditor *editor, IrInstruction *comparison)
{
    IrModule *module = editor->module;
    IrValue *left = comparison->operands[0], *right = comparison->operands[1];
    IrPredicate predicate = comparison->detail;
    if (ir_is_constant(left) && !ir_is_constant(right))
        return compare_instead(comparison, ir_mirrored_predicate(predicate), right, left);
    if (!ir_is_integer_predicate(predicate))
        return compare_before_extension(module, comparison);
    if (left == right) {
        IrValue *any = ir_i32(module, 0);
        return ir_integer(module, comparison->value.type, !ir_is_zero(ir_fold_compare(module, predicate, any, any)));
    }
    if (right->kind == IR_ZERO && ir_is_integer_equality(predicate) && ir_is_variable(left))
        return ir_bool(module, predicate == IR_ICMP_NE);
    IrValue *constant = ir_splat_of(module, right), *result = NULL;
    if (constant && constant->type->bits <= 64) {
        result = compare_choice(editor, comparison);
        result = result ? result : compare_range(module, comparison, constant);
        result = result || !ir_is_integer_equality(predicate) ? result : solve_equation(module, comparison);
    }
    return result ? result : compare_before_extension(module, comparison);
}

/* c ? 1 : 0 only widens c. */
static IrValue *widen_condition(IrEditor *editor, const IrInstruction *select)
{
    IrValue *condition = select->operands[0];
    const IrValue *if_true = ir_splat_of(editor->module, select->operands[1]),
                  *if_false = ir_splat_of(editor->module, select->operands[2]);
    IrType *type = select->value.type;
    if (!if_true || !if_false || if_true->kind != IR_INTEGER || if_true->type->bits > 64 ||
        ir_is_vector(type) != ir_is_vector(condition->type))
        return NULL;
    if (type == condition->type)
        return ir_is_zero(if_false) ? condition : ir_build_not(editor, condition);
    int64_t number = ir_signed_value(if_true);
    return ir_is_zero(if_false) && (number == 1 || number == -1)
               ? ir_cast(ir_build(editor), number == 1 ? IR_ZEXT : IR_SEXT, condition, type)
               : NULL;
}

/* The operands of a select or a branch are a condition and two outcomes. Metadata may give the outcomes' weights. */
static IrValue *drop_negation(IrEditor *editor, IrInstruction *choice)
{
    IrValue *plain = ir_negated(editor->module, choice->operands[0]), *if_true = choice->operands[1];
    const IrNotes *notes = plain ? ir_find_notes(editor->function, choice) : NULL;
    if (!plain || (notes && notes->attachments))
        return NULL;
    choice->operands[0] = plain;
    choice->operands[1] = choice->operands[2];
    choice->operands[2] = if_true;
    return &choice->value;
}

IrValue *ir_simplify_select(IrEditor *editor, IrInstruction *select)
{
    IrValue **operands = select->operands;
    const IrValue *known = ir_splat_of(editor->module, operands[0]);
    if (known)
        return operands[ir_is_zero(known) ? 2 : 1];
    if (operands[1] == operands[2] || ir_is_undefined(operands[0]))
        return operands[1];
    for (int arm = 1; arm <= 2; arm++) {
        const IrInstruction *inner = ir_made_by(operands[arm], IR_SELECT);
        if (inner && inner->operands[0] == operands[0]) {
            operands[arm] = inner->operands[arm];
            return &select->value;
        }
        if (ir_is_undefined(operands[arm]) && ir_is_constant(operands[3 - arm]))
            return operands[3 - arm];
    }
    IrValue *result = drop_negation(editor, select);
    return result ? result : widen_condition(editor, select);
}

IrValue *ir_simplify_branch(IrEditor *editor, IrInstruction *branch)
{
    return ir_is_conditional_branch(branch) ? drop_negation(editor, branch) : NULL;
}

static bool is_ready_before(IrEditor *editor, const IrValue *value, const IrBlock *block)
{
    if (value->kind != IR_INSTRUCTION)
        return true;
    const IrFlow *flow = ir_flow_of(editor);
    const IrFlowNode *made_in = ir_flow_node(flow, value), *node = ir_flow_node(flow, &block->value);
    return made_in && made_in != node && value->opcode != IR_INVOKE && ir_dominates(made_in, node);
}

/* A phi with one value needs no choice. An entry that is undefined may as well be that value, if it is at hand. */
IrValue *ir_simplify_phi(IrEditor *editor, IrInstruction *phi)
{
    IrValue *only = NULL, *undefined = NULL;
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        IrValue *value = phi->operands[i];
        if (value == &phi->value || value == only)
            continue;
        if (ir_is_undefined(value))
            undefined = undefined && value->kind == IR_POISON ? undefined : value;
        else if (only)
            return NULL;
        else
            only = value;
    }
    return !only ? undefined : !undefined || is_ready_before(editor, only, editor->block) ? only : NULL;
}
