/* sema/lint/scopes.c: names that hide others, and typedef names that are never used. The tree has neither, so they are
 * found as each scope of a function closes. */
#include "sema/lint/checks.h"
#include "sema/lint/lint.h"
#include "sema/scope.h"

/* As in Clang, only a like thing counts: a variable may well be called `index`, though a function is too. */
static bool is_mistakable_for(const Symbol *symbol, const Symbol *hidden)
{
    switch (symbol->kind) {
    case SYMBOL_VARIABLE: return hidden->kind == SYMBOL_VARIABLE && symbol->linkage == LINKAGE_NONE;
    case SYMBOL_ENUMERATOR: return hidden->kind == SYMBOL_VARIABLE || hidden->kind == SYMBOL_ENUMERATOR;
    case SYMBOL_TYPEDEF: return hidden->kind == SYMBOL_TYPEDEF;
    default: return false;
    }
}

static void check_hiding(Sema *sema, const Symbol *symbol)
{
    const Symbol *hidden = symbol->hidden->kind == SYMBOL_REDECLARATION ? symbol->hidden->original : symbol->hidden;
    if (!is_mistakable_for(symbol, hidden) || symbol->hidden->scope_depth == symbol->scope_depth ||
        symbol->is_implicit || hidden->is_implicit || hidden->loc == NO_LOC)
        return;
    SEMA_REPORT(sema, symbol->loc, hides_name, .name = symbol->name,
                .text = hidden->is_parameter                        ? "a parameter"
                        : symbol->hidden->scope_depth <= FILE_SCOPE ? "a declaration of the file"
                                                                    : "an outer declaration");
    SEMA_REPORT(sema, hidden->loc, declared_here, .name = hidden->name);
}

void lint_scope(Sema *sema)
{
    const Scope *scope = sema_scope(sema);
    if (scope->is_prototype || sema->diagnostics->error_count != sema->earlier_errors)
        return;
    for (uint32_t i = scope->first_binding; i < sema->bindings.count; i++) {
        const Symbol *symbol = sema->bindings.items[i];
        if (symbol->hidden && diag_is_enabled(sema->diagnostics, DIAG_hides_name))
            check_hiding(sema, symbol);
        if (symbol->kind == SYMBOL_TYPEDEF && !symbol->is_used && !symbol->is_implicit &&
            !symbol_has(symbol, ATTRIBUTE_UNUSED))
            SEMA_REPORT(sema, symbol->loc, unused_typedef, .name = symbol->name);
    }
}
