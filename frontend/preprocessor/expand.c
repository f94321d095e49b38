/* frontend/preprocessor/expand.c: calls a macro: finds its arguments, and opens a frame on its replacement (C17 6.10.3,
 * 6.10.3.4). Start with begin_expansion(), at the end.
 * A macro is not expanded again while its frame is open, so `#define x (x + 1)` ends. The inner x is marked
 * TOKEN_NEVER_EXPANDS, and stays as it is even if it is scanned again after the frame has closed. */
#include "frontend/preprocessor/internal.h"

#include "frontend/skip.h"
#include "support/config/limits.h"

void report_budget(Preprocessor *pp, Loc loc)
{
    PP_REPORT(pp, sources_call_site(&pp->context->sources, loc), expansion_too_large, .count = LIMIT_EXPANSION,
              .other_count = LIMIT_EXPANSION_PER_BYTE);
}

static void open_frame(Preprocessor *pp, Macro *macro, TokenSpan tokens, LocMapping locs, TokenList *list)
{
    Frame *frame = pp->spare_frames ? pp->spare_frames : ARENA_NEW(pp_arena(pp), Frame);
    pp->spare_frames = frame->outer;
    *frame = (Frame){tokens, locs, macro, list, pp->frame, 0};
    pp->frame = frame;
    macro->is_expanding = true;
}

void end_expansion(Preprocessor *pp)
{
    Frame *frame = pp->frame;
    frame->macro->is_expanding = false;
    if (frame->list)
        list_give_back(pp, frame->list);
    pp->frame = frame->outer;
    frame->outer = pp->spare_frames;
    pp->spare_frames = frame;
}

/* Moves the innermost frame's tokens to `out`, up to one that may be a macro. */
static void move_plain_tokens(Preprocessor *pp, TokenList *out)
{
    Frame frame = *pp->frame;
    const Token *next = frame.rest.first;
    for (; next < frame.rest.end && !may_be_macro(next); next++) {
        Token *copy = list_reserve(pp, out, 1);
        *copy = *next;
        copy->loc = mapped_loc(frame.locs, next);
        out->count++;
    }
    pp->frame->rest.first = next;
}

void expand_tokens(Preprocessor *pp, TokenSpan tokens, TokenList *out)
{
    if (++pp->argument_depth > LIMIT_NESTING)
        PP_REPORT(pp, pp->call_end, nested_too_deeply, .text = "macro arguments", .count = LIMIT_NESTING);
    Frame frame = {.rest = tokens, .locs = SAME_LOCS, .outer = pp->frame};
    pp->frame = &frame;
    for (;; out->count++) {
        move_plain_tokens(pp, out);
        Token *token = list_reserve(pp, out, 1);
        pp_read_expanded(pp, token);
        if (token->kind == TOKEN_END)
            break;
    }
    pp->frame = frame.outer;
    pp->argument_depth--;
}

/* The name of a function-like macro is a call only if a ( follows (C17 6.10.3p10). That may lie beyond the end of the
 * current frame, or on a later line. This looks without taking the token. */
static bool next_is_left_paren(Preprocessor *pp)
{
    for (; pp->frame; end_expansion(pp)) {
        TokenSpan rest = pp->frame->rest;
        if (rest.first != rest.end)
            return rest.first->kind == TOKEN_LEFT_PAREN;
        if (!pp->frame->macro)
            return false;
    }
    Lexer *lexer = &pp->lexer;
    if (*lexer->cursor == '(')
        return true;
    const char *next = skip_blanks(lexer->cursor, lexer->end, lexer->in_directive);
    if (*next != '\0' && (uint8_t)*next < 0x80)
        return *next == '(';
    Lexer ahead = *lexer;
    Token token;
    ahead.is_quiet = true;
    lex(&ahead, &token);
    return token.kind == TOKEN_LEFT_PAREN;
}

/* Copies the tokens from the ( to its ), unexpanded. Frames may close on the way, so the names of macros that are being
 * expanded are marked now, while that is still known. */
static TokenList *collect_call(Preprocessor *pp)
{
    TokenList *list = list_borrow(pp);
    bool was_collecting = pp->is_collecting;
    pp->is_collecting = true;
    uint32_t depth = 0;
    Token *token;
    do {
        token = list_reserve(pp, list, 1);
        pp_read(pp, token);
        list->count++;
        token->flags &= ~TOKEN_STARTS_LINE;
        if (token->kind == TOKEN_NAME && token->name->macro && token->name->macro->is_expanding)
            token->flags |= TOKEN_NEVER_EXPANDS;
        depth += depth_change(token);
    } while (depth > 0 && token->kind != TOKEN_END);
    pp->is_collecting = was_collecting;
    return list;
}

static inline void push_argument(Preprocessor *pp, const Token *first, const Token *end)
{
    VEC_PUSH(pp_arena(pp), pp->arguments, (Argument){.tokens = {first, end}});
}

/* `tokens` start with the `(`. Gives what follows the `)`, or NULL if they do not hold it. The variable arguments, with
 * their commas, count as one. */
static const Token *split_arguments(Preprocessor *pp, const Call *call, TokenSpan tokens)
{
    uint32_t commas_left = call->macro->is_variadic ? call->macro->parameter_count - 1 : UINT32_MAX;
    uint32_t depth = 1;
    const Token *first = tokens.first + 1;
    for (const Token *token = first; token < tokens.end; token++) {
        depth += depth_change(token);
        if (depth == 0) {
            push_argument(pp, first, token);
            return token + 1;
        }
        if (depth == 1 && token->kind == TOKEN_COMMA && commas_left > 0) {
            push_argument(pp, first, token);
            first = token + 1;
            commas_left--;
        }
    }
    pp->arguments.count = call->first_argument;
    return NULL;
}

