/* frontend/preprocessor/substitute.c: puts arguments into a macro's body, with `#`, `##` and __VA_OPT__ (C17 6.10.3.1
 * to 6.10.3.3).
 * An argument is fully expanded before it is put in, unless it is an operand of # or ##. After `#define N 4`:
 *
 *     #define F(x) x #x x##1        F(N)  gives  4 "N" N1
 *
 * An operand with no tokens plays the part of the standard's placemarker. */
#include "frontend/preprocessor/internal.h"

typedef struct Substitution {
    Preprocessor *pp;
    const Call *call;
    TokenList *out;
    bool in_va_opt; /* whose tokens may yet be pasted or stringified */
} Substitution;

static uint8_t substitute_span(Substitution *substitution, TokenSpan body);

static Loc loc_of(const Substitution *substitution, const Token *in_body)
{
    return mapped_loc(substitution->call->locs, in_body);
}

/* Valid until an argument is expanded. */
static Argument *argument_at(const Substitution *substitution, uint32_t number)
{
    return &substitution->pp->arguments.items[substitution->call->first_argument + number];
}

static void append_span(Substitution *substitution, TokenSpan tokens)
{
    size_t count = (size_t)(tokens.end - tokens.first);
    spend_budget(substitution->pp, substitution->call->locs.base, count);
    Token *to = list_reserve(substitution->pp, substitution->out, count);
    substitution->out->count += (uint32_t)count;
    if (count == 1)
        *to = *tokens.first;
    else
        memcpy(to, tokens.first, count * sizeof(Token));
}

static bool may_have_macros(TokenSpan tokens)
{
    for (const Token *token = tokens.first; token < tokens.end; token++)
        if (may_be_macro(token))
            return true;
    return false;
}

/* An argument is expanded straight into the result, and copied from there when it is used again.
 * Expanding it may call another macro, and so come back here: this recurses once for each level of F(F(F(...))).
 * stringify() and paste() are NOINLINE so that their variables are not on the stack at every level. */
static void append_expanded(Substitution *substitution, uint32_t number)
{
    TokenList *out = substitution->out;
    Argument *argument = argument_at(substitution, number);
    if (argument->is_expanded) {
        list_reserve(substitution->pp, out, argument->expanded_end - argument->expanded_first);
        append_span(substitution,
                    (TokenSpan){out->items + argument->expanded_first, out->items + argument->expanded_end});
        return;
    }
    uint32_t first = out->count;
    if (may_have_macros(argument->tokens)) {
        expand_tokens(substitution->pp, argument->tokens, out);
        spend_budget(substitution->pp, substitution->call->locs.base, out->count - first);
    } else {
        append_span(substitution, argument->tokens);
    }
    argument = argument_at(substitution, number);
    *argument = (Argument){argument->tokens, !substitution->in_va_opt, first, out->count};
}

/* __VA_OPT__(tokens) gives its tokens only if the variable arguments expand to something (C23 6.10.5.1). */
static void append_va_opt(Substitution *substitution, const Token *va_opt)
{
    uint32_t first = substitution->out->count;
    substitution->in_va_opt = true;
    append_expanded(substitution, substitution->call->macro->parameter_count - 1);
    if (substitution->out->count > first) {
        substitution->out->count = first;
        substitute_span(substitution, (TokenSpan){va_opt + 1, va_opt + 1 + va_opt->number});
    }
    substitution->in_va_opt = false;
}

static void write_escaped(Buffer *out, const Token *token)
{
    const char *spelling = token_spelling(token);
    uint32_t length = token_length(token);
    bool is_quoted = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
    for (uint32_t i = 0; i < length; i++) {
        if (spelling[i] == '"' || (spelling[i] == '\\' && is_quoted))
            buffer_char(out, '\\');
        buffer_char(out, spelling[i]);
    }
}

/* Whether the text, but for its first character, closes with the quote after it and no sooner. */
static bool is_whole_string(const char *text, const char *end)
{
    for (text++; text < end && *text != '"'; text++)
        text += *text == '\\';
    return text == end;
}

/* Replaces the result's tokens from `first` on with one string. */
static NOINLINE void stringify(Substitution *substitution, uint32_t first, Loc loc)
{
    Preprocessor *pp = substitution->pp;
    TokenList *out = substitution->out;
    Buffer *text = &pp->scratch;
    buffer_clear(text);
    buffer_char(text, '"');
    for (uint32_t i = first; i < out->count; i++) {
        if (i > first && (out->items[i].flags & TOKEN_AFTER_SPACE))
            buffer_char(text, ' ');
        spend_budget(pp, loc, token_length(&out->items[i]));
        write_escaped(text, &out->items[i]);
    }
    if (!is_whole_string(text->start, text->cursor)) {
        PP_REPORT(pp, loc, invalid_stringification);
        text->cursor = text->cursor[-1] == '\\' ? text->cursor - 1 : text->start + 1;
        text->cursor = is_whole_string(text->start, text->cursor) ? text->cursor : text->start + 1;
    }
    buffer_char(text, '"');
    Token string = {.kind = TOKEN_STRING, .loc = loc};
    token_copy_spelling(pp_arena(pp), &string, text->start, buffer_size(text));
    out->count = first;
    list_push(pp, out, &string);
}

