/* ir/passes/simplify/vectors.c: follows each lane of a vector back through swizzles to where it was made.
 *
 *     %v = insertelement %old, %a, 0
 *     %w = shufflevector %v, undef, <1, 0>      ->      (every use of %y is one of %a)
 *     %y = extractelement %w, 1
 *
 * A vector whose lanes all come from at most two others takes one shufflevector, however it was put together. */
#include "ir/passes/simplify/simplify.h"

enum { MOST_LANES = 16, MOST_STEPS = 24, SCALAR = -1 };

/* A lane of a vector, or a scalar. `source` is NULL if nothing may depend on the lane. */
typedef struct Lane {
    IrValue *source;
    int index;
} Lane;

/* SCALAR unless it is a constant within the vector. */
static int lane_number(const IrValue *index, const IrValue *vector)
{
    bool is_known = index->kind == IR_INTEGER && index->type->bits <= 64 &&
                    ir_unsigned_value(index) < MIN(vector->type->count, INT16_MAX);
    return is_known ? (int)ir_unsigned_value(index) : SCALAR;
}

static Lane shuffled_lane(IrModule *module, const IrInstruction *shuffle, int index)
{
    const IrValue *selector = ir_element(module, shuffle->operands[2], (uint64_t)index);
    if (selector->kind != IR_INTEGER)
        return (Lane){NULL, SCALAR};
    uint64_t lane = ir_unsigned_value(selector), width = shuffle->operands[0]->type->count;
    return (Lane){shuffle->operands[lane >= width], (int)(lane >= width ? lane - width : lane)};
}

/* It ends at a scalar, or at a vector that was computed as a whole. */
static Lane trace(IrModule *module, Lane lane)
{
    for (int step = 0; step < MOST_STEPS && lane.source && lane.source->kind == IR_INSTRUCTION; step++) {
        const IrInstruction *maker = (IrInstruction *)lane.source;
        int index = maker->value.opcode == IR_INSERTELEMENT ? lane_number(maker->operands[2], lane.source) : SCALAR;
        if (maker->value.opcode == IR_SHUFFLEVECTOR)
            lane = shuffled_lane(module, maker, lane.index);
        else if (index == SCALAR)
            break;
        else if (index == lane.index)
            return (Lane){maker->operands[1], SCALAR};
        else
            lane.source = maker->operands[0];
    }
    bool is_constant = lane.source && ir_is_constant(lane.source) && lane.source->kind != IR_EXPRESSION;
    return is_constant ? (Lane){ir_element(module, lane.source, (uint64_t)lane.index), SCALAR} : lane;
}

IrValue *ir_simplify_extracted_lane(IrEditor *editor, IrInstruction *extraction)
{
    IrValue *vector = extraction->operands[0];
    int index = lane_number(extraction->operands[1], vector);
    Lane lane = index == SCALAR ? (Lane){vector, 0} : trace(editor->module, (Lane){vector, index});
    if (lane.index == SCALAR)
        return lane.source ? lane.source : ir_undef(editor->module, extraction->value.type);
    return lane.source == vector
               ? NULL
               : ir_rewrite(extraction, IR_EXTRACTELEMENT, 0, lane.source, ir_i32(editor->module, lane.index));
}

/* The operands of the shufflevector that is being planned. Constant lanes are gathered in the second. */
typedef struct Plan {
    IrValue *sources[2];
    IrValue *constants[MOST_LANES];
    Lane lanes[MOST_LANES];
    int constant_count;
} Plan;

static bool add_lane(Plan *plan, Lane *lane)
{
    const IrInstruction *extraction =
        lane->source && lane->index == SCALAR ? ir_made_by(lane->source, IR_EXTRACTELEMENT) : NULL;
    if (extraction && lane_number(extraction->operands[1], extraction->operands[0]) != SCALAR)
        *lane = (Lane){extraction->operands[0], lane_number(extraction->operands[1], extraction->operands[0])};
    if (!lane->source || ir_is_undefined(lane->source))
        return true;
    if (lane->index == SCALAR) {
        plan->constants[plan->constant_count++] = lane->source;
        return ir_is_leaf_constant(lane->source);
    }
    int place = plan->sources[0] && plan->sources[0] != lane->source;
    if (plan->sources[place] && plan->sources[place] != lane->source)
        return false;
    plan->sources[place] = lane->source;
    return lane->source->type == plan->sources[0]->type && lane->source->type->count <= MOST_LANES;
}

