/* frontend/recovery.c: says what a syntax error lacked, in the user's terms, and finds the place to go on from.
 * One mistake should give one message, so recovery skips a whole statement, member or declaration, with all its
 * brackets. This is called panic mode. */
#include "frontend/parser.h"
#include "frontend/token_source.h"
#include "sema/cxx/syntax.h"

/* Dozens of tokens may be possible at one place, and listing them would not help. The first row whose token could have
 * come next describes them all: wherever `if` can stand, so can any statement. */
static const struct {
    uint8_t token;
    char text[16];
} descriptions[] = {
    {P_IF, "a statement"},  {P_NUMBER, "an expression"}, {P_END, "a declaration"}, {P_IS_VALUE, "a name"},
    {P_STRING, "a string"}, {P_RIGHT_BRACKET, "']'"},    {P_NAME, "a name"},       {P_RIGHT_PAREN, "')'"},
    {P_SEMICOLON, "';'"},   {P_RIGHT_BRACE, "'}'"},      {P_COLON, "':'"},         {P_WHILE, "'while'"},
    {P_EQUAL, "'='"},       {P_LEFT_BRACE, "'{'"},       {P_LEFT_PAREN, "'('"},    {P_COMMA, "','"},
    {P_IS_TYPE, "a type"},
};

static const char *describe_expected(const bool *expected)
{
    bool starts_item = expected[P_TYPE_WORD] && expected[P_RECORD] && !expected[P_STAR];
    if (starts_item && !expected[P_END])
        return "a type";
    if (expected[P_NAME] && expected[P_RIGHT_PAREN] && !expected[P_NUMBER])
        return "')'";
    for (size_t i = 0; i < COUNT_OF(descriptions); i++)
        if (expected[descriptions[i].token])
            return descriptions[i].text;
    return "something else";
}

/* The place just after the previous token, where what is missing belongs. */
static Loc end_of_previous(const TokenSource *source)
{
    Context *context = source->sema->context;
    Loc loc = sources_call_site(&context->sources, source->previous.loc);
    return loc + pp_token_length_at(context, loc);
}

static void note_open_bracket(const TokenSource *source)
{
    const Token *token = &source->token;
    bool has_opened =
        token->kind == TOKEN_LEFT_PAREN || token->kind == TOKEN_LEFT_BRACKET || token->kind == TOKEN_LEFT_BRACE;
    if (source->brackets.count > has_opened) {
        const Bracket *bracket = &source->brackets.items[source->brackets.count - 1 - has_opened];
        SEMA_REPORT(source->sema, bracket->loc, opened_here, .text = punctuator_text(bracket->kind));
    }
}

/* `void g() {` inside a function most likely means that the } of that function is missing. */
static bool follows_function_declarator(const TokenSource *source)
{
    const Sema *sema = source->sema;
    const Symbol *last = sema->body && sema->bindings.count ? VEC_LAST(sema->bindings) : NULL;
    return last && last->kind == SYMBOL_REDECLARATION && last->original->kind == SYMBOL_FUNCTION &&
           last->scope_depth == sema_scope_depth(sema) && source->previous.kind == TOKEN_RIGHT_PAREN;
}

void tokens_report_syntax_error(TokenSource *source, int found, const bool *expected)
{
    Sema *sema = source->sema;
    const Token *token =
        source->token.kind == TOKEN_END && source->following.kind ? &source->following : &source->token;
    bool is_name_class = found == P_IS_TYPE || found == P_IS_VALUE;
    bool ends_line = token->kind == TOKEN_END || (token->flags & TOKEN_STARTS_LINE);
    source->is_semicolon_missing = expected[P_SEMICOLON] && !expected[P_NUMBER] && !expected[P_END] && !is_name_class &&
                                   (ends_line || token->kind == TOKEN_RIGHT_BRACE);
    if (sema->diagnostics->error_count > source->errors_before_item ||
        (token->kind == TOKEN_END && source->is_brace_missing))
        return; /* an earlier mistake in this statement is the likely cause */

    const char *wanted = describe_expected(expected), *text = token_text(&sema->scratch, token);
    if (token->kind == TOKEN_LEFT_BRACE && follows_function_declarator(source)) {
        SEMA_REPORT(sema, VEC_LAST(sema->bindings)->loc, nested_function, .name = VEC_LAST(sema->bindings)->name);
        note_open_bracket(source);
        source->is_semicolon_missing = false;
        source->is_brace_missing = true;
    } else if (source->is_semicolon_missing) {
        SEMA_REPORT(sema, end_of_previous(source), missing_semicolon);
        source->errors_before_item = sema->diagnostics->error_count;
    } else if (token->kind == TOKEN_END) {
        SEMA_REPORT(sema, end_of_previous(source), unexpected_end, .text = expected[P_RIGHT_BRACE] ? "'}'" : wanted);
        note_open_bracket(source);
    } else if (found == P_IS_VALUE && !(source->path ? source->path->symbol : token->name->ordinary)) {
        if (source->path)
            cxx_report_missing(sema, source->path, true);
        else
            sema_report_undeclared(sema, token->loc, token->name, true);
    } else if (is_name_class) {
        SEMA_REPORT(sema, token->loc, name_of_other_class, .name = source->path ? source->path->name : token->name,
                    .text = found == P_IS_TYPE ? "a type" : "not a type");
    } else if (token->kind == TOKEN_PRAGMA) {
        SEMA_REPORT(sema, token->loc, unroll_without_loop);
    } else if (found == P_ELSE || found == P_ELSE_IF) {
        SEMA_REPORT(sema, token->loc, else_without_if);
    } else {
        SEMA_REPORT(sema, token->loc, unexpected_token, .text = wanted, .other_text = text);
        if (strchr(")]}", wanted[1]))
            note_open_bracket(source);
    }
}

