/* codegen/cxx/expr.c: values that are bound to names, objects that are built in place, and temporaries with their
 * destruction (C++17 [class.temporary]). */
#include "codegen/expr/expr.h"
#include "codegen/cxx/cxx.h"
#include "codegen/unwind.h"
#include "sema/cxx/entity.h"

/* A temporary object that has been constructed, and is destroyed at the end of its full-expression. */
typedef struct Temporary {
    const Expr *expr;
    IrValue *address;
    IrValue *is_made; /* a flag in memory, if a branch may skip the construction; otherwise NULL */
    Unwinding *outer; /* what was to be done on unwinding before it was made */
} Temporary;

/* Lowers `body` with `name` bound to `value`. This may happen within a lowering of the same tree, so the name gets its
 * old value back afterwards. */
static IrValue *emit_with(Codegen *gen, const Expr *name, IrValue *value, const Expr *body, bool is_discarded)
{
    void **slot = map_slot(&gen->scratch, &gen->frame.bound_values, map_key(name));
    void *outer = *slot;
    *slot = value;
    IrValue *result = NULL;
    if (is_discarded)
        emit_discarded(gen, body);
    else
        result = emit_value(gen, body);
    *map_slot(&gen->scratch, &gen->frame.bound_values, map_key(name)) = outer;
    return result;
}

static void emit_action_on(Codegen *gen, const Expr *binder, IrValue *pointer)
{
    const Expr *name = binder->binding.name;
    emit_with(gen, name, convert_pointer(gen, pointer, memory_type(gen, name->type)), binder->binding.action, true);
}

void emit_in_place(Codegen *gen, const Expr *value, Address object)
{
    emit_action_on(gen, value, object.pointer);
}

static IrValue *emit_let(Codegen *gen, const Expr *let)
{
    const Expr *name = let->binding.name;
    IrValue *value = emit_value(gen, let->binding.value);
    if (name->type->kind == TYPE_POINTER)
        value = convert_pointer(gen, value, memory_type(gen, name->type));
    return emit_with(gen, name, value, let->binding.action, let->type->kind == TYPE_VOID);
}

/* A flag that says that a temporary exists. It is cleared at the function's entry, set here, and cleared again by
 * destroy_temporary(). */
static IrValue *new_flag(Codegen *gen)
{
    IrBuilder *builder = &gen->builder, aside = *builder;
    IrValue *flag = ir_alloca(builder, gen->module->i1, 1);
    aside.block = ir_block(builder, "entry");
    IrInstruction *clearing = (IrInstruction *)ir_store(&aside, ir_bool(gen->module, false), flag, 1, 0);
    ir_insert_after(builder->function->first_block, builder->last_alloca, clearing);
    ir_store(builder, ir_bool(gen->module, true), flag, 1, 0);
    return flag;
}

static Address emit_temporary_object(Codegen *gen, const Expr *expr)
{
    Address object = emit_temporary(gen, expr->type);
    emit_initialization(gen, expr->binding.value, object);
    if (expr->binding.action) {
        bool is_certain = gen->builder.block == gen->frame.full_expression_start;
        Temporary temporary = {expr, object.pointer, is_certain ? NULL : new_flag(gen), gen->frame.unwinding};
        VEC_PUSH(&gen->scratch, gen->frame.temporaries, temporary);
        if (gen->options->exceptions)
            push_unwinding(gen, (Unwinding){.temporary = arena_copy(&gen->scratch, &temporary, sizeof temporary)});
    }
    return object;
}

void destroy_temporary(Codegen *gen, const Temporary *temporary)
{
    Destination made = {.name = "cleanup"}, end = {.name = "cleanup.end"};
    if (temporary->is_made) {
        branch_on_value(gen, ir_load(&gen->builder, temporary->is_made, 1, 0), false, &end, &made);
        ir_store(&gen->builder, ir_bool(gen->module, false), temporary->is_made, 1, 0);
    }
    emit_action_on(gen, temporary->expr, temporary->address);
    emit_destination(gen, &end);
}

static IrValue *emit_full_expression(Codegen *gen, const Expr *full)
{
    Frame *frame = &gen->frame;
    uint32_t outer_count = frame->temporaries.count;
    IrBlock *outer_start = frame->full_expression_start;
    frame->full_expression_start = gen->builder.block;
    IrValue *value = emit_value(gen, full->operand);
    while (frame->temporaries.count > outer_count) {
        Temporary temporary = VEC_POP(frame->temporaries);
        frame->unwinding = temporary.outer;
        if (is_reachable(gen))
            destroy_temporary(gen, &temporary);
    }
    frame->full_expression_start = outer_start;
    return value;
}

