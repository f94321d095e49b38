/* sema/cxx/rank.c: whether, and how well, an expression converts to a type (C++17 [conv], [over.best.ics],
 * [over.ics.rank]). Nothing here reports, or changes an expression.
 *
 * OpenCL C's overloads (sema/expr/overload.c) pick their winner in the same way, by sema/expr/best.h. Their ranks are
 * not these, since the two languages give different answers even for types that both have:
 *
 *                                     C and OpenCL C            C++
 *     void * to int *                 fits, as in assignment    does not fit
 *     int to an enumeration           a conversion              does not fit
 *     int ** to const int *const *    the wrong pointee         exact
 *     double to long double           a promotion               a conversion
 *
 * Besides, only C++ has references, bases and conversions of the user's, and only OpenCL C has address spaces. */
#include "sema/cxx/internal.h"

enum { DISTANCE_TO_VOID = 1 << 30, DISTANCE_TO_BOOL };

static Sequence fits(Fit fit)
{
    return (Sequence){.fit = fit, .standard_fit = fit};
}

bool cxx_is_null(const Sema *sema, const Expr *expr)
{
    if (cxx_is_keyword_type(sema, expr->type, KEYWORD_NULLPTR))
        return true;
    return expr->kind == EXPR_INTEGER && !expr->integer && !expr->folded_from && type_is_integer(expr->type) &&
           !type_ranks_below_int(expr->type) && !expr->type->tag;
}

static bool has_qualifiers_of(const Type *type, const Type *other)
{
    return !(other->qualifiers & ~type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE));
}

/* A level may gain a qualifier only if all those above it are const. */
bool cxx_only_adds_qualifiers(const Type *from, const Type *to)
{
    for (bool is_const_so_far = true;; from = from->base, to = to->base) {
        if (!has_qualifiers_of(to, from) || (!has_qualifiers_of(from, to) && !is_const_so_far))
            return false;
        if (from->plain == to->plain)
            return true;
        if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER || from->tag || to->tag)
            return false;
        is_const_so_far &= (to->qualifiers & QUALIFIER_CONST) != 0;
    }
}

const Type *cxx_promoted_type(const Sema *sema, const Expr *expr)
{
    const Region *region = expr->type->tag ? expr->type->tag->region : NULL;
    return region && region->promoted && type_is_integer(expr->type) ? region->promoted
                                                                     : sema_promoted_type(sema, expr);
}

Symbol *cxx_pick_function(const Expr *overloads, const Type *type)
{
    Symbol *first = ((const Callee *)overloads)->path.symbol;
    FOR_EACH_OVERLOAD (found, first) {
        const Entity *function = function_of(found);
        if (function && !function->has_this &&
            (type ? function->declared->plain == type->plain : !first->next_overload))
            return found;
    }
    return NULL;
}

static Sequence rank_pointer(const Expr *expr, const Type *from, const Type *to)
{
    Sequence sequence = fits(FIT_CONVERSION);
    sequence.pointee = to;
    int distance = class_distance(class_of(from), class_of(to));
    if (cxx_only_adds_qualifiers(from, to)) {
        sequence.fit = sequence.standard_fit = FIT_EXACT;
        sequence.adds_qualifiers = from->canonical != to->canonical;
    } else if (expr->kind == EXPR_STRING && from->plain == to->plain) { /* as Clang still allows */
        sequence.distance = 0;
    } else if (!has_qualifiers_of(to, from)) {
        return fits(FIT_NONE);
    } else if (to->kind == TYPE_VOID && from->kind != TYPE_FUNCTION) {
        sequence.distance = DISTANCE_TO_VOID;
    } else if (distance > 0) {
        sequence.distance = (uint32_t)distance;
    } else {
        return fits(FIT_NONE);
    }
    return sequence;
}

static Sequence rank_number(Sema *sema, const Expr *expr, const Type *to)
{
    const Type *from = expr->type;
    if (enumeration_of(to) || is_scoped_enumeration(from))
        return fits(FIT_NONE);
    const Type *fixed = enumeration_of(from) ? enumeration_of(from)->fixed : NULL;
    if (fixed && fixed->plain == to->plain)
        return fits(FIT_PROMOTION);
    bool is_promotion = from->kind == TYPE_FLOAT
                            ? to->kind == TYPE_DOUBLE
                            : type_is_integer(from) && cxx_promoted_type(sema, expr)->plain == to->plain;
    Sequence sequence = fits(is_promotion ? FIT_PROMOTION : FIT_CONVERSION);
    sequence.distance = is_promotion && fixed; /* the promotion to the fixed type itself is better */
    return sequence;
}

