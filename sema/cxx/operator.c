/* sema/cxx/operator.c: the operators (C++17 [over.match.oper], [over.built], [expr]). Each first looks for an
 * overload; the built-in one is C's, with stricter operands, bool for truth, and more lvalues. */
#include "sema/cxx/internal.h"

#include "support/text.h"

static bool may_be_overloaded_for(const Expr *operand)
{
    return class_of(operand->type) || enumeration_of(operand->type);
}

bool cxx_must_be_member(const char *text)
{
    return text_is(text, "=") || text_is(text, "[]") || text_is(text, "()") || text_is(text, "->");
}

/* The lookup of an operator passes over the members of the classes around it. */
static Symbol *free_operators(Sema *sema, Loc loc, Name *name)
{
    Symbol *found = cxx_lookup(sema, loc, name, SEEK_ANYTHING);
    if (!entity_of(found) || entity_of(found)->owner->kind != REGION_CLASS)
        return found;
    cxx_enter(sema, cxx_namespace_around(cxx_region(sema)));
    found = cxx_lookup(sema, loc, name, SEEK_ANYTHING);
    sema_close_scope(sema);
    return found;
}

/* The built-in operator competes too, taking each operand as the number or pointer that it can become. */
static void add_built_in(Overloading *overloading, ExprList operands)
{
    Sema *sema = overloading->sema;
    Sequence *sequences = ARENA_ARRAY(&sema->scratch, Sequence, operands.count);
    for (uint32_t i = 0; i < operands.count; i++) {
        Expr *operand = operands.items[i];
        if (class_of(operand->type)) {
            sequences[i] = (Sequence){.fit = FIT_USER, .function = cxx_operand_conversion(sema, operand)};
            if (!sequences[i].function)
                return;
        } else {
            bool is_promoted = type_is_integer(operand->type) &&
                               (operand->type->tag || cxx_promoted_type(sema, operand)->plain != operand->type->plain);
            sequences[i].fit = sequences[i].standard_fit = is_promoted ? FIT_PROMOTION : FIT_EXACT;
        }
    }
    /* The built-in operator wins only if it is better than every overload. In a tie, the user's operator is meant. */
    for (uint32_t i = 0; i < overloading->viable.count; i++) {
        bool is_better = false;
        for (uint32_t j = 0; j < operands.count; j++) {
            int order = sequence_compare(&sequences[j], &overloading->viable.items[i].sequences[j]);
            if (order > 0)
                return;
            is_better |= order < 0;
        }
        if (!is_better)
            return;
    }
    overloading->viable.count = 0;
}

static bool is_assignment(const char *text)
{
    size_t length = strlen(text);
    return text[length - 1] == '=' && (length != 2 || !strchr("=!<>", text[0]));
}

static Expr *call_operator(Sema *sema, Loc loc, Symbol *found, ExprList operands)
{
    if (function_of(found)->has_this)
        return cxx_call_member(sema, loc, found, operands.items[0],
                               (ExprList){operands.items + 1, operands.count - 1, 0});
    Range range = {MIN(loc, operands.items[0]->range.first), VEC_LAST(operands)->range.last};
    return cxx_call_chosen(sema, &(Callee){.expr = {.loc = loc, .range = range, .symbol = found}}, operands);
}

/* The right operand of an assignment is evaluated first, even for a function ([over.match.oper]p2). */
static Expr *call_assignment(Sema *sema, Loc loc, Symbol *found, ExprList operands)
{
    const Entity *function = function_of(found);
    const Type *parameter = function->declared->parameters[function->declared->parameter_count - 1];
    if (!expr_has_side_effects(operands.items[0]))
        return call_operator(sema, loc, found, operands);
    Expr *value = cxx_parameter_value(sema, cxx_convert(sema, FOR_ARGUMENT, operands.items[1], parameter));
    if (expr_is_error(value))
        return value;
    Expr *name = cxx_new_bound(sema, loc, value->type);
    operands.items[1] = parameter->kind == TYPE_REFERENCE ? cxx_object_at(sema, name) : name;
    return cxx_let(sema, name, value, call_operator(sema, loc, found, operands));
}

