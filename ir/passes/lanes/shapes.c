/* ir/passes/lanes/shapes.c: finds how each value differs among the lanes (Sampaio and others, "Divergence Analysis",
 * 2013). If x is linear with the stride 1, then 2 * x + n has the stride 2, and &floats[x] has the stride 4, so one
 * instruction can load for all lanes.
 *
 * Shapes depend on where lanes part and meet, and that depends on the shapes of conditions. So all starts out as good
 * as it can be, and the two analyses take turns until no shape gets worse. */
#include "ir/passes/lanes/plan.h"

/* Larger strides are of no use, and these cannot overflow when they are multiplied. */
enum { GREATEST_STRIDE = 1 << 16 };
enum { DEEPEST_WIDENING = 6, DEEPEST_GUARD = 6, MOST_OPERANDS_OF_GUARD = 8 };

static const Shape uniform = {UNIFORM, 0}, varying = {VARYING, 0};

bool is_left_behind(const Plan *plan, const IrValue *value, const Place *user)
{
    const Place *place = value->kind == IR_INSTRUCTION ? facts_of(plan, value)->place : NULL;
    for (const IrLoop *loop = place ? place->loop : NULL; loop; loop = loop->parent) {
        const Place *end = facts_of(plan, &loop->header->block->value)->place->end;
        if (end->has_uneven_exits && user->order > end->order)
            return true;
    }
    return false;
}

Shape shape_at(const Plan *plan, const IrValue *value, const Place *user)
{
    if (value->kind != IR_INSTRUCTION && value->kind != IR_ARGUMENT)
        return uniform;
    return is_left_behind(plan, value, user) ? varying : facts_of(plan, value)->shape;
}

/* The best shape that is no better than either. */
static Shape join(Shape a, Shape b)
{
    if (a.kind == NO_SHAPE_YET || b.kind == NO_SHAPE_YET)
        return a.kind == NO_SHAPE_YET ? b : a;
    if (a.kind == VARYING || b.kind == VARYING || a.stride != b.stride)
        return varying;
    return a.kind == LIKELY_LINEAR ? a : b;
}

static bool can_be_linear(const IrType *type)
{
    return ir_is_pointer(type) || (ir_is_integer(type) && (type->bits == 32 || type->bits == 64));
}

static bool is_small(int64_t stride)
{
    return stride >= -GREATEST_STRIDE && stride <= GREATEST_STRIDE;
}

/* The shape of `sum + term * scale`. */
static Shape add_scaled(Shape sum, Shape term, int64_t scale)
{
    if (term.kind == UNIFORM)
        return sum;
    if (sum.kind == VARYING || term.kind == VARYING || !is_small(scale))
        return varying;
    int64_t stride = sum.stride + term.stride * scale;
    bool is_certain = is_regular(sum) && is_regular(term);
    if (stride == 0 || !is_small(stride))
        return stride == 0 && is_certain ? uniform : varying;
    return (Shape){is_certain ? LINEAR : LIKELY_LINEAR, stride};
}

static Shape shape_of_address(const Plan *plan, const IrInstruction *gep, const Place *place)
{
    Shape shape = shape_at(plan, gep->operands[0], place);
    IrType *type = ir_named_type(gep), *size_type = ir_size_type(plan->module, gep->value.type->address_space);
    for (uint32_t i = 1; i < gep->operand_count; i++) {
        const IrValue *index = gep->operands[i];
        if (i > 1)
            type = ir_member_type(type, type->kind == IR_TYPE_STRUCT ? ir_unsigned_value(index) : 0);
        Shape term = shape_at(plan, index, place);
        if (term.kind != UNIFORM && index->type != size_type)
            return varying;
        shape = add_scaled(shape, term, (int64_t)MIN(ir_size_of(plan->module, type), INT32_MAX));
    }
    return shape;
}

static Shape shape_of_product(const IrInstruction *product, Shape left)
{
    const IrValue *right = product->operands[1];
    if (right->kind != IR_INTEGER)
        return varying;
    if (product->value.opcode == IR_MUL)
        return add_scaled(uniform, left, ir_signed_value(right));
    return ir_unsigned_value(right) < 31 ? add_scaled(uniform, left, 1 << ir_unsigned_value(right)) : varying;
}

bool can_widen_operands(const Plan *plan, const IrValue *value, bool is_signed, const Place *user, unsigned depth)
{
    IrOpcode opcode = value->kind == IR_INSTRUCTION ? value->opcode : IR_RET;
    bool is_sum = opcode == IR_ADD || opcode == IR_SUB;
    bool is_product = (opcode == IR_MUL || opcode == IR_SHL) && shape_at(plan, value, user).stride != 0 &&
                      ir_signed_value(((const IrInstruction *)value)->operands[1]) > 0;
    return (is_sum || is_product) && value->flags & (is_signed ? IR_NSW : IR_NUW) && depth < DEEPEST_WIDENING;
}

