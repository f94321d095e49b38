/* ir/passes/lanes/widener.h: what the files that write the widened function share. */
#ifndef CLEF_IR_PASSES_LANES_WIDENER_H
#define CLEF_IR_PASSES_LANES_WIDENER_H

#include "ir/passes/lanes/plan.h"

/* A value of the new function. Lanes skip blocks, so another place reads it from a variable, made when first needed. */
typedef struct Made {
    IrValue *value, *variable;
} Made;

/* What stands for a value of the old function. */
typedef struct Widened {
    Made base;      /* what lane 0 has, or would have, unless the value is VARYING */
    Made is_linear; /* whether a LIKELY_LINEAR one is */
    Made *parts;    /* unless it is regular */
    IrValue **last; /* variables with what each lane computed last, for those that have left a loop */
    IrValue **next; /* of a phi: variables with what it will take, which are its parts or else its base */
} Widened;

typedef struct Station {
    IrBlock *test;     /* passes the place over if no lane is there; NULL if there must be one */
    IrBlock *body;     /* at least one lane is active in it */
    IrBlock *epilogue; /* it stays open, for stores to variables */
    IrBlock *departure;
    IrValue *arrivals; /* a variable: the mask of the lanes that are waiting here */
    IrValue *mask;     /* of the active lanes; NULL if all are */
} Station;

typedef struct Widener {
    const Plan *plan;
    IrModule *module;
    IrBuilder builder;
    unsigned width;
    Widened *values;   /* by number */
    Station *stations; /* by a place's order */
    const Place *place;
    IrBlock *give_up;
    IrValue *scrap; /* memory for inactive lanes to access; NULL until it is needed */
} Widener;

/* values.c: the forms of an old value, at the current place. */
IrValue *base_of(Widener *widener, IrValue *value);
/* An i1 that says whether the base stands for all active lanes. */
IrValue *is_linear_now(Widener *widener, IrValue *value);
IrValue *part_of(Widener *widener, IrValue *value, unsigned part);
/* What one lane has of a scalar. */
IrValue *value_in_lane(Widener *widener, IrValue *value, unsigned lane);
/* base, base + stride, base + 2 * stride, ... */
IrValue *spread(Widener *widener, IrValue *base, int64_t stride);
/* The same operation on other operands, whose result has the given type. Only fast-math flags are kept. */
IrValue *emit_like(Widener *widener, const IrInstruction *model, IrType *type, IrValue *const *operands);
/* Those of the mask's lanes for which the condition holds. It may be poison in the others. */
IrValue *restrict_mask(Widener *widener, IrValue *condition);
/* A mask as an integer, with a bit for each lane. */
IrValue *mask_bits(Widener *widener, IrValue *mask);
IrValue *new_variable(Widener *widener, IrType *type);
IrValue *read_variable(Widener *widener, IrValue *variable);
void write_variable(Widener *widener, IrValue *value, IrValue *variable);

/* operations.c: fills in the parts of an instruction's result. */
void widen_operation(Widener *widener, const IrInstruction *instruction, IrValue **parts);

/* memory.c */
void widen_load(Widener *widener, const IrInstruction *load, IrValue **parts);
void widen_store(Widener *widener, const IrInstruction *store);

/* instructions.c: any but a phi or a terminator. */
void widen_instruction(Widener *widener, IrInstruction *instruction);
/* Gives up if the value wraps around where it must not. */
void check_wrapping(Widener *widener, IrValue *value);

static inline Station *station_of(const Widener *widener, const Place *place)
{
    return &widener->stations[place->order];
}

static inline IrValue *active_mask(const Widener *widener)
{
    return station_of(widener, widener->place)->mask;
}

static inline Shape shape_here(const Widener *widener, const IrValue *value)
{
    return shape_at(widener->plan, value, widener->place);
}

/* Of one part of a value of this type. */
static inline IrType *lanes_type(const Widener *widener, IrType *type)
{
    return ir_vector_type(widener->module, ir_scalar_type(type), widener->width);
}

static inline IrValue *index_constant(const Widener *widener, unsigned index)
{
    return ir_i32(widener->module, (int32_t)index);
}

/* `value` in the active lanes, and `otherwise` in the rest. */
static inline IrValue *blend(Widener *widener, IrValue *value, IrValue *otherwise)
{
    return active_mask(widener) ? ir_select(&widener->builder, active_mask(widener), value, otherwise) : value;
}

#endif