static bool gather_constants(IrModule *module, Plan *plan)
{
    IrType *type = plan->sources[0]->type;
    if (plan->sources[1] || plan->constant_count > (int)type->count)
        return false;
    for (uint64_t i = (uint64_t)plan->constant_count; i < type->count; i++)
        plan->constants[i] = plan->constants[0];
    plan->sources[1] = ir_aggregate(module, type, plan->constants);
    return true;
}

/* Fills in a mask, and says whether it takes each lane of the first source in its place. A lane that was never set gets
 * some value: a mask's own undefined lanes are poison, which would spread if the vector were read as one number. */
static bool write_mask(const Plan *plan, int count, int *mask)
{
    int width = (int)plan->sources[0]->type->count, next_constant = width;
    bool is_identity = count == width;
    for (int i = 0; i < count; i++) {
        const Lane *lane = &plan->lanes[i];
        if (!lane->source || ir_is_undefined(lane->source))
            mask[i] = lane->source && lane->source->kind == IR_UNDEF ? i % width : -1;
        else
            mask[i] =
                lane->index == SCALAR ? next_constant++ : lane->index + (lane->source == plan->sources[0] ? 0 : width);
        is_identity &= mask[i] == i || mask[i] < 0;
    }
    return is_identity;
}

/* Whether the plan uses the instruction's own operands, and so gains nothing. */
static bool is_same_work(const Plan *plan, const IrInstruction *instruction)
{
    IrValue *const *operands = instruction->operands;
    if (instruction->value.opcode == IR_INSERTELEMENT)
        return plan->sources[0] == operands[0] && plan->constant_count > 0;
    for (int i = 0; i < 2; i++)
        if (!ir_is_constant(operands[i]) && operands[i] != plan->sources[0] && operands[i] != plan->sources[1])
            return false;
    return true;
}

static IrValue *as_one_shuffle(IrEditor *editor, IrInstruction *instruction)
{
    int count = (int)instruction->value.type->count, mask[MOST_LANES];
    Plan plan;
    plan.sources[0] = plan.sources[1] = NULL;
    plan.constant_count = 0;
    for (int i = 0; i < count; i++) {
        plan.lanes[i] = trace(editor->module, (Lane){&instruction->value, i});
        if (!add_lane(&plan, &plan.lanes[i]))
            return NULL;
    }
    if (!plan.sources[0] || (plan.constant_count > 0 && !gather_constants(editor->module, &plan)))
        return NULL;
    if (write_mask(&plan, count, mask))
        return plan.sources[0];
    return is_same_work(&plan, instruction)
               ? NULL
               : ir_shuffle(ir_build(editor), plan.sources[0], plan.sources[1], mask, (size_t)count);
}

IrValue *ir_simplify_built_vector(IrEditor *editor, IrInstruction *instruction)
{
    IrValue **operands = instruction->operands;
    if (instruction->value.opcode == IR_INSERTELEMENT) {
        const IrInstruction *earlier = ir_made_by(operands[0], IR_INSERTELEMENT);
        if (earlier && earlier->operands[2] == operands[2]) {
            operands[0] = earlier->operands[0];
            return &instruction->value;
        }
        if (lane_number(operands[2], operands[0]) == SCALAR ||
            (!ir_made_by(operands[1], IR_EXTRACTELEMENT) && !ir_is_constant(operands[1])))
            return NULL;
    }
    return instruction->value.type->count <= MOST_LANES ? as_one_shuffle(editor, instruction) : NULL;
}

/* The same for a member of a struct or an array. */
IrValue *ir_simplify_extracted_member(IrInstruction *extraction)
{
    const IrInstruction *insertion = ir_made_by(extraction->operands[0], IR_INSERTVALUE);
    if (!insertion)
        return NULL;
    if (insertion->operands[2] == extraction->operands[1])
        return insertion->operand_count == 3 && extraction->operand_count == 2 ? insertion->operands[1] : NULL;
    extraction->operands[0] = insertion->operands[0];
    return &extraction->value;
}
