/* frontend/preprocessor/pragma.c: the table of pragmas, and those that concern only the preprocessor and its messages
 * (C17 6.10.6). */
#include "frontend/preprocessor/pragma.h"

#include "support/text.h"

bool pragma_deliver(PragmaReader *reader, Pragma pragma)
{
    if (pragma_is_at_end(reader))
        reader->result = arena_copy(pp_arena(reader->pp), &pragma, sizeof pragma);
    return pragma_is_at_end(reader);
}

static bool pragma_once(PragmaReader *reader)
{
    Preprocessor *pp = reader->pp;
    if (pp->includes.open.count == 1)
        PP_REPORT(pp, reader->loc, once_in_main_file);
    if (current_file(pp)->header)
        current_file(pp)->header->is_once = true;
    return true;
}

static bool pragma_system_header(PragmaReader *reader)
{
    Preprocessor *pp = reader->pp;
    if (pp->includes.open.count == 1) {
        PP_REPORT(pp, reader->loc, system_header_in_main_file);
        return true;
    }
    Position position = sources_position(&pp->context->sources, lexer_loc(&pp->lexer, pp->lexer.cursor));
    add_line_marker(pp, position.line + (*pp->lexer.cursor == '\n'), position.path, true);
    return true;
}

static bool pragma_poison(PragmaReader *reader)
{
    reader->pp->pragmas.has_poison = true;
    for (const Token *token; (token = pragma_accept(reader, TOKEN_NAME));)
        token->name->macro_flags |= NAME_IS_POISONED;
    return pragma_is_at_end(reader);
}

/* Joins adjacent strings. NULL if there are none. */
static const char *read_strings(PragmaReader *reader)
{
    Buffer joined = {.heap = &reader->pp->context->heap};
    for (const Token *token; (token = pragma_accept(reader, TOKEN_STRING));) {
        const char *text = string_value(reader->pp, token);
        buffer_string(&joined, text ? text : "");
    }
    const char *text = joined.start ? arena_string(pp_arena(reader->pp), joined.start, buffer_size(&joined)) : NULL;
    buffer_free(&joined);
    return text;
}

/* The parentheses are optional. */
static const char *read_string_operand(PragmaReader *reader)
{
    bool has_parentheses = pragma_accept(reader, TOKEN_LEFT_PAREN);
    const char *text = read_strings(reader);
    return (!has_parentheses || pragma_accept(reader, TOKEN_RIGHT_PAREN)) && pragma_is_at_end(reader) ? text : NULL;
}

typedef struct PushedMacro {
    Macro *macro; /* NULL if the name was undefined */
    struct PushedMacro *below;
} PushedMacro;

static bool pragma_push_or_pop_macro(PragmaReader *reader)
{
    Preprocessor *pp = reader->pp;
    const char *text = read_string_operand(reader);
    if (!text)
        return false;
    Name *name = name_of(&pp->context->names, text);
    void **top = map_slot(pp_arena(pp), &pp->pragmas.pushed_macros, map_key(name));
    PushedMacro *pushed = *top;
    if (text_is(reader->name, "push_macro")) {
        *top = arena_copy(pp_arena(pp), &(PushedMacro){pp_macro(pp, name), pushed}, sizeof(PushedMacro));
    } else if (pushed) {
        set_macro(name, pushed->macro);
        *top = pushed->below;
    } else {
        PP_REPORT(pp, reader->loc, pop_without_push, .text = reader->name);
    }
    return true;
}

static bool pragma_message(PragmaReader *reader)
{
    const char *text = read_string_operand(reader);
    if (text && text_is(reader->name, "error"))
        PP_REPORT(reader->pp, reader->loc, error_directive, .text = text);
    else if (text)
        PP_REPORT(reader->pp, reader->loc, pragma_message, .text = text);
    return text != NULL;
}

/* A name that clef does not know is reported only on request: it is likely one of another compiler's warnings. */
static bool set_warning(PragmaReader *reader, const char *first_prefix, const char *second_prefix)
{
    const char *flag = read_strings(reader);
    if (!flag || !text_starts_with(flag, "-W"))
        return false;
    WarningState *warnings = &reader->pp->context->diagnostics.warnings;
    if (!diag_apply_warning_flag(warnings, arena_format(pp_arena(reader->pp), "%s%s", first_prefix, flag + 2)))
        PP_REPORT(reader->pp, reader->loc, no_such_warning, .text = flag);
    diag_apply_warning_flag(warnings, arena_format(pp_arena(reader->pp), "%s%s", second_prefix, flag + 2));
    return true;
}

static bool pragma_diagnostic(PragmaReader *reader)
{
    Diagnostics *diagnostics = &reader->pp->context->diagnostics;
    if (pragma_accept_word(reader, "push")) {
        diag_push_warnings(diagnostics);
        return true;
    }
    diag_keep_warnings_until(diagnostics, reader->loc);
    if (pragma_accept_word(reader, "pop")) {
        if (!diag_pop_warnings(diagnostics))
            PP_REPORT(reader->pp, reader->loc, pop_without_push, .text = reader->name);
        return true;
    }
    if (pragma_accept_word(reader, "ignored"))
        return set_warning(reader, "no-error=", "no-");
    if (pragma_accept_word(reader, "warning"))
        return set_warning(reader, "no-error=", "");
    return (pragma_accept_word(reader, "error") || pragma_accept_word(reader, "fatal")) &&
           set_warning(reader, "error=", "");
}

/* For pragmas that only editors read, such as `region`, and for those that only permit what clef does not do. */
static bool pragma_without_effect(PragmaReader *reader)
{
    (void)reader;
    return true;
}

enum {
    EXPANDS = 1,  /* macros are replaced in what follows its name */
    VANISHES = 2, /* -E does not write it */
    ONLY_IN_OPENCL = 4,
};

