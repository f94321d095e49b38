/* frontend/cxx/deferred.c: puts tokens aside, and parses them later with a parser of their own. A member's body,
 * initialiser and default arguments see the whole class, and so wait for its end (C++17 [class.mem]p6). */
#include "frontend/cxx/parser.h"
#include "support/config/limits.h"

enum { MOST_NESTED_PARSERS = 32 }; /* each takes some kilobytes of the stack */

static void keep(TokenSource *source, Tokens *tokens)
{
    if (tokens)
        VEC_PUSH(&source->sema->scratch, *tokens, source->token);
}

void cxx_take_group(TokenSource *source, Tokens *tokens)
{
    int depth = 0;
    while (tokens_peek(source)->kind != TOKEN_END) {
        tokens_advance(source);
        source->is_token_spent = true;
        keep(source, tokens);
        depth += token_bracket_change(source->token.kind);
        if (depth <= 0)
            break;
    }
}

/* The token that ends them is kept too, for messages, but is left unread. */
static void take_until(TokenSource *source, Tokens *tokens, bool (*ends)(TokenSource *source, const Token *token))
{
    for (const Token *next = tokens_peek(source);
         next->kind != TOKEN_END && token_bracket_change(next->kind) >= 0 && !ends(source, next);
         next = tokens_peek(source))
        cxx_take_group(source, tokens);
    VEC_PUSH(&source->sema->scratch, *tokens, *tokens_peek(source));
}

/* The last of `tokens` is the one that followed them, for messages. The result has what the grammar made of the tokens,
 * which is nothing after a syntax error. */
static CxxSource parse_again(TokenSource *outer, int first_token, Tokens tokens)
{
    Sema *sema = outer->sema;
    Token following = VEC_POP(tokens);
    Loc end = following.loc ? following.loc : outer->token.loc;
    CxxSource inner = {.base = {.sema = sema, .following = following},
                       .first_token = first_token,
                       .nesting = cxx_source(outer)->nesting + 1};
    if (inner.nesting > MOST_NESTED_PARSERS)
        SEMA_REPORT(sema, end, nested_too_deeply, .text = "classes in member functions", .count = MOST_NESTED_PARSERS);
    inner.expectation = first_token == P_START_TYPE ? EXPECT_TYPE : EXPECT_ANYTHING;
    inner.base.token = (Token){.kind = TOKEN_EQUAL, .loc = end};
    inner.base.errors_before_item = sema->diagnostics->error_count;
    uint32_t depth = sema_scope_depth(sema) - (first_token == P_START_BODY ? 2 : 0); /* a body closes its own two */
    VEC_PUSH(&sema->scratch, inner.base.brackets,
             (Bracket){end, TOKEN_LEFT_BRACE, true, false, .scope_depth = sema_scope_depth(sema)});
    VEC_RESERVE(&sema->scratch, inner.base.ahead, (size_t)tokens.count + 1);
    tokens_push(&inner.base, (Token){.kind = TOKEN_END, .loc = end});
    while (tokens.count)
        tokens_push(&inner.base, VEC_POP(tokens));
    cxx_parse(&inner.base, sema);
    while (sema_scope_depth(sema) > depth)
        sema_close_scope(sema);
    return inner;
}

const Type *cxx_read_type(TokenSource *source, bool (*ends)(TokenSource *source, const Token *token))
{
    Tokens tokens = {0};
    take_until(source, &tokens, ends);
    const Type *type = parse_again(source, P_START_TYPE, tokens).type;
    return type ? type : sema_type(source->sema, TYPE_ERROR);
}

static bool ends_value(TokenSource *source, const Token *token)
{
    (void)source;
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_SEMICOLON;
}

static bool ends_result(TokenSource *source, const Token *token)
{
    if (token->kind == TOKEN_NAME)
        return name_is(token->name, "override") || name_is(token->name, "final");
    return ends_value(source, token) || token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_EQUAL;
}

/* The type after `->` may name the parameters, as in `auto f(int x) -> decltype(x)`, so they are declared again. */
Parameters *cxx_read_trailing_result(TokenSource *source, Parameters *parameters)
{
    Sema *sema = source->sema;
    sema_open_scope(sema);
    VEC_FOR_EACH (binding, parameters->bindings)
        sema_bind(sema, *binding);
    cxx_traits(sema, parameters)->trailing_result = cxx_read_type(source, ends_result);
    sema_close_scope(sema);
    return parameters;
}

