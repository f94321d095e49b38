/* frontend/preprocessor/directive.c: telling directives apart, and the short ones: #line, #error and #warning
 * (C17 6.10, 6.10.4, 6.10.5). */
#include "frontend/preprocessor/internal.h"

#include "frontend/directives.index.h"
#include "frontend/skip.h"
#include "support/literal/literal.h"
#include "support/suggest.h"

Directive directive_named(const Token *token)
{
    int row = token->kind == TOKEN_NAME ? word_first_row(&DIRECTIVE_index, token->name) : NO_ROW;
    return row == NO_ROW ? UNKNOWN_DIRECTIVE : (Directive)row;
}

const char *directive_word(Directive directive)
{
    static const char words[][16] = {
#define DIRECTIVE(word) #word,
#include "frontend/directives.def"
#undef DIRECTIVE
    };
    return words[directive];
}

void finish_line(Preprocessor *pp)
{
    while (pp->frame)
        end_expansion(pp);
    Lexer *lexer = &pp->lexer;
    if (*lexer->cursor == '\n')
        return;
    bool needs_lexer = false;
    const char *line_end = skip_line(lexer->cursor, lexer->end, &needs_lexer);
    for (Token token = {.kind = TOKEN_NAME}; needs_lexer && token.kind != TOKEN_END;)
        lex(lexer, &token);
    lexer->cursor = line_end;
}

void check_line_end(Preprocessor *pp, const Token *token, const char *directive)
{
    if (token->kind != TOKEN_END)
        PP_REPORT(pp, token->loc, extra_tokens, .text = directive);
    finish_line(pp);
}

void expect_line_end(Preprocessor *pp, const char *directive)
{
    Token token;
    pp_read(pp, &token);
    check_line_end(pp, &token, directive);
}

const char *string_value(Preprocessor *pp, const Token *string)
{
    if (string->kind != TOKEN_STRING || string->spelling[0] != '"') {
        PP_REPORT(pp, string->loc, expected_in_directive, .text = "a string", .other_text = pp_describe(pp, string));
        return NULL;
    }
    buffer_clear(&pp->scratch);
    if (!literal_read_string(pp->context, string->loc, string->spelling, literal_length(string), ENCODING_PLAIN,
                             &pp->scratch))
        return NULL;
    return arena_string(pp_arena(pp), pp->scratch.start, buffer_size(&pp->scratch));
}

void add_line_marker(Preprocessor *pp, uint32_t line, const char *path, bool is_system)
{
    SourceFile *file = current_file(pp)->source;
    uint32_t next_line = (uint32_t)(pp->lexer.cursor - file->text) + 1;
    if (next_line < file->size)
        VEC_PUSH(pp_arena(pp), file->markers, (LineMarker){next_line, line, path, is_system});
}

/* Always decimal, and without a suffix. */
static bool read_line_number(Preprocessor *pp, const Token *token, uint32_t *line)
{
    uint64_t value = 0;
    bool is_valid = token->kind == TOKEN_NUMBER;
    for (uint32_t i = 0; is_valid && i < literal_length(token); i++) {
        unsigned digit = (unsigned)(token->spelling[i] - '0');
        value = value * 10 + digit;
        is_valid = digit < 10 && value <= INT32_MAX;
    }
    *line = (uint32_t)value;
    return is_valid || PP_FAIL(pp, token->loc, invalid_line_number, .text = pp_describe(pp, token));
}

/* The flags after the path in `# 1 "file.h" 1 3`, of which 3 marks a system header. */
static bool read_marker_flags(Preprocessor *pp, Token *token, bool *is_system)
{
    *is_system = false;
    for (; token->kind != TOKEN_END; pp_read_expanded(pp, token)) {
        if (token->kind != TOKEN_NUMBER || literal_length(token) != 1 || !strchr("1234", *token->spelling))
            return PP_FAIL(pp, token->loc, expected_in_directive, .text = "a flag from 1 to 4",
                           .other_text = pp_describe(pp, token));
        *is_system |= *token->spelling == '3';
    }
    return true;
}

