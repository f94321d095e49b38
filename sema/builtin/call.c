/* sema/builtin/call.c: makes the node for a call of a builtin. Its type is what the row declares, put through
 * sema_call_type() like any function's result: no checker and no folding can change it. */
#include "sema/builtin/call.h"

#include "sema/builtin/table.h"
#include "sema/expr/call.h"
#include "support/config/added_features.h"

static void warn_if_not_portable(Sema *sema, const CallSite *site, const BuiltinCall *call)
{
    const uint8_t *feature = call->row->portable_with;
    while (*feature && sema_has_feature(sema, *feature))
        feature++;
    if (*feature)
        SEMA_REPORT(sema, site->loc, builtin_is_not_portable, .name = call->name,
                    .text = language_feature_macro(sema->language, *feature), .range = site->range);
}

/* Clang takes any size, and counts on inlining to make it a constant. SPIR-V's writer refuses what is not one. */
static void warn_of_cluster_size(Sema *sema, const CallSite *site, const BuiltinCall *call)
{
    const Expr *size = site->arguments.items[site->arguments.count - 1];
    if (!sema->context->options.target.writes_spirv &&
        (size->kind != EXPR_INTEGER || !is_power_of_two((uint64_t)size->integer)))
        SEMA_REPORT(sema, size->range.first, bad_cluster_size, .name = call->name, .range = size->range);
}

/* The argument's own address space counts, though the overload may take a generic pointer. */
static bool has_features_of_float_atomic(Sema *sema, const CallSite *site, const BuiltinCall *call)
{
    const Expr *object = site->arguments.items[0];
    if (object->kind == EXPR_CONVERT && object->operand->type->kind == TYPE_POINTER)
        object = object->operand;
    Feature missing = float_atomic_missing_feature(sema->language, call, object->type);
    if (missing)
        SEMA_REPORT(sema, site->loc, builtin_needs_feature, .text = call->name->text,
                    .other_text = feature_macro(missing), .range = site->range);
    return !missing;
}

Expr *builtin_call_node(Sema *sema, const CallSite *site, const BuiltinCall *call)
{
    const Type *type = sema_call_node_type(sema, call->signature->base);
    if (UNLIKELY(call->signature->base->kind != TYPE_VOID && !can_be_passed(type)))
        return SEMA_ERROR(sema, site->loc, builtin_has_no_result, .name = call->name, .range = site->range);
    if (UNLIKELY(is_float_atomic(call)) && !has_features_of_float_atomic(sema, site, call))
        return expr_error(sema, site->loc);
    warn_if_not_portable(sema, site, call);
    if (call->row->combination == COMBINE_clusters && site->arguments.count > 0)
        warn_of_cluster_size(sema, site, call);

    Expr *expr = expr_call(sema, EXPR_BUILTIN, site->loc, site->range, type, site->arguments);
    expr->call.builtin = call;
    Expr *folded = call->row->operation ? builtin_fold(sema, expr) : NULL;
    if (!folded)
        return expr;
    folded->range = site->range;
    return folded;
}

Expr *builtin_call(Sema *sema, const CallSite *site, const BuiltinCall *call)
{
    if (!sema_convert_arguments(sema, call->signature, call->name, site->arguments, site->range.last))
        return expr_error(sema, site->loc);
    return builtin_call_node(sema, site, call);
}