static void emit_for_each(Codegen *gen, const Expr *loop)
{
    IrBuilder *builder = &gen->builder;
    const Expr *bounds = loop->binding.value;
    const Type *element = bounds->type->base;
    bool is_forwards = loop->op == OP_ADD;
    IrValue *first = emit_value(gen, bounds->left);
    IrValue *past = emit_pointer_offset(gen, element, first, emit_value(gen, bounds->right));
    Address cursor = emit_temporary(gen, bounds->type);
    emit_store(gen, is_forwards ? first : past, cursor, bounds->type);

    Destination again = {.name = "array.next"}, body = {.name = "array.element"}, end = {.name = "array.end"};
    emit_jump(gen, &again);
    emit_destination(gen, &again);
    IrValue *current = emit_load(gen, cursor, bounds->type);
    branch_on_value(gen, ir_compare(builder, IR_ICMP_EQ, current, is_forwards ? past : first), true, &end, &body);
    IrValue *next = emit_pointer_offset(gen, element, current, size_constant(gen, is_forwards ? 1 : UINT64_MAX));
    emit_store(gen, next, cursor, bounds->type);
    emit_action_on(gen, loop, is_forwards ? current : next);
    emit_jump(gen, &again);
    emit_destination(gen, &end);
}

static void emit_initialize(Codegen *gen, const Expr *expr)
{
    Place object = emit_place(gen, expr->left);
    if (object.bit_width || (object.type->qualifiers & QUALIFIER_ATOMIC))
        write_place(gen, &object, emit_value(gen, expr->right));
    else if (type_is_record(object.type) && expr->right->kind != EXPR_ZERO) /* it may be a base */
        emit_initialization_within(gen, expr->right, object.address, object.type->tag->data_size);
    else
        emit_initialization(gen, expr->right, object.address);
}

/* Runs `left`, with `right` as the clean-up if that unwinds. Temporaries made by `left` live on after it, so their
 * clean-ups are linked again without this one. */
static void emit_guarded(Codegen *gen, const Expr *expr)
{
    Frame *frame = &gen->frame;
    Unwinding *outer = frame->unwinding;
    uint32_t first_new = frame->temporaries.count;
    push_unwinding(gen, (Unwinding){.action = expr->right});
    emit_discarded(gen, expr->left);
    frame->unwinding = outer;
    for (uint32_t i = first_new; i < frame->temporaries.count; i++) {
        Temporary *temporary = &frame->temporaries.items[i];
        temporary->outer = frame->unwinding;
        push_unwinding(gen, (Unwinding){.temporary = arena_copy(&gen->scratch, temporary, sizeof *temporary)});
    }
}

static IrValue *emit_class_pointer(Codegen *gen, const Expr *expr)
{
    IrBuilder *builder = &gen->builder;
    const Region *from = class_of(expr->operand->type->base), *to = class_of(expr->type->base);
    uint64_t offset = class_distance(from, to) >= 0 ? class_base_offset(from, to) : -class_base_offset(to, from);
    IrValue *pointer = emit_value(gen, expr->operand), *distance = size_constant(gen, offset);
    IrType *type = memory_type(gen, expr->type);
    if (pointer->kind == IR_ZERO)
        return ir_zero(gen->module, type);
    IrValue *bytes = convert_pointer(gen, pointer, byte_pointer_type(gen, IR_PRIVATE));
    IrValue *moved = convert_pointer(gen, ir_gep(builder, 0, bytes, &distance, 1), type);
    if (expr->operand->kind == EXPR_ADDRESS)
        return moved;
    return ir_select(builder, emit_truth(gen, pointer), moved, ir_zero(gen->module, type));
}

IrValue *emit_cxx_value(Codegen *gen, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_BOUND: return map_get(&gen->frame.bound_values, map_key(expr));
    case EXPR_LET: return emit_let(gen, expr);
    case EXPR_FULL: return emit_full_expression(gen, expr);
    case EXPR_CLASS_POINTER: return emit_class_pointer(gen, expr);
    case EXPR_FOR_EACH: emit_for_each(gen, expr); return NULL;
    case EXPR_INITIALIZE: emit_initialize(gen, expr); return NULL;
    case EXPR_GUARDED: emit_guarded(gen, expr); return NULL;
    case EXPR_GUARD: push_unwinding(gen, (Unwinding){.action = expr->operand}); return NULL;
    case EXPR_TEMPORARY: return emit_load(gen, emit_temporary_object(gen, expr), expr->type);
    default: {
        Address object = emit_temporary(gen, expr->type);
        emit_in_place(gen, expr, object);
        return object.pointer;
    }
    }
}

Place emit_cxx_place(Codegen *gen, const Expr *lvalue)
{
    if (lvalue->kind == EXPR_TEMPORARY)
        return (Place){.address = emit_temporary_object(gen, lvalue), .type = lvalue->type};
    Place target;
    if (lvalue->kind == EXPR_UPDATE) {
        emit_update_of(gen, lvalue, &target);
    } else {
        IrValue *value = emit_value(gen, lvalue->right);
        target = emit_place(gen, lvalue->left);
        write_place(gen, &target, value);
    }
    return target;
}
