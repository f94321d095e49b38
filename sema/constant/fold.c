/* sema/constant/fold.c: folds nodes whose operands are constant: numbers, and the vectors and complex numbers that are
 * made of them. Start with fold_binary(). A helper gives NULL if it cannot fold. */
#include "sema/constant/fold.h"

enum { LARGEST_VECTOR_SIZE = 256 };

/* Puts `constant`, a new node, in the place of `expr`, which stays if `constant` is NULL. The constant remembers what
 * it was folded from, since warnings and -pedantic ask what was written. */
static Expr *replace(Expr *expr, Expr *constant)
{
    if (!constant)
        return expr;
    constant->loc = expr->loc;
    constant->range = expr->range;
    if (expr_is_number(constant) || constant->kind == EXPR_VECTOR)
        constant->folded_from = expr;
    return constant;
}

static bool is_constant_vector(const Expr *expr)
{
    if (expr->kind != EXPR_VECTOR)
        return false;
    VEC_FOR_EACH (part, expr->list)
        if (!expr_is_number(*part))
            return false;
    return true;
}

static bool is_constant_complex(const Expr *expr)
{
    return expr->kind == EXPR_COMPLEX && expr_is_number(expr->left) && expr_is_number(expr->right);
}

static Expr *new_vector(Sema *sema, const Expr *model)
{
    uint32_t width = model->type->width;
    ExprList lanes = {ARENA_ARRAY(&sema->tree, Expr *, width), width, width};
    return expr_vector(sema, model->loc, model->type, lanes);
}

/* NULL if some lane could not be folded. */
static Expr *if_all_folded(Expr *vector)
{
    VEC_FOR_EACH (lane, vector->list)
        if (!*lane)
            return NULL;
    return vector;
}

static Expr *new_complex(Sema *sema, const Expr *model, Expr *real, Expr *imaginary)
{
    return real && imaginary ? expr_binary(sema, EXPR_COMPLEX, model->loc, model->type, real, imaginary) : NULL;
}

/* as_int(1.0f) keeps the bits, so the operand is written out as bytes, and those are read back as the other type. */
static Expr *reinterpret(Sema *sema, const Expr *conversion)
{
    const Expr *operand = conversion->operand;
    const Type *from = type_element(operand->type), *to = type_element(conversion->type);
    if (!type_is_number(to) || (type_is_real(from) && from->size > 8) || operand->type->size > LARGEST_VECTOR_SIZE)
        return NULL;
    uint8_t bytes[LARGEST_VECTOR_SIZE] = {0};
    for (unsigned i = 0; i < operand->type->width; i++)
        number_to_bytes(operand->kind == EXPR_VECTOR ? operand->list.items[i] : operand, bytes + i * from->size);
    if (conversion->type->kind != TYPE_VECTOR)
        return number_from_bytes(sema, conversion->loc, to, bytes);
    Expr *vector = new_vector(sema, conversion);
    for (unsigned i = 0; i < vector->list.count; i++)
        vector->list.items[i] = number_from_bytes(sema, conversion->loc, to, bytes + i * to->size);
    return if_all_folded(vector);
}

static Expr *convert_number(Sema *sema, const Expr *conversion)
{
    Expr *number = conversion->operand;
    switch (conversion->conversion) {
    case CONVERT_TO_VOID:
    case CONVERT_TO_SAMPLER: return NULL;
    case CONVERT_REINTERPRET: return reinterpret(sema, conversion);
    case CONVERT_SPLAT: {
        Expr *vector = new_vector(sema, conversion);
        VEC_FOR_EACH (lane, vector->list)
            *lane = number;
        return vector;
    }
    case CONVERT_POINTER: /* only null is known to be the same in every space */
        if (conversion->type->kind != TYPE_POINTER ||
            (number->integer != 0 && conversion->type->base->space != number->type->base->space))
            return NULL;
        FALLTHROUGH;
    default:
        return conversion_must_wait(sema, conversion->type, number) ? NULL
                                                                    : number_convert(sema, conversion->type, number);
    }
}

static Expr *convert_vector(Sema *sema, const Expr *conversion)
{
    if (conversion->conversion == CONVERT_REINTERPRET)
        return reinterpret(sema, conversion);
    if (conversion->type->kind != TYPE_VECTOR)
        return NULL;
    Expr *vector = new_vector(sema, conversion);
    for (unsigned i = 0; i < vector->list.count; i++)
        vector->list.items[i] = number_convert(sema, conversion->type->base, conversion->operand->list.items[i]);
    return vector;
}

