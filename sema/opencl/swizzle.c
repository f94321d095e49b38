/* sema/opencl/swizzle.c: vector components, as in v.xyz, v.s01 and v.hi (OpenCL C, "Vector Components").
 * Every spelling becomes a list of lane numbers here, so later phases never see the letters.
 * Invariant: each lane exists in the operand, counting a 3-vector as 4 wide for .hi and .odd. */
#include "sema/constant/fold.h"
#include "sema/expr/expression.h"

enum { MOST_LANES = 16 };

typedef struct Lanes {
    uint8_t numbers[MOST_LANES];
    uint32_t count;
} Lanes;

/* .lo, .hi, .even and .odd each name half of the lanes: in a float4, .hi is lanes 2 and 3, and .odd is 1 and 3. */
static bool lanes_from_half(Lanes *lanes, const Name *name, unsigned width)
{
    bool is_second = name_is(name, "hi") || name_is(name, "odd");
    bool alternates = name_is(name, "even") || name_is(name, "odd");
    if (!is_second && !alternates && !name_is(name, "lo"))
        return false;
    lanes->count = (width + 1) / 2;
    for (unsigned i = 0; i < lanes->count; i++)
        lanes->numbers[i] = (uint8_t)(alternates ? 2 * i + is_second : i + is_second * lanes->count);
    return true;
}

static int lane_of_letter(const char *letters, int letter)
{
    for (int lane = 0; letters[lane]; lane++)
        if (letters[lane] == letter)
            return lane;
    return -1;
}

/* All the letters come from one scheme, which the first of them picks. */
static bool lanes_from_letters(Lanes *lanes, const Name *name, unsigned width)
{
    const char *text = name->text;
    bool is_numeric = (text[0] == 's' || text[0] == 'S') && text[1];
    const char *letters = is_numeric ? "0123456789abcdef" : text[0] >= 'w' ? "xyzw" : "rgba";
    lanes->count = 0;
    for (text += is_numeric; *text; text++, lanes->count++) {
        int lane = lane_of_letter(letters, is_numeric && *text >= 'A' && *text <= 'F' ? *text - 'A' + 'a' : *text);
        if (lane < 0 || (unsigned)lane >= width)
            return false;
        lanes->numbers[lanes->count % MOST_LANES] = (uint8_t)lane;
    }
    return true;
}

bool swizzle_repeats_lane(const Expr *swizzle)
{
    unsigned seen = 0;
    for (unsigned i = 0; i < swizzle->type->width; i++) {
        if (seen >> swizzle->swizzle.lanes[i] & 1)
            return true;
        seen |= 1U << swizzle->swizzle.lanes[i];
    }
    return false;
}

Expr *sema_swizzle(Sema *sema, Loc loc, Expr *vector, const Name *name)
{
    Lanes lanes = {0};
    const Type *type = vector->type;
    if (!lanes_from_letters(&lanes, name, type->width) &&
        (type->width > MOST_LANES || !lanes_from_half(&lanes, name, type->width)))
        return SEMA_ERROR(sema, loc, no_such_component, .type = type->unqualified, .name = name);
    if (lanes.count != 1 && !is_vector_width(lanes.count))
        return SEMA_ERROR(sema, loc, bad_swizzle_width, .name = name, .count = lanes.count);
    if (lane_of_letter("rgba", name->text[0]) >= 0 && sema_is_opencl(sema) && sema->language->opencl < CL_3_0)
        SEMA_REPORT(sema, loc, colour_components, .name = name);

    Expr *expr = EXPR_NEW(sema, EXPR_SWIZZLE, loc, type_vector(&sema->types, type->base, lanes.count), swizzle);
    memcpy(expr->swizzle.lanes, lanes.numbers, sizeof lanes.numbers);
    expr->is_lvalue = vector->is_lvalue && !swizzle_repeats_lane(expr); /* v.xx = w would write one lane twice */
    if (expr->is_lvalue)
        expr->type = type_qualified(&sema->types, expr->type, type->qualifiers, type->space);
    expr->swizzle.vector = expr->is_lvalue ? vector : sema_value(sema, vector);
    expr->range.first = vector->range.first;
    expr_adopt(sema, expr, vector);
    return fold_lanes(sema, expr);
}