/* Joins the result's token at `right` to the one before it. The two spellings are put together and lexed again, and
 * must make exactly one token (C17 6.10.3.3p3). */
static NOINLINE void paste(Substitution *substitution, uint32_t right, Loc loc)
{
    Preprocessor *pp = substitution->pp;
    TokenList *out = substitution->out;
    Token *left = &out->items[right - 1];
    Buffer *text = &pp->scratch;
    buffer_clear(text);
    buffer_bytes(text, token_spelling(left), token_length(left));
    buffer_bytes(text, token_spelling(left + 1), token_length(left + 1));
    spend_budget(pp, loc, buffer_size(text));

    Lexer lexer = lexer_for_line(pp->context, text);
    Token pasted;
    lex(&lexer, &pasted);
    if (lexer.cursor != lexer.end || pasted.kind == TOKEN_END || pasted.kind == TOKEN_STRAY ||
        left[0].kind == TOKEN_PRAGMA || left[1].kind == TOKEN_PRAGMA) {
        PP_REPORT(pp, loc, invalid_paste, .text = buffer_text(text));
        return;
    }
    if (token_is_literal(&pasted))
        token_copy_spelling(pp_arena(pp), &pasted, text->start, buffer_size(text));
    pasted.flags |= left->flags & TOKEN_AFTER_SPACE;
    pasted.loc = loc;
    *left = pasted;
    memmove(left + 1, left + 2, (--out->count - right) * sizeof(Token));
}

static void append_operand(Substitution *substitution, const Token *token)
{
    TokenList *out = substitution->out;
    uint32_t first = out->count;
    if (token->kind == TOKEN_VA_OPT) {
        append_va_opt(substitution, token);
    } else if (token->kind != TOKEN_PARAMETER) {
        list_push(substitution->pp, out, token);
        out->items[first].loc = loc_of(substitution, token);
        out->items[first].flags &= ~BODY_OPERATORS;
    } else if (token->flags & BODY_OPERATORS) {
        append_span(substitution, argument_at(substitution, token->number)->tokens);
    } else {
        append_expanded(substitution, token->number);
    }
    if (token->flags & BODY_IS_STRINGIFIED)
        stringify(substitution, first, loc_of(substitution, token));
}

/* GNU C's `, ## __VA_ARGS__` pastes nothing, and drops the comma if the call has no variable arguments. */
static bool is_after_gnu_comma(const Substitution *substitution, const Token *token, uint32_t first)
{
    const Macro *macro = substitution->call->macro;
    return macro->is_variadic && token->kind == TOKEN_PARAMETER && token->number == macro->parameter_count - 1 &&
           !(token->flags & BODY_IS_STRINGIFIED) && substitution->out->items[first - 1].kind == TOKEN_COMMA;
}

static bool is_plain(const Token *in_body)
{
    return !token_is_substituted(in_body) && !(in_body->flags & BODY_OPERATORS);
}

/* Copies the run of plain tokens that `body` starts with, and returns the last of them. */
static const Token *append_plain(Substitution *substitution, TokenSpan body)
{
    LocMapping locs = substitution->call->locs;
    Token *copy = list_reserve(substitution->pp, substitution->out, (size_t)(body.end - body.first));
    const Token *token = body.first;
    for (; token < body.end && is_plain(token); token++, copy++) {
        *copy = *token;
        copy->loc = mapped_loc(locs, token);
    }
    substitution->out->count += (uint32_t)(token - body.first);
    return token - 1;
}

/* Appends each operand of the body, and pastes it to what came before if a ## stood between them. If either side is
 * empty there is nothing to paste. Returns the space that no token has taken, as after an empty last argument. */
static uint8_t substitute_span(Substitution *substitution, TokenSpan body)
{
    TokenList *out = substitution->out;
    uint32_t left_operand = out->count; /* where the left operand of a `##` would start */
    uint8_t space = 0;                  /* is owed to the next token */
    for (const Token *token = body.first; token < body.end; token++) {
        uint32_t first = out->count;
        if (is_plain(token)) {
            token = append_plain(substitution, (TokenSpan){token, body.end});
            out->items[first].flags |= space;
            space = 0;
            left_operand = out->count - 1;
            continue;
        }
        if (!(token->flags & BODY_IS_PASTED)) {
            left_operand = first;
            space |= token->flags & TOKEN_AFTER_SPACE;
        }
        append_operand(substitution, token);
        if (left_operand == first && out->count > first) {
            out->items[first].flags = (out->items[first].flags & ~TOKEN_SPACING) | space;
            space = 0;
        } else if (left_operand < first && is_after_gnu_comma(substitution, token, first)) {
            out->count -= substitution->call->omits_variable_arguments;
        } else if (out->count > first) {
            paste(substitution, first, loc_of(substitution, token));
        }
        token += token->kind == TOKEN_VA_OPT ? token->number : 0;
    }
    return space;
}

uint8_t substitute(Preprocessor *pp, const Call *call, TokenList *out)
{
    const Macro *macro = call->macro;
    return substitute_span(&(Substitution){pp, call, out, false},
                           (TokenSpan){macro->body, macro->body + macro->token_count});
}
