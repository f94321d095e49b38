/* sema/scope.c: opens and closes scopes, and binds names in them. */
#include "sema/scope.h"

#include "sema/builtin/builtin.h"
#include "sema/decl/predeclared.h"
#include "sema/lint/lint.h"
#include "support/text.h"

Scope *sema_open_scope(Sema *sema)
{
    VEC_RESERVE(sema->permanent, sema->scopes, (size_t)sema->scopes.count + 1);
    Scope *scope = &sema->scopes.items[sema->scopes.count++];
    *scope = sema_is_at_file_scope(sema) ? (Scope){0} : scope[-1];
    scope->first_binding = sema->bindings.count;
    scope->first = scope->last = NULL;
    scope->is_prototype = scope->is_in_declaration = false;
    scope->outer_deepest = sema->deepest;
    sema->deepest = 0;
    return scope;
}

/* Tags have a name space of their own, so `struct stat` and the function `stat` do not clash (C17 6.2.3). */
static Symbol **binding_of(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_TAG ? &symbol->name->tag : &symbol->name->ordinary;
}

/* Each name that the scope declared gets back the meaning that it had before. */
void sema_close_scope(Sema *sema)
{
    if (UNLIKELY(diag_has_flags(sema->diagnostics)) && sema->body)
        lint_scope(sema);
    for (uint32_t first = sema_scope(sema)->first_binding; sema->bindings.count > first;) {
        Symbol *symbol = VEC_POP(sema->bindings);
        *binding_of(symbol) = symbol->hidden;
    }
    sema->deepest = MAX(sema->deepest, sema_scope(sema)->outer_deepest);
    sema->scopes.count--;
    sema->body = sema_scope(sema)->body;
}

Symbol *symbol_new(Sema *sema, Arena *arena, SymbolKind kind, Name *name, Loc loc, const Type *type)
{
    static const Attributes no_attributes = {0};
    Symbol *symbol = arena_alloc(arena, sizeof *symbol);
    *symbol = (Symbol){.kind = kind, .loc = loc, .name = name, .type = type, .attributes = &no_attributes};
    symbol->block_depth = sema->body ? sema->body->block_depth : 0;
    return symbol;
}

void sema_bind(Sema *sema, Symbol *symbol)
{
    Symbol **binding = binding_of(symbol);
    symbol->hidden = *binding;
    symbol->scope_depth = sema_scope_depth(sema);
    *binding = symbol;
    VEC_PUSH(sema->permanent, sema->bindings, symbol);
}

enum { MOST_SUGGESTED_ERRORS = 50 }; /* each search is linear in the names */

/* The name in sight that the user most likely meant, or NULL. */
static const char *nearest_name(Sema *sema, const Name *name, bool wants_type)
{
    Suggestion suggestion = {.written = name->text};
    if (sema->diagnostics->error_count > MOST_SUGGESTED_ERRORS)
        return NULL;
    for (uint32_t i = sema->bindings.count; i-- > 0;) {
        const Symbol *symbol = sema->bindings.items[i];
        if (symbol->kind != SYMBOL_TAG && (symbol->kind == SYMBOL_TYPEDEF) == wants_type &&
            !type_is_error(symbol->type))
            suggestion_consider(&suggestion, symbol->name->text);
    }
    predeclared_suggest(sema, &suggestion, wants_type);
    if (!wants_type)
        builtin_suggest(sema, &suggestion);
    return suggestion.best;
}

/* Whether it names one of GNU C's types or builtins that clef lacks, for which "undeclared" would mislead. */
static bool is_unsupported(const Name *name)
{
    static const char starts[][12] = {"_Decimal", "_Float16", "_Float128", "__bf16", "__float80", "__fp16"};
    static const char builtin_starts[][8] = {"apply", "arm_", "cpu_", "ia32_", "longjmp", "nans", "neon_", "setjmp"};
    const char *rest = name->text;
    bool is_builtin = text_skip(&rest, "__builtin_");
    for (size_t i = 0; i < (is_builtin ? COUNT_OF(builtin_starts) : COUNT_OF(starts)); i++)
        if (text_starts_with(rest, is_builtin ? builtin_starts[i] : starts[i]))
            return true;
    return false;
}

void sema_report_undeclared(Sema *sema, Loc loc, Name *name, bool wants_type)
{
    const char *gate = predeclared_gate(sema, name);
    if (gate)
        SEMA_REPORT(sema, loc, name_is_gated, .name = name, .text = gate);
    else if (is_unsupported(name))
        SEMA_REPORT(sema, loc, unsupported, .text = arena_format(&sema->scratch, "'%s'", name->text));
    else if (wants_type && name->tag)
        SEMA_REPORT(sema, loc, tag_without_keyword, .name = name, .type = name->tag->type);
    else if (wants_type)
        SEMA_REPORT(sema, loc, unknown_type, .name = name, .suggestion = nearest_name(sema, name, true));
    else
        SEMA_REPORT(sema, loc, undeclared, .name = name, .suggestion = nearest_name(sema, name, false));

    /* One message is enough: until its scope ends, the name has the error type. */
    Symbol *symbol = symbol_new(sema, sema->permanent, wants_type ? SYMBOL_TYPEDEF : SYMBOL_VARIABLE, name, loc,
                                sema_error_type(sema));
    symbol->is_implicit = symbol->is_used = true;
    if (wants_type)
        symbol->aliased = symbol->type;
    sema_bind(sema, symbol);
}

void sema_report_clash(Sema *sema, DiagId id, Loc loc, const Symbol *earlier, const Type *type)
{
    if (type_is_error(earlier->type))
        return;
    const Type *earlier_type = earlier->kind == SYMBOL_TYPEDEF ? earlier->aliased : earlier->type;
    diag_report(sema->diagnostics, loc,
                &(DiagArguments){.id = id, .name = earlier->name, .type = type, .other_type = earlier_type});
    if (earlier->loc != NO_LOC)
        SEMA_REPORT(sema, earlier->loc, declared_here, .name = earlier->name);
}
