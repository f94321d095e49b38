/* frontend/preprocessor/expand.c: calling a macro: finding its arguments, and opening a frame on its replacement
 * (C17 6.10.3, 6.10.3.4). A macro is not expanded again while its frame is open. */
#include "frontend/preprocessor/internal.h"

#include "frontend/skip.h"
#include "support/limits.h"

void report_budget(Preprocessor *pp, Loc loc)
{
    PP_REPORT(pp, sources_call_site(&pp->context->sources, loc), expansion_too_large, .count = LIMIT_EXPANSION,
              .other_count = LIMIT_EXPANSION_PER_BYTE);
}

static void open_frame(Preprocessor *pp, Macro *macro, TokenSpan tokens, LocMapping locs, TokenList *list)
{
    Frame *frame = pp->spare_frames ? pp->spare_frames : ARENA_NEW(pp_arena(pp), Frame);
    pp->spare_frames = frame->outer;
    *frame = (Frame){tokens, locs, macro, list, pp->frame};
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

void expand_tokens(Preprocessor *pp, TokenSpan tokens, TokenList *out)
{
    if (++pp->argument_depth > LIMIT_NESTING)
        PP_REPORT(pp, pp->call_end, nested_too_deeply, .text = "macro arguments", .count = LIMIT_NESTING);
    Frame frame = {.rest = tokens, .locs = SAME_LOCS, .outer = pp->frame};
    pp->frame = &frame;
    for (;; out->count++) {
        Token *token = list_reserve(pp, out, 1);
        pp_read_expanded(pp, token);
        if (token->kind == TOKEN_END)
            break;
    }
    pp->frame = frame.outer;
    pp->argument_depth--;
}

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

/* From `(` to `)`, if the innermost frame holds it all: then it need not be copied. */
static bool find_call_in_frame(Preprocessor *pp, TokenSpan *call)
{
    Frame *frame = pp->frame;
    if (!frame || frame->locs.base != 0)
        return false;
    uint32_t depth = 0;
    for (const Token *token = frame->rest.first; token < frame->rest.end; token++) {
        depth += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
        if (depth == 0) {
            *call = (TokenSpan){frame->rest.first, token + 1};
            frame->rest.first = token + 1;
            return true;
        }
    }
    return false;
}

/* Frames may close on the way, so the names that they forbid are marked now. */
static bool collect_call(Preprocessor *pp, TokenList *list)
{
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
        depth += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
    } while (depth > 0 && token->kind != TOKEN_END);
    pp->is_collecting = was_collecting;
    return depth == 0;
}

static void push_argument(Preprocessor *pp, const Token *first, const Token *end)
{
    VEC_PUSH(pp_arena(pp), pp->arguments, (Argument){.tokens = {first, end}});
}

/* The variable arguments, with their commas, count as one. */
static uint32_t split_arguments(Preprocessor *pp, const Macro *macro, TokenSpan call)
{
    uint32_t most = macro->is_variadic ? macro->parameter_count : UINT32_MAX;
    uint32_t count = 1, depth = 0;
    const Token *first = call.first + 1;
    const Token *closing = call.end - 1;
    for (const Token *token = first; token < closing && count < most; token++) {
        depth += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
        if (token->kind == TOKEN_COMMA && depth == 0) {
            push_argument(pp, first, token);
            first = token + 1;
            count++;
        }
    }
    push_argument(pp, first, closing);
    return count;
}

static COLD void note_definition(Preprocessor *pp, const Macro *macro)
{
    if (macro->loc)
        PP_REPORT(pp, macro->loc, macro_defined_here, .name = macro->name);
}

static bool match_arguments(Preprocessor *pp, Call *call, TokenSpan tokens, Loc loc)
{
    const Macro *macro = call->macro;
    uint32_t count = split_arguments(pp, macro, tokens);
    bool is_empty = tokens.end - tokens.first == 2;
    if (count == macro->parameter_count || (is_empty && macro->parameter_count == 0)) {
        const Language *language = &pp->context->options.language;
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
    substitute(pp, call, result);
    open_frame(pp, macro, list_span(result), SAME_LOCS, result);
    pp->call_end = call_end;
}

/* After an error the name stands for itself, so that what follows still parses. */
static bool call_with_arguments(Preprocessor *pp, Macro *macro, Token *name)
{
    TokenSpan tokens;
    TokenList *copy = NULL;
    bool is_valid = find_call_in_frame(pp, &tokens);
    if (!is_valid) {
        copy = list_borrow(pp);
        is_valid = collect_call(pp, copy) || PP_FAIL(pp, name->loc, unterminated_macro_call, .name = macro->name);
        tokens = list_span(copy);
    }
    Call call = {.macro = macro, .first_argument = pp->arguments.count};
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
