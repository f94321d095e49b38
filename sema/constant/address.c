/* sema/constant/address.c: the constants that folding cannot turn into a number: addresses, and the values that can
 * initialise a static object (C17 6.6p7 to p9). */
#include "sema/tree.h"

static void add_offset(ConstantAddress *address, uint64_t count, uint64_t size)
{
    address->offset = (int64_t)((uint64_t)address->offset + count * size);
}

static bool add_elements(ConstantAddress *address, const Type *element, const Expr *count, bool is_subtracted)
{
    if (count->kind != EXPR_INTEGER || type_has_variable_size(element))
        return false;
    uint64_t size = element->kind == TYPE_VOID || element->kind == TYPE_FUNCTION ? 1 : element->size;
    add_offset(address, (uint64_t)count->integer, is_subtracted ? -size : size);
    return true;
}

/* One step from a pointer, or from an integer that holds one, to its operand; NULL if the step is not constant. */
static const Expr *step_into_value(const Expr *value, ConstantAddress *address)
{
    switch (value->kind) {
    case EXPR_ADDRESS: return value->operand;
    case EXPR_OFFSET:
        return add_elements(address, value->type->base, value->right, value->op == OP_SUBTRACT) ? value->left : NULL;
    case EXPR_ARITHMETIC:
        if (value->op == OP_ADD && value->left->kind == EXPR_INTEGER) {
            add_offset(address, (uint64_t)value->left->integer, 1);
            return value->right;
        }
        if (!operator_is_additive(value->op) || value->right->kind != EXPR_INTEGER)
            return NULL;
        add_offset(address, (uint64_t)value->right->integer, value->op == OP_ADD ? 1 : UINT64_MAX);
        return value->left;
    case EXPR_CONDITIONAL:
        if (value->choice.condition->kind != EXPR_INTEGER)
            return NULL;
        return value->choice.condition->integer ? value->choice.if_true : value->choice.if_false;
    case EXPR_CONVERT:
        switch (value->conversion) {
        case CONVERT_DECAY:
        case CONVERT_NOTHING:
        case CONVERT_POINTER:
        case CONVERT_TO_POINTER: return value->operand;
        case CONVERT_FROM_POINTER:
        case CONVERT_NUMBER:
            return value->type->size == value->operand->type->size && type_is_integer(value->type) &&
                           !type_is_real(value->operand->type)
                       ? value->operand
                       : NULL;
        default: return NULL;
        }
    default: return NULL;
    }
}

/* One step from an object or function to the pointer or the larger object that locates it. */
static const Expr *step_into_object(const Expr *object, ConstantAddress *address)
{
    switch (object->kind) {
    case EXPR_DEREFERENCE: return object->operand;
    case EXPR_INDEX: return add_elements(address, object->type, object->right, false) ? object->left : NULL;
    case EXPR_MEMBER: add_offset(address, object->member.field->offset, 1); return object->member.object;
    case EXPR_PART: add_offset(address, object->op == OP_IMAGINARY, object->type->size); return object->operand;
    default: return step_into_value(object, address);
    }
}

/* Goes down the tree to the object, and adds up the offsets on the way: for `static int a[4]`, &a[1] + 2 is `a` plus 12
 * bytes. An object file can say that much, and the linker fills in the rest. */
bool expr_constant_address(const Expr *value, ConstantAddress *address)
{
    *address = (ConstantAddress){0};
    for (; value; value = step_into_object(value, address)) {
        switch (value->kind) {
        case EXPR_INTEGER: add_offset(address, (uint64_t)value->integer, 1); return true;
        case EXPR_SYMBOL:
        case EXPR_LITERAL: address->object = value; return value->symbol->duration == DURATION_STATIC;
        case EXPR_STRING:
        case EXPR_LABEL: address->object = value; return true;
        default: break;
        }
    }
    return false;
}

static bool is_label_address(const Expr *value)
{
    while (value->kind == EXPR_CONVERT)
        value = value->operand;
    return value->kind == EXPR_LABEL;
}

/* GNU C allows `&&a - &&b` in a static table, since the assembler can work it out. */
static bool is_label_difference(const Expr *value)
{
    while (value->kind == EXPR_CONVERT && value->conversion == CONVERT_NUMBER && type_is_integer(value->type))
        value = value->operand;
    bool is_difference = value->kind == EXPR_DISTANCE || (value->kind == EXPR_ARITHMETIC && value->op == OP_SUBTRACT);
    return is_difference && is_label_address(value->left) && is_label_address(value->right);
}

static void require_constant(void *context, const Expr *part)
{
    bool *all_constant = context;
    *all_constant = *all_constant && expr_is_constant(part);
}

bool expr_is_constant(const Expr *value)
{
    bool all_constant = true;
    switch (value->kind) {
    case EXPR_ERROR:
    case EXPR_INTEGER:
    case EXPR_REAL:
    case EXPR_ZERO:
    case EXPR_STRING: return true;
    case EXPR_BLOCK: return value->block->captures.count == 0;
    case EXPR_VECTOR:
    case EXPR_COMPLEX:
    case EXPR_INITIALIZER: expr_for_each_operand(value, require_constant, &all_constant); return all_constant;
    default:
        if (value->kind == EXPR_CONVERT && value->conversion == CONVERT_TO_SAMPLER)
            return true;
        if (value->kind == EXPR_CONVERT && value->type->kind == TYPE_BLOCK && value->conversion != CONVERT_LOAD)
            return expr_is_constant(value->operand);
        ConstantAddress address;
        if (!type_is_scalar(value->type))
            return false;
        if (!expr_constant_address(value, &address))
            return is_label_difference(value);
        return !address.object || address.object->type->space != SPACE_LOCAL; /* each work-group has its own */
    }
}