static Expr *convert_complex(Sema *sema, const Expr *conversion)
{
    const Expr *real = conversion->operand->left, *imaginary = conversion->operand->right;
    const Type *type = conversion->type;
    if (type->kind == TYPE_BOOL)
        return expr_integer(sema, conversion->loc, type, !number_is_zero(real) || !number_is_zero(imaginary));
    if (type->kind != TYPE_COMPLEX)
        return NULL;
    return new_complex(sema, conversion, number_convert(sema, type->base, real),
                       number_convert(sema, type->base, imaginary));
}

static bool is_null(const ConstantAddress *address)
{
    return !address->object && !address->offset;
}

/* A symbol that is only declared may yet turn out to be weak, and missing from the program. And with
 * -fno-delete-null-pointer-checks the linker may put any symbol at 0, which a function's code can find out. */
static bool is_never_null(const Sema *sema, const ConstantAddress *address)
{
    const Expr *object = address->object;
    if (object && object->kind == EXPR_SYMBOL && sema->context->options.code.null_is_valid && sema->body)
        return false;
    return object && (object->kind != EXPR_SYMBOL || object->symbol->is_defined) && address->offset >= 0;
}

/* An address becomes a number only if no object is behind it, as in the offsetof idiom, (size_t)&((struct s
 * *)0)->member. Of an object's address it is known at most that it is not null. */
static Expr *convert_address(Sema *sema, const Expr *conversion)
{
    ConstantAddress address;
    if (!expr_constant_address(conversion->operand, &address))
        return NULL;
    if (conversion->conversion == CONVERT_TO_BOOL && is_never_null(sema, &address))
        return expr_integer(sema, conversion->loc, conversion->type, 1);
    if (address.object)
        return NULL;
    return number_convert(sema, conversion->type,
                          expr_integer(sema, conversion->loc, sema->types.size_type, address.offset));
}

static bool is_unchanging(const Type *type)
{
    unsigned changing = QUALIFIER_VOLATILE | QUALIFIER_ATOMIC;
    return ((type->qualifiers & QUALIFIER_CONST) || type->space == SPACE_CONSTANT) && !(type->qualifiers & changing);
}

/* An element or member of an initialiser. One that was left out is zero (C17 6.7.9p19), except in a union, where
 * another member may have set its bytes. */
static Expr *item_of(Sema *sema, const Expr *aggregate, uint64_t index, const Expr *lvalue)
{
    if (!aggregate || aggregate->kind != EXPR_INITIALIZER)
        return NULL;
    uint32_t position;
    COUNT_BEFORE(position, aggregate->initializer.count, aggregate->initializer.items[i].index < index);
    if (position < aggregate->initializer.count && aggregate->initializer.items[position].index == index)
        return aggregate->initializer.items[position].value;
    return aggregate->type->kind == TYPE_UNION ? NULL : expr_zero(sema, lvalue->loc, lvalue->type->unqualified);
}

/* One character of a string literal. */
static Expr *unit_of(Sema *sema, const Expr *string, uint64_t index, const Expr *lvalue)
{
    const Type *type = lvalue->type->unqualified;
    if (index * type->size >= string->string.size)
        return expr_zero(sema, lvalue->loc, type);
    return number_from_bytes(sema, lvalue->loc, type, (const uint8_t *)string->string.bytes + index * type->size);
}

