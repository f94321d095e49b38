/* sema/lint/conversions.c: implicit conversions that may change a value (C17 6.3.1), for -Wconversion and its parts.
 * C computes in int, so by types alone `c = c + 1` would narrow. As in Clang, an integer is judged by the bits that it
 * likely needs: `n & 255` needs 8, and a sum as many as its wider operand. */
#include "sema/lint/checks.h"

/* `width` counts the sign bit, if there is one. */
typedef struct Bits {
    unsigned width;
    bool is_signed;
} Bits;

static Bits bits_of_type(const Type *type)
{
    return (Bits){type->kind == TYPE_BOOL ? 1 : (unsigned)type->size * 8, type->is_signed};
}

static unsigned magnitude_width(Int128 value)
{
    unsigned width = 0;
    for (UInt128 rest = (UInt128)(value < 0 ? ~value : value); rest; rest >>= 1)
        width++;
    return width;
}

static Bits bits_for_both(Bits a, Bits b)
{
    bool is_signed = a.is_signed || b.is_signed;
    return (Bits){MAX(a.width - a.is_signed, b.width - b.is_signed) + is_signed, is_signed};
}

static Bits bits_without(Bits bits, Int128 dropped)
{
    return (Bits){dropped >= bits.width ? bits.is_signed : bits.width - (unsigned)dropped, bits.is_signed};
}

static Bits bits_of(const Expr *expr, unsigned depth);

static Bits bits_of_arithmetic(const Expr *expr, unsigned depth)
{
    Bits all = bits_of_type(expr->type), left = bits_of(expr->left, depth), right = bits_of(expr->right, depth);
    Int128 constant = expr->right->kind == EXPR_INTEGER ? expr->right->integer : 0;
    switch (expr->op) {
    case OP_BIT_AND:
        if (left.is_signed && right.is_signed)
            return bits_for_both(left, right);
        return (Bits){MIN(left.is_signed ? all.width : left.width, right.is_signed ? all.width : right.width), false};
    case OP_SHIFT_LEFT: /* 1 << n is a mask */
        return (Bits){all.width, all.is_signed && (expr->left->kind != EXPR_INTEGER || expr->left->integer != 1)};
    case OP_SHIFT_RIGHT: return bits_without(left, MAX(constant, 0));
    case OP_DIVIDE:
        return constant > 0 ? bits_without(left, magnitude_width(constant) - 1)
                            : (Bits){left.width, left.is_signed || right.is_signed};
    case OP_REMAINDER:
        return (Bits){MIN(left.width - left.is_signed, right.width - right.is_signed) + left.is_signed, left.is_signed};
    default: return bits_for_both(left, right);
    }
}

static Bits bits_of(const Expr *expr, unsigned depth)
{
    enum { DEEPEST = 64 };
    if (!type_is_integer(expr->type))
        return (Bits){UINT8_MAX, true};
    Bits all = bits_of_type(expr->type), bits = all;
    if (depth++ == DEEPEST) /* the rest of a long sum is taken to be no wider than its last terms */
        return (Bits){0, false};
    switch (expr->kind) {
    case EXPR_INTEGER: return (Bits){magnitude_width(expr->integer) + (expr->integer < 0), expr->integer < 0};
    case EXPR_COMPARE:
    case EXPR_LOGICAL: return (Bits){1, false};
    case EXPR_CONVERT:
        if (!expr->is_implicit)
            return all;
        bits = bits_of(expr->operand, depth);
        return bits.width >= all.width ? all : (Bits){bits.width, bits.is_signed && all.is_signed};
    case EXPR_MEMBER: return expr_is_bit_field(expr) ? (Bits){expr->member.field->bit_width, all.is_signed} : all;
    case EXPR_UNARY: return expr->op == OP_NOT ? (Bits){1, false} : bits_of(expr->operand, depth);
    case EXPR_ASSIGN:
    case EXPR_COMMA: return bits_of(expr->right, depth);
    case EXPR_CONDITIONAL:
        return bits_for_both(bits_of(expr->choice.if_true, depth), bits_of(expr->choice.if_false, depth));
    case EXPR_ARITHMETIC:
        bits = bits_of_arithmetic(expr, depth);
        return (Bits){MIN(bits.width, all.width), bits.is_signed};
    default: return all;
    }
}

