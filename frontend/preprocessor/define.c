/* frontend/preprocessor/define.c: #define and #undef (C17 6.10.3, 6.10.3.5). */
#include "frontend/preprocessor/internal.h"

#include "frontend/skip.h"

void set_macro(Name *name, Macro *macro)
{
    name->macro = macro;
    name->macro_flags = (name->macro_flags & NAME_IS_POISONED) | NAME_LOOKED_UP | (macro ? NAME_IS_MACRO : 0);
}

bool test_macro(Preprocessor *pp, Name *name)
{
    Macro *macro = pp_macro(pp, name);
    if (macro)
        macro->is_used = true;
    return macro != NULL;
}

bool read_macro_name(Preprocessor *pp, Token *token)
{
    pp_read(pp, token);
    return token->kind == TOKEN_NAME ||
           PP_FAIL(pp, token->loc, expected_in_directive, .text = "a macro name", .other_text = pp_describe(pp, token));
}

static bool read_changed_name(Preprocessor *pp, Token *token)
{
    if (!read_macro_name(pp, token))
        return false;
    if (name_is(token->name, "defined"))
        return PP_FAIL(pp, token->loc, defined_as_macro_name);
    const Macro *macro = pp_macro(pp, token->name);
    if (macro && macro->builtin)
        PP_REPORT(pp, token->loc, builtin_macro_changed, .name = token->name);
    return true;
}

static bool add_parameter(Preprocessor *pp, Name *name, Loc loc)
{
    VEC_PUSH(pp_arena(pp), pp->parameters, name);
    return number_parameter(pp, pp->parameters.items, pp->parameters.count - 1) ||
           PP_FAIL(pp, loc, duplicate_macro_parameter, .name = name);
}

static void check_variadic(Preprocessor *pp, Loc loc, bool is_named)
{
    const Language *language = &pp->context->options.language;
    if (language->opencl && language->opencl < CL_3_0 && !language->is_cplusplus)
        PP_REPORT(pp, loc, variadic_macro_in_opencl);
    else if (is_named)
        PP_REPORT(pp, loc, named_variadic_macro);
    else if (language->c == C_89)
        PP_REPORT(pp, loc, variadic_macro_in_c89);
}

/* Leaves the token after the parameter in `token`. */
static bool read_parameter(Preprocessor *pp, Lexer *lexer, Macro *macro, Token *token)
{
    bool is_named = token->kind == TOKEN_NAME;
    if (!is_named && token->kind != TOKEN_ELLIPSIS)
        return PP_FAIL(pp, token->loc, expected_in_directive, .text = "a parameter's name",
                       .other_text = pp_describe(pp, token));
    if (is_named && name_is(token->name, "__VA_ARGS__"))
        PP_REPORT(pp, token->loc, misplaced_va_args);
    if (!add_parameter(pp, is_named ? token->name : name_of(&pp->context->names, "__VA_ARGS__"), token->loc))
        return false;
    if (is_named)
        lex(lexer, token);
    if (token->kind == TOKEN_ELLIPSIS) {
        macro->is_variadic = true;
        if (macro->loc)
            check_variadic(pp, token->loc, is_named);
        lex(lexer, token);
    }
    return true;
}

static bool read_parameters(Preprocessor *pp, Lexer *lexer, Macro *macro)
{
    Token token;
    macro->is_function_like = true;
    pp->parameters.count = 0;
    lex(lexer, &token); /* the `(` */
    lex(lexer, &token);
    for (bool has_more = token.kind != TOKEN_RIGHT_PAREN; has_more;) {
        if (!read_parameter(pp, lexer, macro, &token))
            return false;
        has_more = token.kind == TOKEN_COMMA && !macro->is_variadic;
        if (has_more)
            lex(lexer, &token);
    }
    macro->parameter_count = pp->parameters.count;
    macro->parameters = arena_copy(pp_arena(pp), pp->parameters.items, pp->parameters.count * sizeof(Name *));
    return token.kind == TOKEN_RIGHT_PAREN ||
           PP_FAIL(pp, token.loc, expected_in_directive, .text = macro->is_variadic ? "')'" : "',' or ')'",
                   .other_text = pp_describe(pp, &token));
}