Expr *constant_in_object(Sema *sema, const Expr *lvalue)
{
    switch (lvalue->kind) {
    case EXPR_SYMBOL:
        if (!is_unchanging(lvalue->type) || symbol_has(lvalue->symbol, ATTRIBUTE_WEAK))
            return NULL;
        FALLTHROUGH;
    case EXPR_LITERAL: return lvalue->symbol->initializer;
    case EXPR_MEMBER:
        if (lvalue->member.field->is_bit_field)
            return NULL;
        /* A mutable member can change, and is the only kind that a const object does not make const. */
        if (sema->language->is_cplusplus && lvalue->type->kind != TYPE_REFERENCE && !is_unchanging(lvalue->type))
            return NULL;
        return item_of(sema, constant_in_object(sema, lvalue->member.object), lvalue->member.field->index, lvalue);
    case EXPR_INDEX: {
        const Expr *pointer = lvalue->left, *index = lvalue->right;
        if (pointer->kind != EXPR_CONVERT || pointer->conversion != CONVERT_DECAY || index->kind != EXPR_INTEGER ||
            (UInt128)index->integer >= pointer->operand->type->length)
            return NULL;
        const Expr *array =
            pointer->operand->kind == EXPR_STRING ? pointer->operand : constant_in_object(sema, pointer->operand);
        if (array && array->kind == EXPR_STRING)
            return unit_of(sema, array, (uint64_t)index->integer, lvalue);
        return item_of(sema, array, (uint64_t)index->integer, lvalue);
    }
    default: return NULL;
    }
}

/* After `const int n = 3`, n folds to 3, as it does in Clang, although C17 6.6p6 does not ask for that. */
static Expr *load_constant(Sema *sema, const Expr *load)
{
    const Expr *value = constant_in_object(sema, load->operand);
    if (value && expr_is_number(value))
        return number_convert(sema, load->type, value);
    return value && is_constant_vector(value) ? expr_vector(sema, load->loc, load->type, value->list) : NULL;
}

Expr *fold_conversion(Sema *sema, Expr *conversion)
{
    const Expr *operand = conversion->operand;
    if (conversion->conversion == CONVERT_LOAD) {
        if (operand->kind == EXPR_SYMBOL && is_unchanging(operand->type))
            return replace(conversion, load_constant(sema, conversion));
        return conversion;
    }
    if (expr_is_number(operand))
        return replace(conversion, convert_number(sema, conversion));
    if (is_constant_vector(operand))
        return replace(conversion, convert_vector(sema, conversion));
    if (is_constant_complex(operand))
        return replace(conversion, convert_complex(sema, conversion));
    if (operand->type->kind == TYPE_POINTER && type_is_integer(conversion->type))
        return replace(conversion, convert_address(sema, conversion));
    return conversion;
}

Expr *fold_unary(Sema *sema, Expr *unary)
{
    const Expr *operand = unary->operand;
    const Type *part = unary->type->base;
    if (expr_is_number(operand))
        return replace(unary, number_unary(sema, unary->op, unary->type, operand));
    if (is_constant_complex(operand)) {
        Expr *real = number_unary(sema, unary->op == OP_NEGATE ? OP_NEGATE : OP_PLUS, part, operand->left);
        Expr *imaginary = number_unary(sema, unary->op == OP_PLUS ? OP_PLUS : OP_NEGATE, part, operand->right);
        return replace(unary, new_complex(sema, unary, real, imaginary));
    }
    if (!is_constant_vector(operand))
        return unary;
    Expr *vector = new_vector(sema, unary);
    for (unsigned i = 0; i < vector->list.count; i++) {
        /* In a vector, true is -1, so the 1 that ! gives is negated. */
        Expr *lane = number_unary(sema, unary->op, part, operand->list.items[i]);
        vector->list.items[i] = unary->op == OP_NOT ? number_unary(sema, OP_NEGATE, part, lane) : lane;
    }
    return replace(unary, vector);
}

static Expr *part_binary(Sema *sema, Operator op, const Expr *a, const Expr *b)
{
    return a && b ? number_binary(sema, op, a->type, a, b, 1) : NULL;
}

/* a * b `op` c * d */
static Expr *products(Sema *sema, Operator op, const Expr *a, const Expr *b, const Expr *c, const Expr *d)
{
    return part_binary(sema, op, part_binary(sema, OP_MULTIPLY, a, b), part_binary(sema, OP_MULTIPLY, c, d));
}

static Expr *of_real_parts(Sema *sema, const Expr *binary, RealPair x, RealPair y)
{
    RealPair z = binary->op == OP_MULTIPLY ? real_complex_product(x, y) : real_complex_quotient(x, y);
    const Type *part = binary->type->base;
    return new_complex(sema, binary, expr_real(sema, binary->loc, part, z.real),
                       expr_real(sema, binary->loc, part, z.imaginary));
}