/* The bits of a real's significand. */
static unsigned precision_of(const Type *real)
{
    return real->kind == TYPE_HALF ? 11 : real->size == 4 ? 24 : real->size == 8 ? 53 : 64;
}

static void report(Sema *sema, DiagId id, const Expr *value, const Type *to)
{
    diag_report(sema->diagnostics, value->loc,
                &(DiagArguments){.id = id, .type = value->type, .other_type = to, .range = value->range});
}

static bool is_named_enum(const Type *type)
{
    return type_is_enum(type) && (type->tag->name || type->tag->typedef_name);
}

static void check_integers(Sema *sema, const Expr *value, const Type *to, bool is_compared)
{
    Bits needed = bits_of(value, 0), room = bits_of_type(to);
    if (is_named_enum(value->type) && is_named_enum(to) && value->type->tag != to->tag) {
        report(sema, DIAG_changes_enumeration, value, to);
    } else if (needed.width > room.width) {
        if (value->kind != EXPR_INTEGER) /* which -Wconstant-conversion sees to */
            report(sema, value->type->size == 8 && to->size == 4 ? DIAG_drops_upper_half : DIAG_drops_bits, value, to);
    } else if (room.is_signed ? !needed.is_signed && needed.width == room.width : needed.is_signed) {
        if (!is_compared && room.is_signed != value->type->is_signed) /* -Wsign-compare has comparisons */
            report(sema, DIAG_changes_sign, value, to);
    }
}

static void check_reals(Sema *sema, const Expr *value, const Type *to)
{
    if (kind_outranks(to->kind, value->type->kind))
        report(sema, DIAG_widens_real, value, to);
    else if (to->kind != value->type->kind && (value->kind != EXPR_REAL || !number_fits_real(value, to)))
        report(sema, DIAG_rounds_real, value, to);
}

static void check_value(Sema *sema, const Expr *value, const Type *to, bool is_compared)
{
    const Type *from = value->type;
    if (to->kind == TYPE_BOOL && expr_as_written(value)->kind == EXPR_STRING) {
        report(sema, DIAG_string_is_true, value, to);
    } else if (!type_is_number(from) || !type_is_number(to)) {
        return;
    } else if (type_is_real(from) && type_is_real(to)) {
        check_reals(sema, value, to);
    } else if (type_is_real(from)) {
        if (value->kind != EXPR_REAL) /* which -Wliteral-conversion sees to */
            report(sema, DIAG_drops_fraction, value, to);
    } else if (type_is_real(to)) {
        if (value->kind != EXPR_INTEGER && bits_of(value, 0).width > precision_of(to))
            report(sema, DIAG_rounds_integer, value, to);
    } else if (to->kind != TYPE_BOOL) {
        check_integers(sema, value, to, is_compared);
    }
}

/* Each arm of ?: is judged by itself, as if it alone were converted. */
static void check_arms(Sema *sema, const Expr *value, const Type *to, bool is_compared)
{
    if (value->kind != EXPR_CONDITIONAL) {
        check_value(sema, value, to, is_compared);
        return;
    }
    const Expr *arms[] = {operand_as_written(value->choice.if_true), operand_as_written(value->choice.if_false)};
    for (size_t i = 0; i < COUNT_OF(arms); i++)
        if (arms[i]->type->plain != to->plain)
            check_arms(sema, arms[i], to, is_compared);
}

/* The implicit conversion that gives `expr`, be it folded; or NULL. */
static const Expr *conversion_in(const Expr *expr)
{
    if (expr_is_number(expr) && expr->folded_from)
        expr = expr->folded_from;
    return expr->kind == EXPR_CONVERT && expr->is_implicit && expr->conversion != CONVERT_LOAD ? expr : NULL;
}

static void check_operand(Walk *walk, const Expr *operand, bool is_compared)
{
    for (const Expr *conversion; (conversion = conversion_in(operand)) && conversion->conversion == CONVERT_SPLAT;)
        operand = conversion->operand;
    const Expr *value = operand;
    for (const Expr *conversion; (conversion = conversion_in(value));)
        value = conversion->operand;
    if (value != operand)
        check_arms(walk->context, value, operand->type, is_compared);
    if (value == operand || value->kind != EXPR_CONDITIONAL) {
        walk_expr(walk, value);
        return;
    }
    walk_expr(walk, value->choice.condition);
    walk_expr(walk, operand_as_written(value->choice.if_true));
    walk_expr(walk, operand_as_written(value->choice.if_false));
}

