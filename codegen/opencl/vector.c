/* codegen/opencl/vector.c: vector literals and swizzles (OpenCL C, "Vector Literals" and "Vector Components"). */
#include "codegen/expr/call.h"
#include "codegen/expr/expr.h"
#include "support/config/limits.h"

enum { UNDEFINED = -1 };

IrValue *select_lanes(Codegen *gen, IrValue *vector, const uint8_t *lanes, unsigned count)
{
    uint64_t width = vector->type->count;
    if (count == 1)
        return lanes[0] < width ? ir_extract_element(&gen->builder, vector, ir_i32(gen->module, lanes[0]))
                                : ir_undef(gen->module, vector->type->element);
    int mask[LIMIT_VECTOR_LANES];
    for (unsigned i = 0; i < count; i++)
        mask[i] = lanes[i] < width ? lanes[i] : UNDEFINED;
    return ir_shuffle(&gen->builder, vector, NULL, mask, count);
}

IrValue *resize_vector(Codegen *gen, IrValue *vector, unsigned width)
{
    if (vector->type->count == width)
        return vector;
    uint8_t in_order[LIMIT_VECTOR_LANES];
    for (unsigned i = 0; i < width; i++)
        in_order[i] = (uint8_t)i;
    return select_lanes(gen, vector, in_order, width);
}

/* shufflevector takes two vectors of one width and numbers their lanes one after the other. So for a float4, v.yw =
 * p widens p to four lanes and uses the mask <0, 4, 2, 5>. */
IrValue *replace_lanes(Codegen *gen, IrValue *vector, const uint8_t *lanes, IrValue *part)
{
    unsigned width = (unsigned)vector->type->count, count = (unsigned)part->type->count;
    unsigned shared_width = MAX(width, count);
    int mask[LIMIT_VECTOR_LANES];
    for (unsigned i = 0; i < width; i++)
        mask[i] = (int)i;
    for (unsigned i = 0; i < count; i++)
        if (lanes[i] < width)
            mask[lanes[i]] = (int)(shared_width + i);
    vector = resize_vector(gen, vector, shared_width);
    return ir_shuffle(&gen->builder, vector, resize_vector(gen, part, shared_width), mask, width);
}

static IrValue *place_part(Codegen *gen, IrValue *vector, unsigned first_lane, IrValue *part)
{
    if (!ir_is_vector(part->type))
        return ir_insert_element(&gen->builder, vector, part, ir_i32(gen->module, (int32_t)first_lane));
    if (first_lane == 0 && vector->kind == IR_UNDEF)
        return resize_vector(gen, part, (unsigned)vector->type->count);
    uint8_t lanes[LIMIT_VECTOR_LANES];
    for (unsigned i = 0; i < part->type->count; i++)
        lanes[i] = (uint8_t)(first_lane + i);
    return replace_lanes(gen, vector, lanes, part);
}

/* A literal such as (float4)(1, x, v.xy) starts as a constant vector of its constant lanes, and the other parts are
 * put into that. */
static NOINLINE IrValue *join_parts(Codegen *gen, IrType *type, IrValue *const *parts, uint32_t count)
{
    IrValue **lanes = ARENA_ARRAY(&gen->scratch, IrValue *, type->count);
    IrValue *undefined = ir_undef(gen->module, type->element);
    bool has_constant = false;
    unsigned lane = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_constant = parts[i]->kind == IR_INTEGER || parts[i]->kind == IR_FLOAT;
        has_constant |= is_constant;
        for (uint64_t left = ir_is_vector(parts[i]->type) ? parts[i]->type->count : 1; left; left--)
            lanes[lane++] = is_constant ? parts[i] : undefined;
    }
    for (; lane < type->count; has_constant = true)
        lanes[lane++] = ir_zero(gen->module, type->element);

    IrValue *vector = has_constant ? ir_aggregate(gen->module, type, lanes) : ir_undef(gen->module, type);
    lane = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (lanes[lane] == undefined)
            vector = place_part(gen, vector, lane, parts[i]);
        lane += ir_is_vector(parts[i]->type) ? parts[i]->type->count : 1;
    }
    return vector;
}

IrValue *emit_vector_literal(Codegen *gen, const Expr *literal)
{
    return join_parts(gen, memory_type(gen, literal->type), emit_arguments(gen, &literal->list), literal->list.count);
}