Expr *cxx_try_operator(Sema *sema, Loc loc, const char *text, Expr *first, ExprList arguments)
{
    bool is_member = cxx_must_be_member(text);
    if (is_member ? !class_of(first->type)
                  : !may_be_overloaded_for(first) && !(arguments.count && may_be_overloaded_for(arguments.items[0])))
        return NULL;
    ExprList operands = cxx_list(sema, first, NULL);
    VEC_FOR_EACH (argument, arguments)
        operands = sema_add_argument(sema, operands, *argument);
    VEC_FOR_EACH (operand, operands)
        if (expr_is_error(*operand))
            return *operand;

    Name *name = cxx_name_of(sema, arena_format(&sema->scratch, "operator%s", text));
    Overloading overloading = {sema, loc, name, first, arguments, .is_operator = true};
    const Region *class = class_of(first->type);
    Symbol *members = class ? cxx_lookup_in(sema, loc, class, name, SEEK_ANYTHING) : NULL;
    overloading_add_all(&overloading, members);
    if (!is_member)
        overloading_add_all(&overloading, cxx_add_associated(sema, free_operators(sema, loc, name), name, operands));
    if (!overloading.viable.count) {
        overloading_transcribe(&overloading, NULL);
        bool has_no_other_way = members && is_member && !(text[0] == '[' && cxx_operand_conversion(sema, first));
        return has_no_other_way || (class && class->is_faulty) ? overloading_report(&overloading) : NULL;
    }
    if (!is_assignment(text) && !text_is(text, "()") && !text_is(text, "->") && !text_is(text, ","))
        add_built_in(&overloading, operands);
    const Viable *best = overloading_best(&overloading);
    overloading_transcribe(&overloading, best);
    if (!best)
        return overloading.is_ambiguous ? overloading_report(&overloading) : NULL;
    return (is_assignment(text) ? call_assignment : call_operator)(sema, loc, best->found, operands);
}

static Expr *try_unary(Sema *sema, Loc loc, const char *text, Expr *operand)
{
    return cxx_try_operator(sema, loc, text, operand, (ExprList){0});
}

static Expr *try_binary(Sema *sema, Loc loc, const char *text, Expr *left, Expr *right)
{
    return cxx_try_operator(sema, loc, text, left, (ExprList){&right, 1, 1});
}

static Expr *as_truth(Sema *sema, Expr *expr)
{
    return type_is_integer(expr->type) ? sema_convert_value(sema, expr, sema_type(sema, TYPE_BOOL)) : expr;
}

static bool has_no_arithmetic(const Sema *sema, const Type *type)
{
    return is_scoped_enumeration(type) || class_of(type) || cxx_is_keyword_type(sema, type, KEYWORD_NULLPTR);
}

Expr *cxx_unary(Sema *sema, Loc loc, Operator op, Expr *operand)
{
    Expr *call = try_unary(sema, loc, operator_text(op), operand);
    if (call)
        return call;
    if (op == OP_NOT)
        return as_truth(sema, sema_unary(sema, loc, op, cxx_condition(sema, operand)));
    operand = cxx_operand(sema, operand);
    if (has_no_arithmetic(sema, operand->type))
        return SEMA_ERROR(sema, loc, bad_operand, .text = operator_text(op), .type = operand->type,
                          .range = operand->range);
    return op == OP_PLUS && operand->type->kind == TYPE_POINTER ? operand : sema_unary(sema, loc, op, operand);
}

static bool names_member_of_class(const Expr *operand)
{
    const Path *path = operand->kind == EXPR_OVERLOADS ? &((const Callee *)operand)->path : NULL;
    const Entity *function = path && path->symbol && path->qualifier ? function_of(path->symbol) : NULL;
    return function && function->has_this;
}

Expr *cxx_address(Sema *sema, Loc loc, Expr *operand)
{
    if (names_member_of_class(operand) || (operand == sema->cxx->qualified_field && !operand->is_parenthesized))
        return cxx_refuse(sema, loc, "pointers to members");
    Expr *call = try_unary(sema, loc, "&", operand);
    if (call || operand->kind == EXPR_OVERLOADS)
        return call ? call : operand;
    if (operand->is_lvalue && !cxx_is_lvalue(operand))
        return SEMA_ERROR(sema, loc, has_no_address, .text = "a temporary", .range = operand->range);
    return sema_address(sema, loc, operand);
}

Expr *cxx_dereference(Sema *sema, Loc loc, Expr *operand)
{
    Expr *call = try_unary(sema, loc, "*", operand);
    if (call)
        return call;
    operand = cxx_operand(sema, operand);
    if (operand->type->kind == TYPE_POINTER && operand->type->base->kind == TYPE_VOID)
        return SEMA_ERROR(sema, loc, bad_operand, .text = "*", .type = operand->type, .range = operand->range);
    return sema_dereference(sema, loc, operand);
}

static Expr *assigned_object(Expr *assignment, const Expr *target)
{
    if (!expr_is_error(assignment)) {
        assignment->is_lvalue = true;
        assignment->type = target->type;
    }
    return assignment;
}

/* What a built-in operator changes: an object, or one that a class converts to. */
static Expr *changed_object(Sema *sema, Loc loc, Expr *target)
{
    Symbol *conversion = class_of(target->type) ? cxx_operand_conversion(sema, target) : NULL;
    if (conversion && function_of(conversion)->declared->base->kind == TYPE_REFERENCE)
        return cxx_call_member(sema, loc, conversion, target, (ExprList){0});
    if (target->is_lvalue && !cxx_is_lvalue(target))
        return SEMA_ERROR(sema, loc, not_modifiable, .type = target->type, .text = "it is part of a temporary",
                          .range = target->range);
    return target->kind == EXPR_OVERLOADS ? cxx_value(sema, target) : target;
}