static Sequence rank_standard(Sema *sema, Expr *expr, const Type *to, Allowed allowed)
{
    const Type *from = expr->type;
    if (expr->kind == EXPR_OVERLOADS)
        return fits(to->kind == TYPE_POINTER && cxx_pick_function(expr, to->base) ? FIT_EXACT : FIT_NONE);
    if (from->kind == TYPE_ARRAY || from->kind == TYPE_FUNCTION)
        from = cxx_pointer(sema, from->kind == TYPE_ARRAY ? from->base : from);
    bool is_nullptr = cxx_is_keyword_type(sema, from, KEYWORD_NULLPTR);
    if (to->kind == TYPE_POINTER && !to->tag && from->kind == TYPE_POINTER && !is_nullptr)
        return rank_pointer(expr, from->base, to->base);
    if (from->plain == to->plain)
        return fits(from->kind == TYPE_VOID ? FIT_NONE : FIT_EXACT);
    if (to->kind == TYPE_POINTER)
        return fits(cxx_is_null(sema, expr) ? FIT_CONVERSION : FIT_NONE);
    if (type_is_arithmetic(from) && type_is_arithmetic(to))
        return rank_number(sema, expr, to);

    Sequence sequence = fits(FIT_CONVERSION);
    int distance = class_distance(class_of(from), class_of(to));
    if (to->kind == TYPE_BOOL && from->kind == TYPE_POINTER && (!is_nullptr || allowed == ALLOW_EXPLICIT))
        distance = DISTANCE_TO_BOOL;
    sequence.distance = (uint32_t)distance;
    return distance > 0 ? sequence : fits(FIT_NONE);
}

/* The best of the constructors and conversion functions ([over.match.copy], [over.match.conv], [over.match.ref]). */
static Sequence rank_user(Sema *sema, Expr *expr, const Type *type, Allowed allowed, bool only_lvalues)
{
    const Region *from = class_of(expr->type), *to = only_lvalues ? NULL : class_of(without_reference(type));
    if (allowed == ALLOW_STANDARD || (!from && !to))
        return fits(FIT_NONE);
    Overloading constructors = {.sema = sema, .arguments = cxx_list(sema, expr, NULL)};
    if (to)
        overloading_add_constructors(&constructors, to, ALLOW_STANDARD, false);
    Overloading all = {.sema = sema, .object = expr};
    VEC_FOR_EACH (constructor, constructors.viable) {
        Sequence result = cxx_rank(sema, cxx_stand_in(sema, expr->loc, region_type(to)), type, ALLOW_STANDARD);
        VEC_PUSH(&sema->scratch, all.viable, (Viable){constructor->found, constructor->sequences + 1, result});
    }
    FOR_EACH_OVERLOAD (found, from ? cxx_conversion_functions(sema, from) : NULL) {
        const Entity *function = function_of(found);
        Expr *value = cxx_stand_in(sema, expr->loc, function->declared->base);
        Sequence result = cxx_rank(sema, value, type, ALLOW_STANDARD);
        bool may_be_used = !function->is_explicit || (allowed == ALLOW_EXPLICIT && result.fit == FIT_EXACT);
        bool binds = value->is_lvalue && (value->type->plain == without_reference(type)->plain || result.distance);
        if (result.fit == FIT_NONE || !may_be_used || (only_lvalues && !binds))
            continue;
        Viable *viable = overloading_add(&all, found, ALLOW_STANDARD);
        if (viable)
            viable->result = result;
    }
    const Viable *best = overloading_best(&all);
    if (!best)
        return fits(all.is_ambiguous ? FIT_USER : FIT_NONE);
    Sequence sequence = best->result;
    sequence.fit = FIT_USER;
    sequence.function = best->found;
    return sequence;
}