/* The lanes 0xfffffffe, 0xffffffff, 0, 1 are linear in 32 bits, but not in 64. This says whether that cannot be, once
 * the function has been told where to give up if it is. */
static bool rule_out_wrapping(Plan *plan, const IrValue *value, bool is_signed, const Place *user, unsigned depth)
{
    Shape shape = shape_at(plan, value, user);
    if (shape.kind != LINEAR)
        return shape.kind == UNIFORM;
    if (can_widen_operands(plan, value, is_signed, user, depth)) {
        IrValue *const *operands = ((const IrInstruction *)value)->operands;
        bool is_left_safe = rule_out_wrapping(plan, operands[0], is_signed, user, depth + 1);
        return rule_out_wrapping(plan, operands[1], is_signed, user, depth + 1) && is_left_safe;
    }
    LaneFacts *facts = facts_of(plan, value);
    return facts->must_not_wrap[is_signed] = facts->is_pristine;
}

static Shape shape_of_extension(Plan *plan, const IrInstruction *extension, const Place *place)
{
    const IrValue *narrow = extension->operands[0];
    Shape shape = shape_at(plan, narrow, place);
    if (shape.kind == LINEAR && !rule_out_wrapping(plan, narrow, extension->value.opcode == IR_SEXT, place, 0))
        shape.kind = LIKELY_LINEAR;
    return shape;
}

/* VARYING unless it follows from the operands' shapes that the result is linear, or as likely so as they are. */
static Shape derive_shape(Plan *plan, const IrInstruction *instruction, const Place *place)
{
    Shape first = shape_at(plan, instruction->operands[0], place);
    switch (instruction->value.opcode) {
    case IR_ADD: return add_scaled(first, shape_at(plan, instruction->operands[1], place), 1);
    case IR_SUB: return add_scaled(first, shape_at(plan, instruction->operands[1], place), -1);
    case IR_MUL:
    case IR_SHL: return shape_of_product(instruction, first);
    case IR_GETELEMENTPTR: return shape_of_address(plan, instruction, place);
    case IR_SEXT:
    case IR_ZEXT: return shape_of_extension(plan, instruction, place);
    case IR_TRUNC:
    case IR_BITCAST:
    case IR_ADDRSPACECAST: return first;
    case IR_SELECT:
        return first.kind != UNIFORM ? varying
                                     : join(shape_at(plan, instruction->operands[1], place),
                                            shape_at(plan, instruction->operands[2], place));
    default: return varying;
    }
}

/* The stride of the operand that is linear, if the other is uniform or has the same; otherwise 0. */
static int64_t stride_of_choice(const Plan *plan, IrValue *const *pair, const Place *place)
{
    Shape a = shape_at(plan, pair[0], place), b = shape_at(plan, pair[1], place);
    return a.kind == UNIFORM ? b.stride : b.kind == UNIFORM || a.stride == b.stride ? a.stride : 0;
}

/* Clamping and wrapping an index change it only at the edges. Gives the stride that it has elsewhere, or 0. */
static int64_t guess_stride(const Plan *plan, const IrInstruction *instruction, const Place *place)
{
    IrValue *const *operands = instruction->operands;
    IrIntrinsic intrinsic = ir_called_intrinsic(instruction);
    IrOpcode opcode = instruction->value.opcode;
    if (opcode == IR_SELECT || intrinsic == IR_INTRINSIC_SMIN || intrinsic == IR_INTRINSIC_SMAX ||
        intrinsic == IR_INTRINSIC_UMIN || intrinsic == IR_INTRINSIC_UMAX)
        return stride_of_choice(plan, operands + 1, place);
    bool wraps = opcode == IR_AND || opcode == IR_UREM || opcode == IR_SREM;
    if (!wraps || shape_at(plan, operands[1], place).kind != UNIFORM)
        return 0;
    uint64_t bound = operands[1]->kind == IR_INTEGER ? ir_unsigned_value(operands[1]) + (opcode == IR_AND) : 0;
    return bound % MOST_LANES == 0 ? shape_at(plan, operands[0], place).stride : 0;
}

static Shape shape_of_phi(const Plan *plan, const IrInstruction *phi, const Place *place)
{
    if (place->is_merge || (place == place->header && place->end->is_merge))
        return varying;
    Shape shape = {NO_SHAPE_YET, 0};
    for (uint32_t i = 0; i < phi->operand_count; i += 2)
        shape = join(shape, shape_at(plan, phi->operands[i], facts_of(plan, phi->operands[i + 1])->place));
    return shape.kind == LIKELY_LINEAR ? varying : shape;
}