Expr *cxx_step(Sema *sema, Loc loc, Operator op, Expr *target, bool is_postfix)
{
    const char *text = op == OP_ADD ? "++" : "--";
    Expr *call = is_postfix ? try_binary(sema, loc, text, target, expr_integer(sema, loc, sema_type(sema, TYPE_INT), 0))
                            : try_unary(sema, loc, text, target);
    if (call)
        return call;
    target = changed_object(sema, loc, target);
    if (enumeration_of(target->type) || target->type->kind == TYPE_BOOL)
        return SEMA_ERROR(sema, loc, bad_operand, .text = text, .type = target->type->unqualified,
                          .range = target->range);
    Expr *step = sema_step(sema, loc, op, target, is_postfix);
    return is_postfix ? step : assigned_object(step, target);
}

static Expr *compare_pointers(Sema *sema, Loc loc, Operator op, Expr *left, Expr *right)
{
    const Type *type = cxx_composite_pointer(sema, left, right);
    if (!type)
        return sema_refuse_operands(sema, loc, operator_text(op), left, right);
    left = cxx_convert(sema, FOR_ARGUMENT, left, type);
    return sema_binary(sema, loc, op, left, cxx_convert(sema, FOR_ARGUMENT, right, type));
}

static Expr *built_in_binary(Sema *sema, Loc loc, Operator op, Expr *left, Expr *right)
{
    if (operator_is_logical(op)) {
        left = cxx_condition(sema, left);
        return sema_binary(sema, loc, op, left, cxx_condition(sema, right));
    }
    left = cxx_operand(sema, left);
    right = cxx_operand(sema, right);
    const Type *a = left->type, *b = right->type;
    if (operator_is_comparison(op) && (a->kind == TYPE_POINTER || b->kind == TYPE_POINTER))
        return compare_pointers(sema, loc, op, left, right);
    bool compares_alike = operator_is_comparison(op) && a->plain == b->plain && !class_of(a);
    if (!compares_alike && (has_no_arithmetic(sema, a) || has_no_arithmetic(sema, b)))
        return sema_refuse_operands(sema, loc, operator_text(op), left, right);
    return sema_binary(sema, loc, op, left, right);
}

Expr *cxx_binary(Sema *sema, Loc loc, Operator op, Expr *left, Expr *right)
{
    Expr *call = try_binary(sema, loc, operator_text(op), left, right);
    if (call)
        return call;
    Expr *result = built_in_binary(sema, loc, op, left, right);
    return operator_gives_truth(op) ? as_truth(sema, result) : result;
}

Expr *cxx_assign(Sema *sema, Loc loc, Expr *target, Expr *value)
{
    Expr *call = try_binary(sema, loc, "=", target, value);
    if (call)
        return call;
    target = changed_object(sema, loc, target);
    if (!sema_require_modifiable(sema, loc, target))
        return expr_error(sema, loc);
    return assigned_object(sema_assign(sema, loc, target, cxx_convert(sema, FOR_ASSIGNMENT, value, target->type)),
                           target);
}

Expr *cxx_compound_assign(Sema *sema, Loc loc, Operator op, Expr *target, Expr *operand)
{
    const char *text = arena_format(&sema->scratch, "%s=", operator_text(op));
    Expr *call = try_binary(sema, loc, text, target, operand);
    if (call)
        return call;
    target = changed_object(sema, loc, target);
    operand = cxx_operand(sema, operand);
    if (enumeration_of(target->type) || class_of(target->type) || has_no_arithmetic(sema, operand->type) ||
        operand->type->kind == TYPE_POINTER)
        return sema_refuse_operands(sema, loc, text, target, operand);
    return assigned_object(sema_compound_assign(sema, loc, op, target, operand), target);
}

Expr *cxx_subscript(Sema *sema, Loc loc, Expr *left, Expr *right, Loc close)
{
    Expr *call = try_binary(sema, loc, "[]", left, right);
    if (call)
        return call;
    left = left->type->kind == TYPE_VECTOR ? left : cxx_operand(sema, left);
    right = cxx_operand(sema, right);
    if (is_scoped_enumeration(right->type))
        return SEMA_ERROR(sema, right->loc, subscript_not_integer, .type = right->type, .range = right->range);
    return sema_subscript(sema, loc, left, right, close);
}

Expr *cxx_comma(Sema *sema, Loc loc, Expr *left, Expr *right)
{
    Expr *call = try_binary(sema, loc, ",", left, right);
    if (call)
        return call;
    bool keeps_object = right->is_lvalue && !expr_bit_field(right);
    return cxx_then(sema, cxx_discard(sema, left), keeps_object ? right : cxx_value(sema, right));
}