/* (a + bi) times, or divided by, (c + di) */
static Expr *product_or_quotient(Sema *sema, const Expr *binary, const Expr *a, const Expr *b, const Expr *c,
                                 const Expr *d)
{
    if (a->kind == EXPR_REAL)
        return of_real_parts(sema, binary, (RealPair){a->real, b->real}, (RealPair){c->real, d->real});
    if (binary->op == OP_MULTIPLY)
        return new_complex(sema, binary, products(sema, OP_SUBTRACT, a, c, b, d), products(sema, OP_ADD, a, d, b, c));
    const Expr *norm = products(sema, OP_ADD, c, c, d, d);
    return new_complex(sema, binary, part_binary(sema, OP_DIVIDE, products(sema, OP_ADD, a, c, b, d), norm),
                       part_binary(sema, OP_DIVIDE, products(sema, OP_SUBTRACT, b, c, a, d), norm));
}

static Expr *complex_binary(Sema *sema, const Expr *binary)
{
    const Expr *a = binary->left->left, *b = binary->left->right, *c = binary->right->left, *d = binary->right->right;
    Operator op = binary->op;
    switch (op) {
    case OP_MULTIPLY:
    case OP_DIVIDE: return product_or_quotient(sema, binary, a, b, c, d);
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return part_binary(sema, op == OP_EQUAL ? OP_AND : OP_OR, number_binary(sema, op, binary->type, a, c, 1),
                           number_binary(sema, op, binary->type, b, d, 1));
    default: return new_complex(sema, binary, part_binary(sema, op, a, c), part_binary(sema, op, b, d));
    }
}

/* (a + bi) `op` c */
static Expr *complex_with_real(Sema *sema, const Expr *binary)
{
    const Expr *a = binary->left->left, *c = binary->right;
    Expr *b = binary->left->right;
    Operator op = binary->op;
    return new_complex(sema, binary, part_binary(sema, op, a, c),
                       operator_is_additive(op) ? b : part_binary(sema, op, b, c));
}

/* a `op` (c + di) */
static Expr *real_with_complex(Sema *sema, const Expr *binary)
{
    const Expr *a = binary->left, *c = binary->right->left;
    Expr *d = binary->right->right;
    Operator op = binary->op;
    if (op == OP_DIVIDE)
        return product_or_quotient(sema, binary, a, expr_zero(sema, a->loc, a->type), c, d);
    Expr *imaginary = op == OP_MULTIPLY   ? part_binary(sema, op, a, d)
                      : op == OP_SUBTRACT ? number_unary(sema, OP_NEGATE, d->type, d)
                                          : d;
    return new_complex(sema, binary, part_binary(sema, op, a, c), imaginary);
}

static bool is_same_object(const Expr *a, const Expr *b)
{
    return a == b || (a && b && a->kind == EXPR_SYMBOL && b->kind == EXPR_SYMBOL && a->symbol == b->symbol);
}

/* Two addresses in one object differ by a known amount. */
static Expr *address_binary(Sema *sema, const Expr *binary)
{
    ConstantAddress a, b;
    if (!expr_constant_address(binary->left, &a) || !expr_constant_address(binary->right, &b))
        return NULL;
    bool only_one_is_null = (is_never_null(sema, &a) && is_null(&b)) || (is_null(&a) && is_never_null(sema, &b));
    if (only_one_is_null && operator_is_equality(binary->op))
        return expr_integer(sema, binary->loc, binary->type, binary->op == OP_NOT_EQUAL);
    if (!is_same_object(a.object, b.object))
        return NULL;
    if (binary->kind == EXPR_COMPARE)
        return number_binary(sema, binary->op, binary->type,
                             expr_integer(sema, NO_LOC, sema->types.size_type, a.offset),
                             expr_integer(sema, NO_LOC, sema->types.size_type, b.offset), 1);
    const Type *element = binary->left->type->base;
    if (type_has_variable_size(element))
        return NULL;
    return expr_integer(sema, binary->loc, binary->type, ((Int128)a.offset - b.offset) / MAX(element->size, 1));
}

