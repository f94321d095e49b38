/* sema/lint/usage.c: names that are never used or never read. */
#include "sema/lint/checks.h"

/* How a function mentions one of its local variables. A variable escapes if it is used in any way but a plain read or
 * write, as by &x. It may then be read or set out of sight, so no warning claims that it is not. */
typedef struct Usage {
    const Symbol *variable;
    bool is_read, is_set, escapes;
} Usage;

/* The usages of all local variables of one function, as a walk collects them. */
typedef struct Census {
    Map usages;
    VEC(Usage *) locals; /* in the order of declaration */
    const Expr *counted; /* a name that its parent has accounted for */
    const Expr *dropped; /* the expression of the statement being read */
} Census;

static Usage *usage_of(const Census *census, const Expr *expr)
{
    return expr->kind == EXPR_SYMBOL ? map_get(&census->usages, map_key(expr->symbol)) : NULL;
}

static bool visit_stmt(Walk *walk, const Stmt *stmt)
{
    Census *census = walk->context;
    if (stmt->kind == STMT_EXPR)
        census->dropped = stmt->expr;
    if (stmt->kind == STMT_DECLARE && stmt->variable->name) {
        Usage *usage = ARENA_NEW(walk->arena, Usage);
        usage->variable = stmt->variable;
        *map_slot(walk->arena, &census->usages, map_key(stmt->variable)) = usage;
        VEC_PUSH(walk->arena, census->locals, usage);
    }
    return true;
}

static bool visit_expr(Walk *walk, const Expr *expr)
{
    Census *census = walk->context;
    bool is_load = expr->kind == EXPR_CONVERT && expr->conversion == CONVERT_LOAD;
    const Expr *name = is_load                     ? expr->operand
                       : expr->kind == EXPR_ASSIGN ? expr->left
                       : expr->kind == EXPR_UPDATE ? expr->update.target
                                                   : expr;
    Usage *usage = usage_of(census, name);
    if (expr->kind == EXPR_BLOCK)
        VEC_FOR_EACH (capture, expr->block->captures)
            if ((usage = map_get(&census->usages, map_key(capture->outer))))
                usage->escapes = true;
    if (!usage || expr->kind == EXPR_BLOCK)
        return true;
    if (name == expr) {
        usage->escapes |= expr != census->counted;
        return true;
    }
    census->counted = name;
    usage->is_set |= !is_load;
    usage->is_read |= is_load || expr != census->dropped;
    return true;
}

static void check_local(Sema *sema, const Usage *usage)
{
    const Symbol *variable = usage->variable;
    bool is_excused = symbol_has(variable, ATTRIBUTE_UNUSED | ATTRIBUTE_USED) || variable->attributes->cleanup ||
                      (sema->language->is_cplusplus && type_is_record(type_without_arrays(variable->type)));
    if (!variable->is_used && !is_excused)
        SEMA_REPORT(sema, variable->loc, unused_variable, .name = variable->name);
    if (usage->escapes || variable->duration != DURATION_AUTOMATIC ||
        (variable->type->qualifiers & QUALIFIER_VOLATILE) || type_is_aggregate(variable->type) ||
        variable->attributes->assembler_name)
        return;
    if (!usage->is_read && usage->is_set && !is_excused)
        SEMA_REPORT(sema, variable->loc, never_read, .name = variable->name);
}

void lint_local_usage(Sema *sema, const Function *function)
{
    const Diagnostics *diagnostics = sema->diagnostics;
    if (diag_is_enabled(diagnostics, DIAG_unused_parameter))
        VEC_FOR_EACH (parameter, function->parameters)
            if ((*parameter)->name && !(*parameter)->is_used && !(*parameter)->is_implicit &&
                !symbol_has(*parameter, ATTRIBUTE_UNUSED))
                SEMA_REPORT(sema, (*parameter)->loc, unused_parameter, .name = (*parameter)->name);
    VEC_FOR_EACH (label, function->labels)
        if (!(*label)->is_used)
            SEMA_REPORT(sema, (*label)->loc, unused_label, .name = (*label)->name);
    if (!diag_is_enabled(diagnostics, DIAG_unused_variable) && !diag_is_enabled(diagnostics, DIAG_never_read))
        return;
    Census census = {0};
    walk_stmt(&(Walk){&sema->scratch, &census, visit_stmt, visit_expr, {0}}, function->body);
    VEC_FOR_EACH (usage, census.locals)
        check_local(sema, *usage);
}

void lint_unused_symbols(Sema *sema)
{
    if (!diag_is_enabled(sema->diagnostics, DIAG_unused_function) &&
        !diag_is_enabled(sema->diagnostics, DIAG_unused_variable))
        return;
    const Sources *sources = sema->diagnostics->sources;
    VEC_FOR_EACH (entry, sema->unit.symbols) {
        const Symbol *symbol = *entry;
        if (symbol->is_used || symbol->is_implicit || !symbol->is_defined || symbol->linkage != LINKAGE_INTERNAL ||
            !symbol_is_discardable(symbol) || symbol_has(symbol, ATTRIBUTE_UNUSED))
            continue;
        /* A header offers its inline functions and constants to many units. */
        bool is_offered =
            symbol->is_inline || (symbol->type->qualifiers & QUALIFIER_CONST) || symbol->type->space == SPACE_CONSTANT;
        if (is_offered && sources_file_at(sources, symbol->loc) != sources->files.items[0])
            continue;
        if (symbol->kind == SYMBOL_FUNCTION)
            SEMA_REPORT(sema, symbol->loc, unused_function, .name = symbol->name);
        else
            SEMA_REPORT(sema, symbol->loc, unused_variable, .name = symbol->name);
    }
}
