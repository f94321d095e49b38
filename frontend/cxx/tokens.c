/* frontend/cxx/tokens.c: makes the tokens of C++'s grammar from those of C's (C++17 [stmt.ambig], [dcl.ambig.res]). */
#include "frontend/cxx/parser.h"

Expr *cxx_before_member(TokenSource *source, Expr *object)
{
    cxx_source(source)->object_class = class_of(object->type);
    return object;
}

Declarator *cxx_after_declarator(TokenSource *source, Declarator *declarator)
{
    cxx_source(source)->expectation = declarator->derivations ? EXPECT_AFTER_GROUP : EXPECT_AFTER_NAME;
    return declarator;
}

bool cxx_is_among_items(const TokenSource *source)
{
    return !source->brackets.count || VEC_LAST(source->brackets).holds_items;
}

static bool is_followed_by(TokenSource *source, TokenKind kind)
{
    return tokens_peek(source)->kind == kind;
}

static bool continues_specifiers(TokenSource *source, const Token *before)
{
    int keyword = tokens_keyword(source, before);
    return keyword == P_TYPE_WORD || keyword == P_MODIFIER || keyword == P_KEYWORD_TYPE || keyword == P_NEW ||
           keyword == P_RECORD || keyword == P_ENUM || (before->kind == TOKEN_NAME && !keyword);
}

bool cxx_starts_cast(TokenSource *source, const Token *before)
{
    Sema *sema = source->sema;
    bool has_braces = is_followed_by(source, TOKEN_LEFT_BRACE);
    if ((!has_braces && !is_followed_by(source, TOKEN_LEFT_PAREN)) || continues_specifiers(source, before))
        return false;
    if (has_braces)
        return true;
    TokenKind kind = before->kind;
    if (sema_scope(sema)->is_prototype && (kind == TOKEN_LEFT_PAREN || kind == TOKEN_COMMA))
        return false;
    bool starts_item = cxx_is_among_items(source) &&
                       (kind == TOKEN_SEMICOLON || kind == TOKEN_LEFT_BRACE || kind == TOKEN_RIGHT_BRACE ||
                        kind == TOKEN_END || kind == TOKEN_STRING || (kind == TOKEN_COLON && cxx_open_class(sema)));
    if (starts_item && !cxx_function(sema))
        return false;
    DeclaratorShape shape = cxx_scan_declarator(source);
    return shape != SHAPE_POINTER && !(shape == SHAPE_STATEMENT && starts_item);
}

static int type_keyword(TokenSource *source, YYSTYPE *value, int token, Expectation expectation)
{
    Sema *sema = source->sema;
    Token before = source->previous;
    int word = value->P_TYPE_WORD;
    if (expectation == EXPECT_TYPE || (token == P_KEYWORD_TYPE && word == KEYWORD_AUTO) ||
        !cxx_starts_cast(source, &before))
        return token;
    value->P_CAST_TYPE = token == P_KEYWORD_TYPE
                             ? cxx_keyword_type(sema, (KeywordType)word)
                             : sema_specified_type(sema, sema_add_word(sema, NULL, source->token.loc, (Word)word));
    return P_CAST_TYPE;
}

static int open_name(CxxSource *state, Expectation expectation)
{
    state->is_name_open = true;
    state->name_is_type = expectation == EXPECT_TYPE;
    return P_NAME;
}

static bool is_in_function_declarator(const CxxSource *state)
{
    return state->function_depth == state->base.brackets.count + 1;
}

static int plain_name(CxxSource *state, YYSTYPE *value, Expectation expectation)
{
    TokenSource *source = &state->base;
    const Name *name = source->token.name;
    if (expectation == EXPECT_NAMESPACE_NAME && !is_followed_by(source, TOKEN_EQUAL)) {
        state->expectation = EXPECT_NAMESPACE_NAME;
        return P_NAMESPACE_NAME;
    }
    bool is_final = name_is(name, "final");
    bool ends_class_head = is_final && source->previous.kind == TOKEN_NAME &&
                           !tokens_keyword(source, &source->previous) &&
                           (is_followed_by(source, TOKEN_LEFT_BRACE) || is_followed_by(source, TOKEN_COLON));
    if (!ends_class_head && !(is_in_function_declarator(state) && (is_final || name_is(name, "override"))))
        return open_name(state, expectation);
    value->P_FINALITY = is_final ? WORD_FINAL : WORD_OVERRIDE;
    return P_FINALITY;
}

/* Whether the current token follows a declared name or a declarator in parentheses, rather than a type or a `*`. */
static bool follows_declarator(CxxSource *state)
{
    TokenSource *source = &state->base;
    if (source->previous.kind == TOKEN_RIGHT_PAREN)
        return !state->has_closed_specifier;
    if (source->previous.kind != TOKEN_NAME || tokens_keyword(source, &source->previous))
        return false;
    return !source->path || !source->path->symbol || !symbol_is_type(source->path->symbol);
}