Macro *new_predefined_macro(Preprocessor *pp, Name *name, const char *text, bool has_parameters)
{
    Macro *macro = ARENA_NEW(pp_arena(pp), Macro);
    size_t size = strlen(text);
    const char *padded = memcpy(arena_zeroed(pp_arena(pp), size + SOURCE_PADDING), text, size + 1);
    Lexer lexer = {.cursor = padded, .text = padded, .end = padded + size, .context = pp->context};
    if (has_parameters)
        read_parameters(pp, &lexer, macro);
    macro->name = name;
    macro->text = lexer.cursor;
    macro->body_size = (uint32_t)(lexer.end - lexer.cursor);
    return macro;
}

/* Most macros are never used, so the body is only skipped here. It is scanned at once only if that might find a
 * mistake, such as a misplaced ##. */
static bool read_body(Preprocessor *pp, Macro *macro)
{
    Lexer *lexer = &pp->lexer;
    bool needs_lexer = macro->is_variadic || pp->pragmas.has_poison;
    macro->text = lexer->cursor;
    macro->body_loc = lexer_loc(lexer, lexer->cursor);
    lexer->cursor = skip_line(lexer->cursor, lexer->end, &needs_lexer);
    macro->body_size = (uint32_t)(lexer->cursor - macro->text);
    return !(needs_lexer || diag_is_enabled(&pp->context->diagnostics, DIAG_misplaced_va_args)) || scan_body(pp, macro);
}

static bool macros_are_equal(Preprocessor *pp, Macro *macro, Macro *other)
{
    if (macro->is_function_like != other->is_function_like || macro->is_variadic != other->is_variadic ||
        macro->parameter_count != other->parameter_count)
        return false;
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        if (macro->parameters[i] != other->parameters[i])
            return false;
    if (!macro->is_scanned)
        scan_body(pp, macro);
    if (!other->is_scanned)
        scan_body(pp, other);
    return bodies_are_equal(macro, other);
}

/* A macro may be defined again only with the same parameters and body (C17 6.10.3p2). -D may replace a predefined
 * one. */
static void check_redefinition(Preprocessor *pp, Macro *old, Macro *macro)
{
    bool is_from_flag = !current_file(pp)->header;
    if (old->builtin || (is_from_flag && !old->loc) || macros_are_equal(pp, old, macro))
        return;
    PP_REPORT(pp, macro->loc, macro_redefined, .name = macro->name);
    if (old->loc)
        PP_REPORT(pp, old->loc, macro_defined_here, .name = old->name);
}

static bool is_blank_after_name(const char *at)
{
    return (uint8_t)*at <= ' ' || (uint8_t)*at >= 0x80 || *at == '/';
}

void run_define(Preprocessor *pp)
{
    Token name;
    if (!read_changed_name(pp, &name))
        return;
    Macro *macro = ARENA_NEW(pp_arena(pp), Macro);
    macro->name = name.name;
    macro->loc = name.loc;
    /* A space decides the kind: `#define F(x) x` has a parameter, and `#define F (x) x` has none (C17 6.10.3p10). */
    const char *next = skip_splices(pp->lexer.cursor);
    if (*next == '(' && !read_parameters(pp, &pp->lexer, macro))
        return;
    if (*next != '(' && !is_blank_after_name(next))
        PP_REPORT(pp, lexer_loc(&pp->lexer, next), no_space_after_macro_name);
    if (!read_body(pp, macro))
        return;
    if (name.name->macro)
        check_redefinition(pp, name.name->macro, macro);
    set_macro(name.name, macro);
    if (UNLIKELY(pp->context->options.code.debug_macros))
        record_macro_change(pp, &name, macro);
    if (pp->includes.open.count == 1 && diag_is_enabled(&pp->context->diagnostics, DIAG_unused_macro))
        VEC_PUSH(pp_arena(pp), pp->checked_macros, macro);
}

void run_undef(Preprocessor *pp)
{
    Token name;
    if (!read_changed_name(pp, &name))
        return;
    set_macro(name.name, NULL);
    if (UNLIKELY(pp->context->options.code.debug_macros))
        record_macro_change(pp, &name, NULL);
    expect_line_end(pp, "undef");
}

void report_unused_macros(Preprocessor *pp)
{
    VEC_FOR_EACH (macro, pp->checked_macros)
        if (!(*macro)->is_used)
            PP_REPORT(pp, (*macro)->loc, unused_macro, .name = (*macro)->name);
    pp->checked_macros.count = 0;
}