/* The brackets as they were before the token that the parser refused. */
static void undo_bracket(TokenSource *source)
{
    TokenKind kind = source->token.kind;
    if (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE)
        source->brackets.count--;
    else if (kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE)
        source->brackets.count += source->has_closed_bracket;
}

/* The brackets that are open in the text being skipped. */
typedef struct Skipped {
    uint32_t braces, parentheses;
    bool is_in_for;
} Skipped;

/* Whether the ; or } that was just skipped is not the end after all, as before `else`, or in `int a[] = {1}, b;`. */
static bool statement_goes_on(TokenSource *source)
{
    const Token *next = tokens_peek(source);
    bool is_after_brace = source->token.kind == TOKEN_RIGHT_BRACE;
    return tokens_keyword(source, next) == P_ELSE ||
           (is_after_brace &&
            (next->kind == TOKEN_SEMICOLON || next->kind == TOKEN_COMMA || next->kind == TOKEN_RIGHT_PAREN));
}

/* Whether skipping ends at the current token, which is put back if it belongs to what follows. */
static bool ends_skip(TokenSource *source, Skipped *open, Resumption resumption)
{
    bool is_condition = resumption == RESUME_AFTER_CONDITION;
    switch (source->token.kind) {
    case TOKEN_LEFT_PAREN:
        open->parentheses++;
        open->is_in_for |= tokens_keyword(source, &source->previous) == P_FOR;
        return false;
    case TOKEN_RIGHT_PAREN: open->parentheses -= open->parentheses > 0; return is_condition && open->parentheses == 0;
    case TOKEN_LEFT_BRACE:
        if (!is_condition || open->braces > 0) {
            open->braces++;
            return false;
        }
        break;
    case TOKEN_RIGHT_BRACE:
        if (open->braces > 0)
            return --open->braces == 0 && !is_condition && !statement_goes_on(source);
        if (source->brackets.count == 0)
            return true;
        break;
    case TOKEN_SEMICOLON:
        if (open->braces > 0 || (open->is_in_for && open->parentheses > 0))
            return false;
        if (!is_condition)
            return !statement_goes_on(source);
        break;
    default: return false;
    }
    tokens_unread(source);
    return true;
}

/* Goes back out to the innermost braces that hold statements or members. The brackets that were opened since then must
 * be closed by the text that is skipped. */
bool tokens_recover(TokenSource *source, Resumption resumption)
{
    Sema *sema = source->sema;
    if (source->is_token_spent && source->token.kind != TOKEN_END)
        tokens_advance(source);
    else
        undo_bracket(source);
    source->is_token_spent = false;
    Skipped open = {0};
    while (source->brackets.count > 0 && !VEC_LAST(source->brackets).holds_items) {
        Bracket bracket = VEC_POP(source->brackets);
        open.braces += bracket.kind == TOKEN_LEFT_BRACE;
        open.parentheses += bracket.kind == TOKEN_LEFT_PAREN;
        open.is_in_for |= bracket.follows_for;
    }
    uint32_t depth = source->brackets.count ? VEC_LAST(source->brackets).scope_depth : FILE_SCOPE;
    while (sema_scope_depth(sema) > depth && (resumption == RESUME_AT_ITEM || sema_scope(sema)->is_in_declaration))
        sema_close_scope(sema);
    source->pending = PENDING_NOTHING;
    source->attribute_depth = 0;
    sema->diagnostics->extension_depth = 0;

    while (source->token.kind != TOKEN_END && !ends_skip(source, &open, resumption))
        tokens_advance(source);
    return source->token.kind != TOKEN_END;
}
