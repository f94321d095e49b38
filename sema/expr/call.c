/* sema/expr/call.c: calls of functions and blocks (C17 6.5.2.2). */
#include "sema/expr/call.h"

const Type *sema_call_type(const Sema *sema, const Type *declared_result)
{
    bool is_reference = declared_result->kind == TYPE_REFERENCE;
    const Type *type = is_reference ? declared_result->base : declared_result;
    return sema->language->is_cplusplus && (is_reference || type_is_record(type)) ? type : type->unqualified;
}

/* In the tree a C++ reference is a pointer, so the node of a call that returns one has a pointer's type. */
const Type *sema_call_node_type(Sema *sema, const Type *declared_result)
{
    const Type *type = sema_call_type(sema, declared_result);
    return sema->language->is_cplusplus && declared_result->kind == TYPE_REFERENCE ? type_pointer(&sema->types, type)
                                                                                   : type;
}

bool sema_check_argument_count(Sema *sema, const Type *function, const Name *name, ExprList arguments, Loc close)
{
    uint32_t wanted = function->parameter_count;
    if (arguments.count == wanted || !function->has_prototype || (arguments.count > wanted && function->is_variadic))
        return true;
    Range extra = {0};
    if (arguments.count > wanted)
        extra = (Range){arguments.items[wanted]->range.first, VEC_LAST(arguments)->range.last};
    SEMA_REPORT(sema, extra.first ? extra.first : close, wrong_argument_count,
                .text = name ? arena_format(&sema->scratch, "'%s'", name->text) : "this function",
                .other_text = function->is_variadic ? "at least " : "", .count = wanted, .other_count = arguments.count,
                .range = extra);
    return false;
}

/* An argument with a parameter is converted as if assigned to it. One without, after `...` or where there is no
 * prototype, is only promoted (C17 6.5.2.2p6, p7). */
bool sema_convert_arguments(Sema *sema, const Type *function, const Name *name, ExprList arguments, Loc close)
{
    if (!sema_check_argument_count(sema, function, name, arguments, close))
        return false;
    bool all_fit = true;
    for (uint32_t i = 0; i < arguments.count; i++) {
        Expr **argument = &arguments.items[i];
        *argument = i < function->parameter_count
                        ? sema_convert_for(sema, FOR_ARGUMENT, *argument, function->parameters[i])
                        : sema_promote_argument(sema, *argument);
        all_fit &= !expr_is_error(*argument);
    }
    return all_fit;
}

static Expr *call_overloads(Sema *sema, Expr *callee, ExprList arguments, Loc close)
{
    VEC_FOR_EACH (argument, arguments)
        if (expr_is_error(*argument))
            return *argument;
    return sema_call_overloads(sema, callee, arguments, close);
}

/* `int f(a) int a; {...}` gives f no prototype, so a call with the wrong number of arguments is undefined but need not
 * be refused (C17 6.5.2.2p6). If the number is right, the arguments are converted as if there were one, as in Clang. */
static COLD void meet_old_style_definition(Sema *sema, Expr *callee, uint32_t argument_count)
{
    const Symbol *function = callee->symbol;
    if (argument_count == function->type->parameter_count)
        callee->type = function->type;
    else
        SEMA_REPORT(sema, callee->loc, old_style_argument_count, .name = function->name,
                    .count = function->type->parameter_count, .other_count = argument_count);
}

Expr *sema_call(Sema *sema, Expr *callee, ExprList arguments, Loc close)
{
    if (callee->kind == EXPR_OVERLOADS)
        return call_overloads(sema, callee, arguments, close);
    const Symbol *symbol = callee->kind == EXPR_SYMBOL ? callee->symbol : NULL;
    if (UNLIKELY(symbol && symbol->lacks_prototype))
        meet_old_style_definition(sema, callee, arguments.count);
    /* Every call is through a pointer (C17 6.5.2.2p1). sema_value() would refuse to make one in OpenCL C, so it is made
     * here. */
    callee = callee->type->kind == TYPE_FUNCTION
                 ? expr_conversion(sema, CONVERT_DECAY, type_pointer(&sema->types, callee->type), callee)
                 : sema_value(sema, callee);
    if (expr_is_error(callee))
        return callee;
    const Type *function = callee->type->base;
    if ((callee->type->kind != TYPE_POINTER && callee->type->kind != TYPE_BLOCK) || function->kind != TYPE_FUNCTION)
        return SEMA_ERROR(sema, callee->loc, not_callable, .type = callee->type, .range = callee->range);

    uint32_t error_count = sema->diagnostics->error_count;
    if (!sema_convert_arguments(sema, function, symbol ? symbol->name : NULL, arguments, close)) {
        if (symbol && sema->diagnostics->error_count > error_count)
            SEMA_REPORT(sema, symbol->loc, declared_here, .name = symbol->name);
        return expr_error(sema, callee->loc);
    }
    const Type *type = sema_call_type(sema, function->base);
    if (type->kind != TYPE_VOID && !type_is_complete(type))
        return SEMA_ERROR(sema, callee->loc, incomplete_value, .type = type, .range = callee->range);
    Expr *call = expr_call(sema, EXPR_CALL, callee->loc, (Range){callee->range.first, close}, type, arguments);
    call->call.callee = callee;
    expr_adopt(sema, call, callee);
    return call;
}
