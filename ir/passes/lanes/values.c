/* ir/passes/lanes/values.c: gives a value of the old function in the form that its user needs: as one scalar, as a
 * vector with a lane for each work-item, or as what a single lane has. */
#include "ir/passes/lanes/widener.h"

enum { DEEPEST_ADDRESS = 4 };

IrValue *new_variable(Widener *widener, IrType *type)
{
    return ir_alloca(&widener->builder, type, ir_alignment_of(widener->module, type));
}

IrValue *read_variable(Widener *widener, IrValue *variable)
{
    return ir_load(&widener->builder, variable, ir_alignment((IrInstruction *)variable), 0);
}

void write_variable(Widener *widener, IrValue *value, IrValue *variable)
{
    ir_store(&widener->builder, value, variable, ir_alignment((IrInstruction *)variable), 0);
}

/* Where the builder was. */
typedef struct Detour {
    IrBlock *block;
    const Place *place;
} Detour;

static Detour visit_epilogue(Widener *widener, const IrValue *value)
{
    Detour detour = {ir_suspend_block(&widener->builder), widener->place};
    widener->place = facts_of(widener->plan, value)->place;
    ir_resume_block(&widener->builder, station_of(widener, widener->place)->epilogue);
    return detour;
}

static void come_back(Widener *widener, Detour detour)
{
    ir_resume_block(&widener->builder, detour.block);
    widener->place = detour.place;
}

static IrValue *fetch(Widener *widener, const IrValue *old, Made *made)
{
    bool is_at_hand = old->kind != IR_INSTRUCTION || made->value->kind != IR_INSTRUCTION ||
                      made->value->opcode == IR_ALLOCA || facts_of(widener->plan, old)->place == widener->place;
    if (is_at_hand)
        return made->value;
    if (!made->variable) {
        made->variable = new_variable(widener, made->value->type);
        Detour detour = visit_epilogue(widener, old);
        write_variable(widener, made->value, made->variable);
        come_back(widener, detour);
    }
    return read_variable(widener, made->variable);
}

IrValue *base_of(Widener *widener, IrValue *value)
{
    return ir_is_local(value) ? fetch(widener, value, &widener->values[value->number].base) : value;
}

IrValue *is_linear_now(Widener *widener, IrValue *value)
{
    return is_regular(shape_here(widener, value)) ? ir_bool(widener->module, true)
                                                  : fetch(widener, value, &widener->values[value->number].is_linear);
}

/* `distance` is in bytes for a pointer, and is a number or a vector of them. */
static IrValue *advance(Widener *widener, IrValue *base, IrValue *distance)
{
    IrBuilder *builder = &widener->builder;
    IrModule *module = widener->module;
    if (!ir_is_pointer(base->type))
        return ir_binary(builder, IR_ADD, 0,
                         ir_is_vector(distance->type) ? ir_splat(builder, base, widener->width) : base, distance);
    IrValue *bytes = ir_pointer_cast(builder, base, ir_pointer_type(module, module->i8, base->type->address_space));
    return ir_cast(builder, IR_BITCAST, ir_gep(builder, 0, bytes, &distance, 1),
                   ir_shaped_like(module, base->type, distance->type));
}

static IrType *distance_type(IrModule *module, IrType *type)
{
    return ir_is_pointer(type) ? ir_size_type(module, type->address_space) : type;
}

IrValue *spread(Widener *widener, IrValue *base, int64_t stride)
{
    if (stride == 0)
        return ir_splat(&widener->builder, base, widener->width);
    IrType *type = distance_type(widener->module, base->type);
    IrValue *steps[MOST_LANES];
    for (unsigned i = 0; i < widener->width; i++)
        steps[i] = ir_integer(widener->module, type, stride * i);
    return advance(widener, base, ir_aggregate(widener->module, lanes_type(widener, type), steps));
}

static IrValue *last_part_of(Widener *widener, IrValue *value, unsigned part)
{
    Widened *widened = &widener->values[value->number];
    if (!widened->last)
        widened->last = ARENA_ARRAY(widener->plan->arena, IrValue *, part_count(value->type));
    if (!widened->last[part]) {
        IrValue *variable = widened->last[part] = new_variable(widener, lanes_type(widener, value->type));
        Detour detour = visit_epilogue(widener, value);
        IrValue *computed = part_of(widener, value, part);
        write_variable(widener, blend(widener, computed, read_variable(widener, variable)), variable);
        come_back(widener, detour);
    }
    return read_variable(widener, widened->last[part]);
}

IrValue *part_of(Widener *widener, IrValue *value, unsigned part)
{
    if (is_left_behind(widener->plan, value, widener->place))
        return last_part_of(widener, value, part);
    Shape shape = shape_here(widener, value);
    if (!is_regular(shape))
        return fetch(widener, value, &widener->values[value->number].parts[part]);
    IrValue *base = base_of(widener, value);
    if (ir_is_vector(value->type))
        base = ir_extract_element(&widener->builder, base, index_constant(widener, part));
    return spread(widener, base, shape.stride);
}

/* &p[i] is worked out again from the lane's i, which is cheaper than taking pointers out of a vector. */
static IrValue *compute_in_lane(Widener *widener, IrValue *value, unsigned lane, unsigned depth)
{
    IrModule *module = widener->module;
    Shape shape = shape_here(widener, value);
    if (is_regular(shape) && shape.stride * lane == 0)
        return base_of(widener, value);
    if (is_regular(shape))
        return advance(widener, base_of(widener, value),
                       ir_integer(module, distance_type(module, value->type), shape.stride * lane));
    const IrInstruction *instruction = (const IrInstruction *)value;
    bool is_cheap = ir_derives_pointer(value) || value->opcode == IR_SEXT || value->opcode == IR_ZEXT;
    if (!is_cheap || depth == DEEPEST_ADDRESS || is_left_behind(widener->plan, value, widener->place)) {
        IrValue *lanes = part_of(widener, value, 0);
        return ir_extract_element(&widener->builder, lanes, index_constant(widener, lane));
    }
    IrValue **operands = ARENA_ARRAY(widener->plan->arena, IrValue *, instruction->operand_count);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = compute_in_lane(widener, instruction->operands[i], lane, depth + 1);
    return emit_like(widener, instruction, value->type, operands);
}

IrValue *value_in_lane(Widener *widener, IrValue *value, unsigned lane)
{
    return compute_in_lane(widener, value, lane, 0);
}

/* A promise such as `nsw` need not hold for lanes that are inactive, and a base may be one of theirs. */
IrValue *emit_like(Widener *widener, const IrInstruction *model, IrType *type, IrValue *const *operands)
{
    IrInstruction *copy = ir_instruction_copy(widener->module, model);
    copy->value.type = type;
    copy->value.flags &= IR_FAST;
    memcpy(copy->operands, operands, model->operand_count * sizeof *operands);
    return ir_emit(&widener->builder, copy);
}

IrValue *restrict_mask(Widener *widener, IrValue *condition)
{
    return blend(widener, condition, ir_zero(widener->module, condition->type));
}

IrValue *mask_bits(Widener *widener, IrValue *mask)
{
    return ir_cast(&widener->builder, IR_BITCAST, mask, ir_integer_type(widener->module, widener->width));
}