/* `token` is the line number, of a #line or of a line marker. */
static void run_line(Preprocessor *pp, Token *token, bool is_marker)
{
    const SourceFile *file = current_file(pp)->source;
    LineMarker marker = {.path = file->path, .is_system = file->is_system};
    if (file->markers.count)
        marker = VEC_LAST(file->markers);
    if (!read_line_number(pp, token, &marker.line))
        return;
    const Options *options = &pp->context->options;
    uint32_t most = options->language.c == C_89 ? INT16_MAX : INT32_MAX;
    if (is_marker && !options->preprocessor.is_preprocessed)
        PP_REPORT(pp, token->loc, line_marker);
    else if (!is_marker && (marker.line == 0 || marker.line > most))
        PP_REPORT(pp, token->loc, unportable_line_number, .count = most);
    pp_read_expanded(pp, token);
    if (token->kind != TOKEN_END) {
        marker.path = string_value(pp, token);
        pp_read_expanded(pp, token);
        if (!marker.path || (is_marker && !read_marker_flags(pp, token, &marker.is_system)))
            return;
    }
    check_line_end(pp, token, "line");
    add_line_marker(pp, marker.line, marker.path, marker.is_system);
}

static TokenList *read_line(Preprocessor *pp)
{
    TokenList *list = list_borrow(pp);
    Token token;
    for (lex(&pp->lexer, &token); token.kind != TOKEN_END; lex(&pp->lexer, &token))
        list_push(pp, list, &token);
    return list;
}

static const char *read_message(Preprocessor *pp)
{
    TokenList *line = read_line(pp);
    buffer_clear(&pp->scratch);
    write_spellings(&pp->scratch, list_span(line));
    list_give_back(pp, line);
    return buffer_text(&pp->scratch);
}

static bool run_pragma_directive(Preprocessor *pp, Token *token)
{
    TokenList *line = read_line(pp);
    bool leaves_token = run_pragma(pp, list_span(line), token);
    list_give_back(pp, line);
    return leaves_token;
}

static COLD void report_unknown_directive(Preprocessor *pp, const Token *word)
{
    Suggestion suggestion = {.written = token_text(pp_arena(pp), word)};
    for (Directive directive = 0; word->kind == TOKEN_NAME && directive < UNKNOWN_DIRECTIVE; directive++)
        suggestion_consider(&suggestion, directive_word(directive));
    PP_REPORT(pp, word->loc, unknown_directive, .text = pp_describe(pp, word), .suggestion = suggestion.best);
}

/* Any directive but #pragma, which alone can leave a token for the parser. */
static void run_other_directive(Preprocessor *pp, Directive directive, Token *word, Loc hash)
{
    switch (directive) {
    case DIRECTIVE_define: run_define(pp); break;
    case DIRECTIVE_undef: run_undef(pp); break;
    case DIRECTIVE_include:
    case DIRECTIVE_include_next:
    case DIRECTIVE_import: run_include(pp, directive, word->loc); break;
    case DIRECTIVE_line:
        pp_read_expanded(pp, word);
        run_line(pp, word, false);
        break;
    case DIRECTIVE_error: PP_REPORT(pp, word->loc, error_directive, .text = read_message(pp)); break;
    case DIRECTIVE_warning:
        PP_REPORT(pp, word->loc, needs_c23, .text = "#warning");
        PP_REPORT(pp, word->loc, warning_directive, .text = read_message(pp));
        break;
    case DIRECTIVE_ident:
    case DIRECTIVE_sccs:
        PP_REPORT(pp, word->loc, not_in_standard_c, .text = "#ident and #sccs");
        pp_read_expanded(pp, word);
        string_value(pp, word);
        break;
    case UNKNOWN_DIRECTIVE:
        if (word->kind == TOKEN_NUMBER)
            run_line(pp, word, true);
        else if (word->kind != TOKEN_END)
            report_unknown_directive(pp, word);
        break;
    default: run_conditional(pp, directive, hash);
    }
}

bool run_directive(Preprocessor *pp, Token *token)
{
    Token word;
    pp->lexer.in_directive = true;
    lex(&pp->lexer, &word);
    if (pp->is_collecting)
        PP_REPORT(pp, token->loc, directive_among_arguments);
    Directive directive = directive_named(&word);
    bool leaves_token = false;
    if (directive == DIRECTIVE_pragma)
        leaves_token = run_pragma_directive(pp, token);
    else
        run_other_directive(pp, directive, &word, token->loc);
    if (pp->lexer.in_directive) /* after an #include, it is another file's lexer */
        finish_line(pp);
    pp->lexer.in_directive = false;
    return leaves_token;
}