static Sequence rank_class_list(Sema *sema, Expr *braces, const Type *type)
{
    ExprList items = ((const Braces *)braces)->items;
    const Region *class = class_of(type);
    if (items.count == 1 && class_distance(class_of(items.items[0]->type), class) >= 0)
        return cxx_rank(sema, items.items[0], type, ALLOW_STANDARD);
    if (cxx_is_aggregate(type))
        return fits(cxx_braces_fit_aggregate(sema, type, braces) ? FIT_USER : FIT_NONE);
    Overloading overloading = {.sema = sema, .arguments = items};
    overloading_add_constructors(&overloading, class, ALLOW_IMPLICIT, true);
    const Viable *best = overloading_best(&overloading);
    Sequence sequence = fits(best || overloading.is_ambiguous ? FIT_USER : FIT_NONE);
    sequence.standard_fit = FIT_EXACT;
    sequence.function = best ? best->found : NULL;
    return sequence;
}

/* [over.ics.list] */
static Sequence rank_list(Sema *sema, Expr *braces, const Type *type, Allowed allowed)
{
    ExprList items = ((const Braces *)braces)->items;
    if (class_of(type))
        return allowed == ALLOW_STANDARD ? fits(FIT_NONE) : rank_class_list(sema, braces, type);
    if (type->kind == TYPE_ARRAY)
        return fits(cxx_braces_fit_aggregate(sema, type, braces) ? FIT_EXACT : FIT_NONE);
    if (items.count == 0)
        return fits(FIT_EXACT);
    bool is_single = items.count == 1 && items.items[0]->kind != EXPR_BRACES;
    return is_single ? cxx_rank(sema, items.items[0], type, allowed) : fits(FIT_NONE);
}

/* [dcl.init.ref] */
static Sequence rank_reference(Sema *sema, Expr *expr, const Type *type, Allowed allowed)
{
    const Type *referee = type->base, *from = expr->type;
    bool takes_values = (referee->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)) == QUALIFIER_CONST;
    int distance = from->plain == referee->plain ? 0 : class_distance(class_of(from), class_of(referee));
    Sequence sequence = fits(FIT_NONE);
    if (expr->kind == EXPR_OVERLOADS && referee->kind == TYPE_FUNCTION) {
        sequence = fits(cxx_pick_function(expr, referee) ? FIT_EXACT : FIT_NONE);
    } else if (distance >= 0) {
        if (has_qualifiers_of(referee, from) && (takes_values || cxx_is_lvalue(expr)))
            sequence = fits(distance ? FIT_CONVERSION : FIT_EXACT);
        sequence.distance = (uint32_t)distance;
    } else {
        sequence = rank_user(sema, expr, type, allowed, true);
        if (sequence.fit == FIT_NONE && takes_values)
            sequence = cxx_rank(sema, expr, referee, allowed == ALLOW_EXPLICIT ? ALLOW_IMPLICIT : allowed);
    }
    sequence.referee = referee;
    return sequence;
}

Sequence cxx_rank(Sema *sema, Expr *expr, const Type *type, Allowed allowed)
{
    if (expr_is_error(expr) || type_is_error(type))
        return fits(FIT_EXACT);
    if (type->kind == TYPE_REFERENCE)
        return rank_reference(sema, expr, type, allowed);
    if (expr->kind == EXPR_BRACES)
        return rank_list(sema, expr, type, allowed);
    Sequence sequence = rank_standard(sema, expr, type, allowed);
    return sequence.fit != FIT_NONE ? sequence : rank_user(sema, expr, type, allowed, false);
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

/* Of two ways to one type, that which adds fewer qualifiers. */
static int compare_qualifiers(const Type *a, const Type *b)
{
    return a && b ? (int)cxx_only_adds_qualifiers(b, a) - (int)cxx_only_adds_qualifiers(a, b) : 0;
}

int sequence_compare(const Sequence *a, const Sequence *b)
{
    if (a->is_indifferent || b->is_indifferent)
        return 0;
    if (a->fit != b->fit)
        return fit_compare(a->fit, b->fit);
    if (a->fit == FIT_USER && (!a->function || !b->function || function_of(a->function) != function_of(b->function)))
        return 0;
    int order = fit_compare(a->standard_fit, b->standard_fit);
    bool are_related = (a->distance && b->distance) || a->standard_fit == FIT_PROMOTION ||
                       MAX(a->distance, b->distance) == DISTANCE_TO_BOOL;
    if (!order && are_related)
        order = compare_numbers(a->distance, b->distance);
    if (!order)
        order = compare_numbers(a->adds_qualifiers, b->adds_qualifiers);
    if (!order)
        order = compare_qualifiers(a->pointee, b->pointee);
    return order ? order : compare_qualifiers(a->referee, b->referee);
}