typedef struct PragmaRow {
    char space[8], name[24];
    uint32_t flags;
    PragmaHandler *handler;
} PragmaRow;

static const PragmaRow rows[] = {
    {"", "unroll", EXPANDS, pragma_unroll},
    {"", "nounroll", 0, pragma_no_unroll},
    {"", "once", VANISHES, pragma_once},
    {"", "pack", EXPANDS, pragma_pack},
    {"", "weak", 0, pragma_weak},
    {"", "redefine_extname", EXPANDS, pragma_redefine_extname},
    {"", "push_macro", VANISHES, pragma_push_or_pop_macro},
    {"", "pop_macro", VANISHES, pragma_push_or_pop_macro},
    {"", "message", EXPANDS, pragma_message},
    {"", "mark", 0, pragma_without_effect},
    {"", "region", 0, pragma_without_effect},
    {"", "endregion", 0, pragma_without_effect},
    {"", "float_control", 0, pragma_float_control},
    {"", "ms_struct", 0, pragma_only_default},
    {"", "scalar_storage_order", 0, pragma_only_default},
    {"", "options", 0, pragma_unsupported},
    {"OPENCL", "SELECT_ROUNDING_MODE", ONLY_IN_OPENCL, pragma_unsupported},
    {"OPENCL", "EXTENSION", ONLY_IN_OPENCL, pragma_extension},
    {"OPENCL", "FP_CONTRACT", ONLY_IN_OPENCL, pragma_fp_contract},
    {"STDC", "FP_CONTRACT", 0, pragma_fp_contract},
    {"STDC", "FENV_ACCESS", 0, pragma_fenv_access},
    {"STDC", "FENV_ROUND", 0, pragma_only_default},
    {"STDC", "CX_LIMITED_RANGE", 0, pragma_without_effect},
    {"GCC", "unroll", EXPANDS, pragma_unroll},
    {"GCC", "nounroll", 0, pragma_no_unroll},
    {"GCC", "visibility", 0, pragma_visibility},
    {"GCC", "optimize", EXPANDS, pragma_optimize_or_target},
    {"GCC", "target", EXPANDS, pragma_optimize_or_target},
    {"GCC", "push_options", 0, pragma_saved_options},
    {"GCC", "pop_options", 0, pragma_saved_options},
    {"GCC", "reset_options", 0, pragma_saved_options},
    {"GCC", "diagnostic", 0, pragma_diagnostic},
    {"GCC", "system_header", VANISHES, pragma_system_header},
    {"GCC", "poison", VANISHES, pragma_poison},
    {"GCC", "warning", EXPANDS, pragma_message},
    {"GCC", "error", EXPANDS, pragma_message},
    {"clang", "loop", EXPANDS, pragma_loop},
    {"clang", "optimize", 0, pragma_clang_optimize},
    {"clang", "fp", 0, pragma_clang_fp},
    {"clang", "attribute", 0, pragma_unsupported},
    {"clang", "section", 0, pragma_unsupported},
    {"clang", "diagnostic", 0, pragma_diagnostic},
    {"clang", "system_header", VANISHES, pragma_system_header},
    {"clang", "poison", VANISHES, pragma_poison},
};

/* Reads the pragma's name, and gives its row. NULL if it is unknown. */
static const PragmaRow *find_row(PragmaReader *reader)
{
    TokenSpan all = reader->rest;
    for (const PragmaRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        if ((!*row->space || pragma_accept_word(reader, row->space)) && pragma_accept_word(reader, row->name) &&
            (!(row->flags & ONLY_IN_OPENCL) || reader->pp->context->options.language.opencl))
            return row;
        reader->rest = all;
    }
    return NULL;
}

/* With -E, a pragma is written out again for the compiler that reads the result. */
static Pragma *pragma_as_text(Preprocessor *pp, TokenSpan name, TokenSpan rest)
{
    Buffer *text = &pp->scratch;
    buffer_clear(text);
    write_spellings(text, name);
    if (name.first < name.end && rest.first < rest.end &&
        (rest.first->kind != TOKEN_LEFT_PAREN || name.end - name.first > 1))
        buffer_char(text, ' ');
    write_apart(text, rest);
    Pragma pragma = {PRAGMA_TEXT, .text = arena_string(pp_arena(pp), text->start, buffer_size(text))};
    return arena_copy(pp_arena(pp), &pragma, sizeof pragma);
}

bool run_pragma(Preprocessor *pp, TokenSpan tokens, Token *token)
{
    PragmaReader reader = {pp, tokens, tokens.first < tokens.end ? tokens.first->loc : token->loc, NULL, NULL};
    const PragmaRow *row = find_row(&reader);
    TokenSpan name = {tokens.first, reader.rest.first};
    TokenList *expanded = list_borrow(pp);
    if (row && (row->flags & EXPANDS)) {
        pp->call_end = sources_call_site(&pp->context->sources, reader.loc);
        expand_tokens(pp, reader.rest, expanded);
        reader.rest = list_span(expanded);
    }
    TokenSpan rest = reader.rest;
    reader.name = row ? row->name : NULL;
    if (row && !row->handler(&reader))
        PP_REPORT(pp, reader.loc, malformed_pragma, .text = row->name);
    if (pp->writer)
        reader.result = row && (row->flags & VANISHES) ? NULL : pragma_as_text(pp, name, rest);
    else if (!row && tokens.first < tokens.end)
        PP_REPORT(pp, reader.loc, unknown_pragma);
    list_give_back(pp, expanded);
    if (reader.result)
        *token = (Token){TOKEN_PRAGMA, token->flags & TOKEN_SPACING, .loc = token->loc, .pragma = reader.result};
    return reader.result != NULL;
}
