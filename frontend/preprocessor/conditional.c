/* frontend/preprocessor/conditional.c: #if, #ifdef, #elif, #else and #endif, and skipping the groups of lines that they
 * leave out (C17 6.10.1).
 * It also finds include guards. If a whole file lies between `#ifndef X` and its #endif, then including it again while
 * X is defined gives nothing, so include.c need not even read it. */
#include "frontend/preprocessor/internal.h"

#include "frontend/skip.h"

/* `guard` is set if the test is only that a macro is undefined. */
static bool test_condition(Preprocessor *pp, Directive directive, const char *word, Name **guard)
{
    if (directive == DIRECTIVE_if || directive == DIRECTIVE_elif)
        return evaluate_condition(pp, guard);
    bool wants_defined = directive == DIRECTIVE_ifdef || directive == DIRECTIVE_elifdef;
    Token name;
    if (!read_macro_name(pp, &name))
        return false;
    expect_line_end(pp, word);
    *guard = wants_defined ? NULL : name.name;
    return test_macro(pp, name.name) == wants_defined;
}

static bool starts_file(Preprocessor *pp, Loc hash)
{
    const Lexer *lexer = &pp->lexer;
    return !current_file(pp)->has_had_conditional &&
           lexer_loc(lexer, skip_blanks(lexer->text, lexer->end, false)) == hash;
}

/* These three tell whether the group that follows is taken. */

static bool open_conditional(Preprocessor *pp, Directive directive, const char *word, Loc hash, bool is_skipping)
{
    Name *guard = NULL;
    bool is_taken = !is_skipping && test_condition(pp, directive, word, &guard);
    Conditional conditional = {hash, is_taken || is_skipping, is_skipping, false,
                               guard && starts_file(pp, hash) ? guard : NULL};
    current_file(pp)->has_had_conditional = true;
    VEC_PUSH(pp_arena(pp), pp->conditionals, conditional);
    return is_taken;
}

static bool continue_conditional(Preprocessor *pp, Directive directive, const char *word, Loc hash)
{
    Conditional *conditional = &VEC_LAST(pp->conditionals);
    if (conditional->has_else)
        PP_REPORT(pp, hash, directive_after_else, .text = word);
    if ((directive == DIRECTIVE_elifdef || directive == DIRECTIVE_elifndef) && !conditional->is_skipped)
        PP_REPORT(pp, hash, needs_c23, .text = directive == DIRECTIVE_elifdef ? "#elifdef" : "#elifndef");
    conditional->guard = NULL;
    if (directive == DIRECTIVE_else) {
        conditional->has_else = true;
        if (!conditional->is_skipped)
            expect_line_end(pp, word);
    }
    if (conditional->is_decided)
        return false;
    Name *guard;
    conditional->is_decided = directive == DIRECTIVE_else || test_condition(pp, directive, word, &guard);
    return conditional->is_decided;
}

static bool close_conditional(Preprocessor *pp)
{
    Conditional conditional = VEC_POP(pp->conditionals);
    if (conditional.is_skipped)
        return false;
    expect_line_end(pp, "endif");
    if (conditional.guard && skip_blanks(pp->lexer.cursor, pp->lexer.end, false) == pp->lexer.end)
        current_file(pp)->header->guard = conditional.guard;
    return true;
}

static bool apply(Preprocessor *pp, Directive directive, Loc hash, bool is_skipping)
{
    const char *word = directive_word(directive);
    if (directive_opens_conditional(directive))
        return open_conditional(pp, directive, word, hash, is_skipping);
    if (pp->conditionals.count == current_file(pp)->first_conditional) {
        PP_REPORT(pp, hash, directive_without_if, .text = word);
        return true;
    }
    return directive == DIRECTIVE_endif ? close_conditional(pp) : continue_conditional(pp, directive, word, hash);
}

/* Skips to the next conditional directive. Even in a skipped group these count, so that each #endif finds its own #if
 * (C17 6.10.1p6). Gives UNKNOWN_DIRECTIVE at the end of the file. */
static Directive skip_to_conditional(Lexer *lexer, Loc *hash)
{
    Directive directive = UNKNOWN_DIRECTIVE;
    lexer->is_quiet = true;
    while (!directive_is_conditional(directive) && lexer->cursor != lexer->end) {
        Token token;
        lexer->cursor = skip_to_directive(lexer->cursor, lexer->end);
        lex(lexer, &token);
        *hash = token.loc;
        if (token.kind == TOKEN_HASH) {
            lex(lexer, &token);
            directive = directive_named(&token);
        }
    }
    lexer->is_quiet = false;
    return directive_is_conditional(directive) ? directive : UNKNOWN_DIRECTIVE;
}

/* Goes on from directive to directive until one starts a group that is taken, or ends the conditional. */
void run_conditional(Preprocessor *pp, Directive directive, Loc hash)
{
    for (bool is_skipping = false; directive != UNKNOWN_DIRECTIVE && !apply(pp, directive, hash, is_skipping);) {
        is_skipping = true;
        finish_line(pp);
        directive = skip_to_conditional(&pp->lexer, &hash);
    }
}

void close_conditionals(Preprocessor *pp)
{
    while (pp->conditionals.count > current_file(pp)->first_conditional)
        PP_REPORT(pp, VEC_POP(pp->conditionals).loc, unterminated_conditional);
}
