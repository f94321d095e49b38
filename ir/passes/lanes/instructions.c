/* ir/passes/lanes/instructions.c: writes an instruction in the forms that its shape calls for. One that is uniform or
 * linear stays a scalar. One that varies becomes vectors. One that is likely to be linear gets both, and a test. */
#include "ir/passes/lanes/widener.h"

static IrValue *both(Widener *widener, IrValue *a, IrValue *b)
{
    IrValue *yes = ir_bool(widener->module, true);
    return a == yes ? b : b == yes ? a : ir_binary(&widener->builder, IR_AND, 0, a, b);
}

/* What is computed from an inactive lane may be poison, on which nothing may branch. */
static IrValue *freeze(Widener *widener, IrValue *value)
{
    if (value->kind == IR_INTEGER)
        return value;
    IrInstruction *frozen = ir_instruction_new(widener->module, IR_FREEZE, 0, value->type, 1);
    frozen->operands[0] = value;
    return ir_emit(&widener->builder, frozen);
}

static void give_up_unless(Widener *widener, IrValue *condition)
{
    IrBlock *next = ir_block(&widener->builder, "checked");
    ir_cond_br(&widener->builder, freeze(widener, condition), next, widener->give_up);
    ir_start_block(&widener->builder, next);
}

/* Whether the last lane of a 32-bit value is reached from the first without wrapping around. */
static IrValue *stays_in_range(Widener *widener, IrValue *value, bool is_signed)
{
    int64_t span = shape_here(widener, value).stride * (widener->width - 1);
    int64_t edge = span > 0 ? (is_signed ? INT32_MAX : (int64_t)UINT32_MAX) : (is_signed ? INT32_MIN : 0);
    IrPredicate predicate =
        span > 0 ? (is_signed ? IR_ICMP_SLE : IR_ICMP_ULE) : (is_signed ? IR_ICMP_SGE : IR_ICMP_UGE);
    return ir_compare(&widener->builder, predicate, base_of(widener, value),
                      ir_integer(widener->module, value->type, edge - span));
}

void check_wrapping(Widener *widener, IrValue *value)
{
    for (int is_signed = 0; is_signed <= 1; is_signed++)
        if (facts_of(widener->plan, value)->must_not_wrap[is_signed] && shape_here(widener, value).kind == LINEAR)
            give_up_unless(widener, stays_in_range(widener, value, is_signed));
}

/* The base of `(long)(x + n)` is `(long)x + (long)n`. That is right for each active lane, even if the sum would
 * overflow in lane 0. `*is_linear` gets the tests for the values that may wrap. rule_out_wrapping() in shapes.c must
 * follow the same operands. */
static IrValue *extend_base(Widener *widener, IrValue *value, const IrInstruction *extension, IrValue **is_linear,
                            unsigned depth)
{
    bool is_signed = extension->value.opcode == IR_SEXT;
    Shape shape = shape_here(widener, value);
    if (shape.kind == LINEAR && can_widen_operands(widener->plan, value, is_signed, widener->place, depth)) {
        IrValue *const *operands = ((IrInstruction *)value)->operands;
        IrValue *left = extend_base(widener, operands[0], extension, is_linear, depth + 1);
        IrValue *right = extend_base(widener, operands[1], extension, is_linear, depth + 1);
        return ir_binary(&widener->builder, value->opcode, 0, left, right);
    }
    if (shape.kind == LIKELY_LINEAR ||
        (shape.kind == LINEAR && !facts_of(widener->plan, value)->must_not_wrap[is_signed]))
        *is_linear = both(widener, *is_linear, stays_in_range(widener, value, is_signed));
    return ir_cast(&widener->builder, extension->value.opcode, base_of(widener, value), extension->value.type);
}