/* In `x op= y`, the conversions of y and of a real result are checked. That of x is not: no cast could avoid it. */
static void check_update(Walk *walk, const Expr *update)
{
    Sema *sema = walk->context;
    const Expr *operation = expr_as_written(update->update.result), *operand = update->update.operand;
    const Type *computed = type_element(operation->type), *stored = type_element(update->type);
    if (operation->kind == EXPR_ARITHMETIC && !operator_is_shift(update->op) && !update->is_implicit) {
        if (operand->type->plain != computed->plain)
            check_arms(sema, operand, computed, false);
        if (type_is_real(computed) && kind_outranks(computed->kind, stored->kind))
            diag_report(sema->diagnostics, update->loc,
                        &(DiagArguments){.id = type_is_real(stored) ? DIAG_rounds_real : DIAG_drops_fraction,
                                         .type = computed,
                                         .other_type = stored,
                                         .range = update->range});
    }
    walk_expr(walk, update->update.target);
    walk_expr(walk, operand);
}

/* Leaves an operand to the walk's own stack, since a chain of them may be very long. */
static void visit_later(Walk *walk, const Expr *operand)
{
    VEC_PUSH(walk->arena, walk->pending, operand);
}

static bool visit_expr(Walk *walk, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CONVERT:
        if (!expr->is_implicit && expr->conversion == CONVERT_SPLAT) { /* the cast covers the step to the element too */
            visit_later(walk, operand_as_written(expr->operand));
            return false;
        }
        if (!conversion_in(expr))
            return true;
        if (expr_is_chain_link(expr->operand)) {
            check_value(walk->context, expr->operand, expr->type, false);
            return true;
        }
        check_operand(walk, expr, false);
        return false;
    case EXPR_COMPARE:
        if (expr_previous_link(expr) && expr_previous_link(expr)->kind == EXPR_COMPARE)
            visit_later(walk, expr_previous_link(expr));
        else
            check_operand(walk, expr->left, true);
        check_operand(walk, expr->right, true);
        return false;
    case EXPR_UPDATE: check_update(walk, expr); return false;
    case EXPR_ARITHMETIC:
        if (!operator_is_shift(expr->op))
            return true;
        FALLTHROUGH;
    case EXPR_OFFSET:
    case EXPR_INDEX:
    case EXPR_LANE: /* the tree converts a count or an index, and C does not */
        visit_later(walk, operand_as_written(expr->right));
        visit_later(walk, expr->left);
        return false;
    case EXPR_LOGICAL: /* assert(c && "why") is meant */
        if (expr_as_written(operand_as_written(expr->right))->kind != EXPR_STRING)
            return true;
        visit_later(walk, expr->left);
        return false;
    default: return true;
    }
}

/* In assert(x), the conversion of x to a condition is a system header's doing, so it gets no warning. */
static bool visit_stmt(Walk *walk, const Stmt *stmt)
{
    const Sema *sema = walk->context;
    if (stmt->kind != STMT_IF || !loc_is_in_macro(stmt->loc) ||
        !sources_is_system(sema->diagnostics->sources, stmt->loc))
        return true;
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->branch.otherwise) {
        walk_expr(walk, operand_as_written(stmt->branch.condition));
        walk_stmt(walk, stmt->branch.then);
    }
    walk_stmt(walk, stmt);
    return false;
}

bool conversions_are_checked(const Sema *sema)
{
    static const DiagId warnings[] = {DIAG_drops_bits,     DIAG_drops_upper_half,    DIAG_changes_sign,
                                      DIAG_drops_fraction, DIAG_rounds_real,         DIAG_rounds_integer,
                                      DIAG_widens_real,    DIAG_changes_enumeration, DIAG_string_is_true};
    return diag_has_flags(sema->diagnostics) && diag_any_is_enabled(sema->diagnostics, warnings, COUNT_OF(warnings));
}

void lint_conversions(Sema *sema, const Stmt *body, const Expr *value)
{
    Walk walk = {&sema->scratch, sema, visit_stmt, visit_expr, {0}};
    walk_stmt(&walk, body);
    walk_expr(&walk, value);
}