/* `if (x >= width) return` parts the lanes at most once in a row, so the function may as well give up there. */
static bool is_assumed_uniform(const Plan *plan, const IrInstruction *comparison, const Place *place)
{
    const LaneFacts *facts = facts_of(plan, &comparison->value);
    return facts->is_guard && facts->is_pristine && runs_all_lanes(plan, place) &&
           is_regular(shape_at(plan, comparison->operands[0], place)) &&
           is_regular(shape_at(plan, comparison->operands[1], place));
}

static Shape shape_of_instruction(Plan *plan, const IrInstruction *instruction, const Place *place)
{
    if (instruction->value.opcode == IR_PHI)
        return shape_of_phi(plan, instruction, place);
    bool is_uniform = true;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        is_uniform = is_uniform && shape_at(plan, instruction->operands[i], place).kind == UNIFORM;
    if (is_uniform || is_assumed_uniform(plan, instruction, place))
        return uniform;
    if (!can_be_linear(instruction->value.type))
        return varying;
    Shape shape = derive_shape(plan, instruction, place);
    int64_t stride = shape.kind == VARYING ? guess_stride(plan, instruction, place) : 0;
    facts_of(plan, &instruction->value)->needs_looking = stride != 0;
    return stride ? (Shape){LIKELY_LINEAR, stride} : shape;
}

static bool update_shapes(Plan *plan, const Place *place)
{
    bool has_changed = false;
    IR_FOR_EACH_INSTRUCTION (instruction, place->block) {
        if (!ir_has_result(instruction))
            continue;
        Shape *known = &facts_of(plan, &instruction->value)->shape;
        Shape shape = join(*known, shape_of_instruction(plan, instruction, place));
        has_changed |= shape.kind != known->kind;
        *known = shape;
    }
    return has_changed;
}

/* Private arrays are the function's own, so giving up forgets them. */
static bool changes_something(const Plan *plan, const IrInstruction *instruction)
{
    if (instruction->value.opcode == IR_STORE)
        return !ir_is_variable(ir_accessed_location(plan->module, instruction).base);
    return ir_effects(plan->editor, instruction) & IR_WRITES;
}

static void find_pristine_values(Plan *plan)
{
    VEC_FOR_EACH (place, plan->places) {
        for (IrInstruction *next = (*place)->block ? (*place)->block->first : NULL; next; next = next->next) {
            if (ir_has_result(next))
                facts_of(plan, &next->value)->is_pristine = true;
            if (!changes_something(plan, next))
                continue;
            /* In a loop, the change also comes before the next turn. */
            const IrLoop *loop = (*place)->loop;
            while (loop && loop->parent)
                loop = loop->parent;
            uint32_t start = loop ? facts_of(plan, &loop->header->block->value)->place->order : UINT32_MAX;
            for (uint32_t i = 0; i < plan->editor->value_count; i++)
                plan->facts[i].is_pristine &= plan->facts[i].place && plan->facts[i].place->order < start;
            return;
        }
    }
}

/* It follows `a && b` and `a || b`, as selects or as phis. To follow phis of many edges would take exponential time. */
static void mark_guards(Plan *plan, const IrValue *condition, unsigned depth)
{
    const IrInstruction *instruction = condition->kind == IR_INSTRUCTION ? (const IrInstruction *)condition : NULL;
    if (!instruction || condition->type != plan->module->i1 || depth > DEEPEST_GUARD ||
        instruction->operand_count > MOST_OPERANDS_OF_GUARD)
        return;
    facts_of(plan, condition)->is_guard = condition->opcode == IR_ICMP && !facts_of(plan, condition)->place->loop;
    for (uint32_t i = 0; condition->opcode != IR_ICMP && i < instruction->operand_count; i++)
        mark_guards(plan, instruction->operands[i], depth + 1);
}

static void find_guards(Plan *plan)
{
    IR_FOR_EACH_BLOCK (block, plan->editor->function)
        for (uint32_t i = 1; ir_is_conditional_branch(block->last) && i <= 2; i++)
            if (((IrBlock *)block->last->operands[i])->last->value.opcode == IR_RET)
                mark_guards(plan, block->last->operands[0], 0);
}

void find_shapes(Plan *plan)
{
    for (uint32_t i = 0; i < plan->editor->function->global.value_type->count; i++)
        plan->facts[i].shape = i < FIRST_UNIFORM_PARAMETER ? (Shape){LINEAR, 1} : uniform;
    find_pristine_values(plan);
    find_guards(plan);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        VEC_FOR_EACH (place, plan->places)
            has_changed |= (*place)->block && update_shapes(plan, *place);
        schedule_places(plan);
    }
}