Expr *fold_binary(Sema *sema, Expr *binary)
{
    const Expr *left = binary->left, *right = binary->right;
    if (left->type->kind == TYPE_POINTER)
        return replace(binary, address_binary(sema, binary));
    if (expr_is_number(left)) {
        if (expr_is_number(right))
            return replace(binary, number_binary(sema, binary->op, binary->type, left, right, 1));
        /* `0 && x` and `1 || x` are constant whatever x is, since it is never evaluated. */
        if (binary->kind == EXPR_LOGICAL && number_is_zero(left) == (binary->op == OP_AND))
            return replace(binary, expr_integer(sema, binary->loc, binary->type, binary->op == OP_OR));
        return is_constant_complex(right) ? replace(binary, real_with_complex(sema, binary)) : binary;
    }
    if (is_constant_complex(left) && is_constant_complex(right))
        return replace(binary, complex_binary(sema, binary));
    if (is_constant_complex(left) && expr_is_number(right))
        return replace(binary, complex_with_real(sema, binary));
    if (!is_constant_vector(left) || !is_constant_vector(right))
        return binary;
    Expr *vector = new_vector(sema, binary);
    for (unsigned i = 0; i < vector->list.count; i++)
        vector->list.items[i] =
            number_binary(sema, binary->op, binary->type->base, left->list.items[i], right->list.items[i], -1);
    return replace(binary, if_all_folded(vector));
}

/* A lane of a vector condition is true if its top bit is set, and not whenever it is nonzero. */
static bool has_top_bit(const Expr *integer)
{
    return (UInt128)integer->integer >> (integer->type->size * 8 - 1) & 1;
}

Expr *fold_conditional(Sema *sema, Expr *conditional)
{
    const Expr *condition = conditional->choice.condition;
    Expr *if_true = conditional->choice.if_true, *if_false = conditional->choice.if_false;
    if (condition->kind == EXPR_INTEGER) {
        Expr *chosen = condition->integer ? if_true : if_false;
        if (expr_is_number(chosen))
            return replace(conditional, number_convert(sema, conditional->type, chosen));
        return is_constant_vector(chosen) || is_constant_complex(chosen) ? chosen : conditional;
    }
    if (!is_constant_vector(condition) || !is_constant_vector(if_true) || !is_constant_vector(if_false))
        return conditional;
    Expr *vector = new_vector(sema, conditional);
    for (unsigned i = 0; i < vector->list.count; i++)
        vector->list.items[i] = (has_top_bit(condition->list.items[i]) ? if_true : if_false)->list.items[i];
    return replace(conditional, vector);
}

/* (int4)((int2)(1, 2), 3, 4) becomes (int4)(1, 2, 3, 4). */
static Expr *flatten(Sema *sema, const Expr *literal)
{
    VEC_FOR_EACH (part, literal->list)
        if (!expr_is_number(*part) && !is_constant_vector(*part))
            return NULL;
    Expr *vector = new_vector(sema, literal);
    Expr **lane = vector->list.items;
    VEC_FOR_EACH (part, literal->list)
        for (unsigned i = 0; i < (*part)->type->width; i++)
            *lane++ = expr_is_number(*part) ? *part : (*part)->list.items[i];
    return vector;
}

static Expr *lane_of(Sema *sema, const Expr *vector, UInt128 index)
{
    return index < vector->list.count ? number_convert(sema, vector->type->base, vector->list.items[index]) : NULL;
}

static Expr *swizzle(Sema *sema, const Expr *expr)
{
    if (expr->type->kind != TYPE_VECTOR)
        return lane_of(sema, expr->swizzle.vector, expr->swizzle.lanes[0]);
    Expr *vector = new_vector(sema, expr);
    for (unsigned i = 0; i < vector->list.count; i++)
        vector->list.items[i] = lane_of(sema, expr->swizzle.vector, expr->swizzle.lanes[i]);
    return if_all_folded(vector);
}

Expr *fold_lanes(Sema *sema, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_VECTOR: return expr->list.count == expr->type->width ? expr : replace(expr, flatten(sema, expr));
    case EXPR_SWIZZLE: return is_constant_vector(expr->swizzle.vector) ? replace(expr, swizzle(sema, expr)) : expr;
    case EXPR_LANE:
        if (!is_constant_vector(expr->left) || expr->right->kind != EXPR_INTEGER)
            return expr;
        return replace(expr, lane_of(sema, expr->left, (UInt128)expr->right->integer));
    default:
        if (!is_constant_complex(expr->operand))
            return expr;
        return replace(
            expr, number_convert(sema, expr->type, expr->op == OP_REAL ? expr->operand->left : expr->operand->right));
    }
}