/* The instruction on its operands' bases. `*is_linear` gets the tests under which that stands for all lanes. */
static IrValue *derive_base(Widener *widener, const IrInstruction *instruction, IrValue **is_linear)
{
    IrValue **operands = ARENA_ARRAY(widener->plan->arena, IrValue *, instruction->operand_count);
    bool is_uniform = true;
    *is_linear = ir_bool(widener->module, true);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        operands[i] = base_of(widener, instruction->operands[i]);
        *is_linear = both(widener, *is_linear, is_linear_now(widener, instruction->operands[i]));
        is_uniform = is_uniform && shape_here(widener, instruction->operands[i]).kind == UNIFORM;
    }
    IrOpcode opcode = instruction->value.opcode;
    if (!is_uniform && (opcode == IR_SEXT || opcode == IR_ZEXT))
        return extend_base(widener, instruction->operands[0], instruction, is_linear, 0);
    IrValue *base = emit_like(widener, instruction, instruction->value.type, operands);
    if (is_uniform) /* an active lane does just this */
        base->flags = instruction->value.flags & ~IR_HAS_NOTES;
    return base;
}

static IrValue *look_for_base(Widener *widener, IrValue *lanes, int64_t stride, IrValue **is_linear)
{
    IrBuilder *builder = &widener->builder;
    IrValue *base = ir_extract_element(builder, lanes, index_constant(widener, 0));
    IrValue *strays = restrict_mask(widener, ir_compare(builder, IR_ICMP_NE, lanes, spread(widener, base, stride)));
    IrValue *bits = mask_bits(widener, strays);
    *is_linear = ir_compare(builder, IR_ICMP_EQ, bits, ir_zero(widener->module, bits->type));
    return base;
}

/* Gives up unless all lanes agree. */
static IrValue *agree_on_guard(Widener *widener, const IrInstruction *guard)
{
    IrBuilder *builder = &widener->builder;
    IrValue *answers;
    widen_operation(widener, guard, &answers);
    IrValue *bits = freeze(widener, mask_bits(widener, answers));
    IrValue *all = ir_compare(builder, IR_ICMP_EQ, bits, ir_integer(widener->module, bits->type, -1));
    IrValue *none = ir_compare(builder, IR_ICMP_EQ, bits, ir_zero(widener->module, bits->type));
    give_up_unless(widener, ir_binary(builder, IR_OR, 0, all, none));
    return all;
}

static bool has_only_uniform_operands(const Widener *widener, const IrInstruction *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (shape_here(widener, instruction->operands[i]).kind != UNIFORM)
            return false;
    return true;
}

static void widen_result(Widener *widener, IrInstruction *instruction)
{
    IrValue *value = &instruction->value, *is_linear = NULL;
    const LaneFacts *facts = facts_of(widener->plan, value);
    Widened *widened = &widener->values[value->number];
    if (is_regular(facts->shape)) {
        bool is_guard = value->opcode == IR_ICMP && !has_only_uniform_operands(widener, instruction);
        widened->base.value =
            is_guard ? agree_on_guard(widener, instruction) : derive_base(widener, instruction, &is_linear);
        check_wrapping(widener, value);
        return;
    }
    IrValue *parts[MOST_PARTS];
    if (value->opcode == IR_LOAD)
        widen_load(widener, instruction, parts);
    else
        widen_operation(widener, instruction, parts);
    widened->parts = ARENA_ARRAY(widener->plan->arena, Made, part_count(value->type));
    for (unsigned i = 0; i < part_count(value->type); i++)
        widened->parts[i].value = parts[i];
    if (facts->shape.kind == LIKELY_LINEAR) {
        widened->base.value = facts->needs_looking ? look_for_base(widener, parts[0], facts->shape.stride, &is_linear)
                                                   : derive_base(widener, instruction, &is_linear);
        widened->is_linear.value = freeze(widener, is_linear);
    }
}

void widen_instruction(Widener *widener, IrInstruction *instruction)
{
    IrValue *is_linear;
    widener->builder.loc = instruction->loc;
    if (instruction->value.opcode == IR_ALLOCA)
        widener->values[instruction->value.number].base.value =
            ir_alloca(&widener->builder, ir_named_type(instruction), ir_alignment(instruction));
    else if (ir_has_result(instruction))
        widen_result(widener, instruction);
    else if (has_only_uniform_operands(widener, instruction)) /* a store that all lanes agree on, or a trap */
        derive_base(widener, instruction, &is_linear);
    else
        widen_store(widener, instruction);
}