static int parenthesis(CxxSource *state, Expectation expectation)
{
    TokenSource *source = &state->base;
    int keyword = tokens_keyword(source, &source->previous);
    VEC_LAST(source->brackets).is_in_specifier = keyword == P_DECLTYPE || keyword == P_TYPEOF || keyword == P_ATTRIBUTE;
    state->may_group = sema_scope(source->sema)->is_prototype && !follows_declarator(state);
    if (expectation != EXPECT_AFTER_NAME && expectation != EXPECT_AFTER_GROUP)
        return P_LEFT_PAREN;
    bool may_initialize = !cxx_open_class(source->sema) && !source->path->role &&
                          !(expectation == EXPECT_AFTER_NAME && state->name_follows_void);
    if (may_initialize && !cxx_scan_parameters(source))
        return P_INITIALIZER_OPEN;
    if (expectation == EXPECT_AFTER_NAME) {
        uint32_t depth = source->brackets.count - 1; /* as in `int (*f())[2] {`, the name may be in parentheses */
        while (depth > 0 && !source->brackets.items[depth - 1].holds_items && !cxx_function(source->sema))
            depth--;
        state->function_depth = depth + 1;
    }
    return P_LEFT_PAREN;
}

/* The first token after a function's declarator says whether it has a body. */
static int after_function(CxxSource *state, int token)
{
    TokenSource *source = &state->base;
    uint32_t opened = token == P_LEFT_BRACE;
    if (state->function_depth != source->brackets.count - opened + 1)
        return token;
    state->function_depth = 0;
    if (token == P_EQUAL)
        return P_FUNCTION_IS;
    if (token != P_LEFT_BRACE && token != P_COLON)
        return token;
    state->is_friend = false;
    source->brackets.count -= opened;
    tokens_unread(source);
    return P_BODY;
}

static int modifier(CxxSource *state, YYSTYPE *value)
{
    TokenSource *source = &state->base;
    Word word = (Word)value->P_MODIFIER;
    state->is_friend |= word == WORD_FRIEND;
    if (word == WORD_EXTERN && is_followed_by(source, TOKEN_STRING))
        return P_LINKAGE;
    if (word != WORD_INLINE || tokens_keyword(source, tokens_peek(source)) != P_NAMESPACE)
        return P_MODIFIER;
    tokens_advance(source);
    value->P_NAMESPACE = true;
    state->expectation = EXPECT_NAMESPACE_NAME;
    return P_NAMESPACE;
}

static int delete_keyword(TokenSource *source)
{
    if (!is_followed_by(source, TOKEN_LEFT_BRACKET))
        return P_DELETE;
    Tokens brackets = {0};
    cxx_take_group(source, &brackets);
    if (brackets.count > 2)
        SEMA_REPORT(source->sema, brackets.items[1].loc, unexpected_token, .text = "']'",
                    .other_text = token_text(&source->sema->scratch, &brackets.items[1]));
    return P_DELETE_ARRAY;
}

static int double_colon(CxxSource *state, YYSTYPE *value, Expectation expectation)
{
    TokenSource *source = &state->base;
    if (expectation == EXPECT_NAMESPACE_NAME) {
        state->expectation = expectation;
        return P_COLON_COLON;
    }
    int next = tokens_keyword(source, tokens_peek(source));
    if (next != P_NEW && next != P_DELETE)
        return open_name(state, expectation);
    tokens_advance(source);
    value->P_NEW = true;
    return next == P_NEW ? P_NEW : delete_keyword(source);
}

static bool starts_destructor(TokenSource *source)
{
    TokenKind before = source->previous.kind;
    return is_followed_by(source, TOKEN_NAME) && (before == TOKEN_DOT || before == TOKEN_ARROW ||
                                                  (cxx_open_class(source->sema) && cxx_is_among_items(source)));
}

/* Skipping an attribute that changes a layout or a symbol would give a wrong program, so it is refused. */
static void check_skipped_attributes(Sema *sema, Tokens list)
{
    static const char hints[] = "always_inline|cold|const|deprecated|fallthrough|flatten|format|hot|malloc|noinline|"
                                "nonnull|noreturn|nothrow|pure|returns_nonnull|unused|warn_unused_result";
    bool is_gnu = false;
    int depth = 0;
    VEC_FOR_EACH (token, list) {
        depth += token_bracket_change(token->kind);
        if (depth != 2 || token->kind != TOKEN_NAME)
            continue;
        const Name *name = name_without_underscores(&sema->context->names, token->name);
        is_gnu |= name_is(name, "gnu");
        if (name_is(name, "no_unique_address") ||
            (is_gnu && find_choice(hints, name->text) < 0 && sema_knows_attribute(sema->context, token->name)))
            SEMA_REPORT(sema, token->loc, unsupported,
                        .text = arena_format(&sema->scratch, "'%s' in [[ ]]", name->text));
    }
}

