/* frontend/cxx/refusal.c: the parts of C++ that are outside the subset and start with a keyword or a `[`. Each gets one
 * error, and is skipped in a way that lets the rest be read. */
#include "frontend/cxx/parser.h"

static TokenKind next_kind(TokenSource *source)
{
    return tokens_peek(source)->kind;
}

static bool is_at_end_of_brackets(TokenSource *source)
{
    return next_kind(source) == TOKEN_END || token_bracket_change(next_kind(source)) < 0;
}

static void skip_angle_brackets(TokenSource *source)
{
    if (next_kind(source) == TOKEN_LESS)
        for (uint32_t count = cxx_scan_template_arguments(source); count > 0; count--)
            tokens_advance(source);
}

/* What it declares is the name after `class` or `using`, or else the last one before a `(` or `=`. */
static void skip_template(TokenSource *source, bool declares_name)
{
    Token name = {0};
    bool is_type = false, has_name = false, has_ended = false;
    skip_angle_brackets(source);
    while (!has_ended && !is_at_end_of_brackets(source)) {
        TokenKind before = source->token.kind;
        Token next = *tokens_peek(source);
        int keyword = tokens_keyword(source, &next);
        if (!has_name && next.kind == TOKEN_NAME) {
            name = keyword || before == TOKEN_COLON_COLON ? (Token){0} : next;
            has_name = keyword == P_OPERATOR || (is_type && !keyword);
            is_type |= keyword == P_RECORD || keyword == P_USING;
        }
        has_name |= next.kind == TOKEN_LEFT_PAREN || next.kind == TOKEN_EQUAL;
        cxx_take_group(source, NULL);
        has_ended =
            next.kind == TOKEN_SEMICOLON || (next.kind == TOKEN_LEFT_BRACE && !is_type &&
                                             next_kind(source) != TOKEN_COMMA && next_kind(source) != TOKEN_LEFT_BRACE);
    }
    if (declares_name && name.name)
        cxx_declare_faulty(source->sema, name.loc, name.name, is_type);
}

static void skip_operand(TokenSource *source)
{
    while (!is_at_end_of_brackets(source) && next_kind(source) != TOKEN_SEMICOLON && next_kind(source) != TOKEN_COMMA &&
           next_kind(source) != TOKEN_COLON)
        cxx_take_group(source, NULL);
}

/* `throw()` after parameters is the old way to say `noexcept`. */
static bool accept_empty_parentheses(TokenSource *source)
{
    if (next_kind(source) != TOKEN_LEFT_PAREN)
        return false;
    tokens_advance(source);
    if (next_kind(source) == TOKEN_RIGHT_PAREN) {
        tokens_advance(source);
        return true;
    }
    tokens_unread(source);
    return false;
}

int cxx_refuse_keyword(TokenSource *source, Refusal refusal)
{
    Sema *sema = source->sema;
    Loc loc = source->token.loc;
    Token before = source->previous;
    int token = 0;
    if (refusal == REFUSE_THROW && accept_empty_parentheses(source))
        return P_NOEXCEPT;
    if (refusal == REFUSE_TEMPLATE) {
        /* The C library's headers have a few templates that a program need never use. */
        bool is_in_library = sources_is_system(&sema->context->sources, loc);
        if (!is_in_library)
            cxx_refuse(sema, loc, "templates");
        skip_template(source, !is_in_library);
    } else if (refusal == REFUSE_CATCH) { /* its `try` has had the message */
        cxx_take_group(source, NULL);
        cxx_take_group(source, NULL);
        if (before.kind != TOKEN_RIGHT_BRACE)
            cxx_refuse(sema, loc, "exceptions");
    } else if (refusal == REFUSE_TYPEID) {
        cxx_refuse(sema, loc, "RTTI and 'typeid'");
        cxx_take_group(source, NULL);
        token = P_REFUSED;
    } else if (refusal == REFUSE_THROW) {
        cxx_refuse(sema, loc, "exceptions");
        skip_operand(source);
        token = P_REFUSED;
    } else {
        cxx_refuse(sema, loc, "exceptions");
    }
    if (!token)
        source->token = before;
    return token;
}

void cxx_skip_lambda(TokenSource *source)
{
    source->brackets.count--;
    tokens_unread(source);
    for (bool is_body = false; !is_body && !is_at_end_of_brackets(source) && next_kind(source) != TOKEN_SEMICOLON;) {
        is_body = next_kind(source) == TOKEN_LEFT_BRACE;
        cxx_take_group(source, NULL);
    }
}