static void defer(TokenSource *source, Deferred deferred)
{
    deferred.region = cxx_region(source->sema);
    VEC_PUSH(source->sema->permanent, cxx_source(source)->deferred, deferred);
}

/* The braces of a member initialiser follow a name; those of the body do not. */
void cxx_defer_body(TokenSource *source, const Declarator *function)
{
    Tokens tokens = {0};
    for (bool is_body = false;
         !is_body && tokens_peek(source)->kind != TOKEN_END && tokens_peek(source)->kind != TOKEN_RIGHT_BRACE;) {
        is_body =
            tokens_peek(source)->kind == TOKEN_LEFT_BRACE && (!tokens.count || VEC_LAST(tokens).kind != TOKEN_NAME);
        cxx_take_group(source, &tokens);
    }
    VEC_PUSH(&source->sema->scratch, tokens, (Token){.kind = TOKEN_END, .loc = source->token.loc});
    defer(source, (Deferred){DEFERRED_BODY, tokens, .declarator = function});
}

/* From the `=` or `{` that was just read. */
static Tokens take_value(TokenSource *source)
{
    Tokens tokens = {0};
    source->brackets.count -= source->token.kind == TOKEN_LEFT_BRACE;
    tokens_unread(source);
    take_until(source, &tokens, ends_value);
    return tokens;
}

static Initialization parse_value(TokenSource *source, Tokens tokens)
{
    Loc loc = tokens.items[0].loc;
    Initialization value = parse_again(source, P_START_INITIALIZER, tokens).initialization;
    return value.style != STYLE_NONE ? value
                                     : cxx_initialization(source->sema, STYLE_EQUAL, expr_error(source->sema, loc));
}

void cxx_defer_initializer(TokenSource *source, const Declarator *member)
{
    Tokens tokens = take_value(source);
    if (member->symbol->kind != SYMBOL_FIELD) {
        cxx_end_declarator(source->sema, member, parse_value(source, tokens));
        return;
    }
    entity_of(member->symbol)->has_initializer = true;
    defer(source, (Deferred){DEFERRED_INITIALIZER, tokens, .declarator = member});
}

static void read_default(TokenSource *source, Region *region, DefaultArgument *argument, Tokens tokens)
{
    cxx_enter(source->sema, region);
    cxx_set_default(source->sema, argument, parse_value(source, tokens).arguments.items[0]);
    sema_close_scope(source->sema);
}

Parameters *cxx_defer_default(TokenSource *source, Parameters *parameters)
{
    Region *region = cxx_region(source->sema);
    DefaultArgument *argument = cxx_add_default(source->sema, parameters);
    Tokens tokens = take_value(source);
    if (region->kind == REGION_CLASS && region->tag->is_being_defined)
        defer(source, (Deferred){DEFERRED_DEFAULT, tokens, .argument = argument});
    else
        read_default(source, region, argument, tokens);
    return parameters;
}

static void read_one(TokenSource *source, const Deferred *deferred)
{
    Sema *sema = source->sema;
    if (deferred->kind == DEFERRED_DEFAULT) {
        read_default(source, deferred->region, deferred->argument, deferred->tokens);
    } else if (deferred->kind == DEFERRED_INITIALIZER) {
        Entity *field = entity_of(deferred->declarator->symbol);
        cxx_begin_member_initializer(sema, field);
        cxx_end_member_initializer(sema, field, parse_value(source, deferred->tokens));
    } else {
        cxx_begin_function(sema, deferred->declarator, deferred->region);
        parse_again(source, P_START_BODY, deferred->tokens);
    }
}

void cxx_read_deferred(TokenSource *source)
{
    CxxSource *state = cxx_source(source);
    const Region *around = cxx_region(source->sema);
    if (around->kind == REGION_CLASS && around->tag->is_being_defined)
        return;
    /* An initialiser may use a default argument, and a body may use either. */
    static const DeferredKind order[] = {DEFERRED_DEFAULT, DEFERRED_INITIALIZER, DEFERRED_BODY};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        VEC_FOR_EACH (deferred, state->deferred)
            if (deferred->kind == order[i])
                read_one(source, deferred);
    state->deferred.count = 0;
}