/* If the innermost frame holds the whole call, with its final Locs, the arguments need not be copied. */
static bool find_call_in_frame(Preprocessor *pp, const Call *call, TokenSpan *tokens)
{
    Frame *frame = pp->frame;
    const Token *end = frame && frame->locs.base == 0 ? split_arguments(pp, call, frame->rest) : NULL;
    if (end) {
        *tokens = (TokenSpan){frame->rest.first, end};
        frame->rest.first = end;
    }
    return end != NULL;
}

static COLD void note_definition(Preprocessor *pp, const Macro *macro)
{
    if (macro->loc)
        PP_REPORT(pp, macro->loc, macro_defined_here, .name = macro->name);
}

static COLD void check_empty_arguments(Preprocessor *pp, const Call *call, Loc loc)
{
    for (uint32_t i = call->first_argument; i < pp->arguments.count; i++) {
        TokenSpan tokens = pp->arguments.items[i].tokens;
        if (tokens.first == tokens.end) {
            PP_REPORT(pp, loc, needs_c99, .text = "an empty argument of a macro");
            return;
        }
    }
}

/* Whether the call has the right number of arguments. `F()` has one empty argument, or none if F takes none. */
static bool match_arguments(Preprocessor *pp, Call *call, TokenSpan tokens, Loc loc)
{
    const Macro *macro = call->macro;
    uint32_t count = pp->arguments.count - call->first_argument;
    bool is_empty = tokens.end - tokens.first == 2;
    if (count == macro->parameter_count || (is_empty && macro->parameter_count == 0)) {
        const Language *language = &pp->context->options.language;
        if (UNLIKELY(language->c == C_89) && macro->parameter_count > 1 && !macro->is_variadic)
            check_empty_arguments(pp, call, loc);
        call->omits_variable_arguments = is_empty && (language->is_gnu || language->is_cplusplus || language->c < C_99);
        return true;
    }
    if (macro->is_variadic && count == macro->parameter_count - 1) {
        PP_REPORT(pp, loc, no_variable_arguments, .name = macro->name);
        push_argument(pp, tokens.end, tokens.end);
        call->omits_variable_arguments = true;
        return true;
    }
    PP_REPORT(pp, loc, macro_argument_count, .name = macro->name, .text = macro->is_variadic ? "at least " : "",
              .count = macro->parameter_count - macro->is_variadic, .other_count = is_empty ? 0 : count);
    note_definition(pp, macro);
    return false;
}

/* Where there is no definition to point at, or no room for the record, all tokens get the Loc of the call. */
static LocMapping record_expansion(Preprocessor *pp, const Macro *macro, Loc call)
{
    Loc base = NO_LOC;
    if (macro->body_loc)
        base = sources_add_expansion(&pp->context->sources, macro->name, macro->body_loc, macro->body_size, call);
    return base ? (LocMapping){base, UINT32_MAX} : (LocMapping){call, 0};
}

/* A body with no parameters, # or ## is read in place. Any other is first copied, with the arguments put in. */
static void replace_call(Preprocessor *pp, Call *call, Loc loc, Loc end)
{
    Macro *macro = call->macro;
    spend_budget(pp, loc, macro->token_count + 1);
    if (macro->token_count == 0)
        return;
    Loc call_end = pp->call_end = loc_is_in_macro(end) ? pp->call_end : end;
    call->locs = record_expansion(pp, macro, loc);
    if (!macro->needs_substitution) {
        open_frame(pp, macro, (TokenSpan){macro->body, macro->body + macro->token_count}, call->locs, NULL);
        return;
    }
    TokenList *result = list_borrow(pp);
    uint8_t space_after = substitute(pp, call, result);
    open_frame(pp, macro, list_span(result), SAME_LOCS, result);
    pp->frame->space_after = space_after;
    pp->call_end = call_end;
}

/* After an error the name stands for itself, so that what follows still parses. */
static bool call_with_arguments(Preprocessor *pp, Macro *macro, Token *name)
{
    TokenSpan tokens;
    TokenList *copy = NULL;
    Call call = {.macro = macro, .first_argument = pp->arguments.count};
    bool is_valid = find_call_in_frame(pp, &call, &tokens);
    if (!is_valid) {
        copy = collect_call(pp);
        tokens = list_span(copy);
        is_valid =
            split_arguments(pp, &call, tokens) || PP_FAIL(pp, name->loc, unterminated_macro_call, .name = macro->name);
    }
    is_valid = is_valid && match_arguments(pp, &call, tokens, name->loc);
    spend_budget(pp, name->loc, (size_t)(tokens.end - tokens.first));
    if (is_valid)
        replace_call(pp, &call, name->loc, tokens.end[-1].loc);
    else
        name->flags |= TOKEN_NEVER_EXPANDS;
    pp->arguments.count = call.first_argument;
    if (copy)
        list_give_back(pp, copy);
    return is_valid;
}

bool begin_expansion(Preprocessor *pp, Token *token)
{
    Macro *macro = token->name->macro;
    if (macro->is_expanding)
        token->flags |= TOKEN_NEVER_EXPANDS;
    if (token->flags & TOKEN_NEVER_EXPANDS)
        return false;
    if (UNLIKELY(macro->builtin))
        return expand_builtin(pp, macro->builtin, token);
    if (macro->is_function_like && !next_is_left_paren(pp))
        return false;
    if (UNLIKELY(!macro->is_scanned))
        scan_body(pp, macro);
    macro->is_used = true;
    if (macro->is_function_like)
        return call_with_arguments(pp, macro, token);
    replace_call(pp, &(Call){.macro = macro}, token->loc, token->loc);
    return true;
}