/* A list of [[attributes]] is skipped, and the grammar never sees it. */
static int bracket(TokenSource *source)
{
    if (!is_followed_by(source, TOKEN_LEFT_BRACKET))
        return P_LEFT_BRACKET;
    source->brackets.count--;
    tokens_unread(source);
    Token before = source->token;
    Tokens list = {0};
    cxx_take_group(source, &list);
    check_skipped_attributes(source->sema, list);
    source->token = before;
    return 0;
}

/* A chain of `else if`s has one scope, so one that declares something starts a chain of its own. */
static int else_if(TokenSource *source)
{
    if (!cxx_scan_declaring_condition(source))
        return P_ELSE_IF;
    tokens_unread(source);
    return P_ELSE;
}

static int undefined_in_c(CxxSource *state, YYSTYPE *value, Expectation expectation)
{
    const Token *token = &state->base.token;
    if (token->kind == TOKEN_COLON_COLON)
        return double_colon(state, value, expectation);
    if (token->kind != TOKEN_DOT_STAR && token->kind != TOKEN_ARROW_STAR)
        return P_YYUNDEF;
    cxx_refuse(state->base.sema, token->loc, "pointers to members");
    return P_YYerror;
}

/* 0 if the token is to be passed over. */
static int translate(CxxSource *state, YYSTYPE *value, int token, Expectation expectation)
{
    TokenSource *source = &state->base;
    switch (token) {
    case P_NAME: return plain_name(state, value, expectation);
    case P_OPERATOR: return open_name(state, expectation);
    case P_TILDE: return starts_destructor(source) ? open_name(state, expectation) : token;
    case P_TYPE_WORD:
    case P_KEYWORD_TYPE: return type_keyword(source, value, token, expectation);
    case P_MODIFIER: return modifier(state, value);
    case P_LEFT_PAREN: return parenthesis(state, expectation);
    case P_LEFT_BRACKET: return bracket(source);
    case P_SEMICOLON: state->is_friend = false; FALLTHROUGH;
    case P_COMMA:
    case P_EQUAL:
    case P_COLON:
    case P_LEFT_BRACE: return after_function(state, token);
    case P_NAMESPACE:
        if (tokens_keyword(source, &source->previous) != P_USING)
            state->expectation = EXPECT_NAMESPACE_NAME;
        return token;
    case P_NOEXCEPT: return is_followed_by(source, TOKEN_LEFT_PAREN) ? P_NOEXCEPT_IF : token;
    case P_DELETE: return delete_keyword(source);
    case P_ELSE_IF: return else_if(source);
    case P_OUTSIDE_SUBSET: return cxx_refuse_keyword(source, (Refusal)value->P_OUTSIDE_SUBSET);
    case P_YYUNDEF: return undefined_in_c(state, value, expectation);
    default: return token;
    }
}

static int next_token(YYSTYPE *value, Loc *loc, TokenSource *source)
{
    CxxSource *state = cxx_source(source);
    int token = state->first_token;
    state->first_token = 0;
    if (token)
        return token;
    /* Recovery from a syntax error takes back the pending half of a name. */
    if (state->is_name_open && source->pending == PENDING_NAME_CLASS) {
        source->pending = PENDING_NOTHING;
        state->is_name_open = false;
        return cxx_read_path(source);
    }
    Expectation expectation = state->expectation;
    state->expectation = EXPECT_ANYTHING;
    state->was_friend = state->is_friend;
    state->is_name_open = false;
    do {
        TokenValue read;
        source->pending = PENDING_NOTHING;
        token = tokens_next(source, &read, loc);
        memcpy(value, &read, sizeof read);
    } while (token != P_END && (token = translate(state, value, token, expectation)) == 0);
    source->pending = state->is_name_open ? PENDING_NAME_CLASS : PENDING_NOTHING;
    return token;
}

static bool is_bracket(int token)
{
    return token == P_LEFT_PAREN || token == P_RIGHT_PAREN || token == P_LEFT_BRACKET || token == P_RIGHT_BRACKET ||
           token == P_LEFT_BRACE || token == P_RIGHT_BRACE || token == P_INITIALIZER_OPEN;
}

int cxx_next_token(YYSTYPE *value, Loc *loc, TokenSource *source)
{
    int token = next_token(value, loc, source);
    source->is_token_spent = !is_bracket(token) && token_bracket_change(source->token.kind) != 0;
    if (token == P_RIGHT_PAREN && source->has_closed_bracket)
        cxx_source(source)->has_closed_specifier = source->brackets.items[source->brackets.count].is_in_specifier;
    return token;
}

void parse_cxx_unit(Preprocessor *pp, Sema *sema)
{
    CxxSource source = {.base = {.pp = pp, .sema = sema}};
    cxx_begin_unit(sema);
    cxx_parse(&source.base, sema);
    while (!sema_is_at_file_scope(sema))
        sema_close_scope(sema);
    cxx_end_unit(sema);
}
