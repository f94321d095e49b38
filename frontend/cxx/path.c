/* frontend/cxx/path.c: reads a name with its qualifiers, as `a::b::c`, `T::~T` or `operator+=`, and looks it up
 * (C++17 [expr.prim.id]). */
#include "frontend/cxx/parser.h"

static bool accept(TokenSource *source, TokenKind kind)
{
    if (tokens_peek(source)->kind != kind)
        return false;
    tokens_advance(source);
    return true;
}

static bool is_plain_name(TokenSource *source, const Token *token)
{
    return token->kind == TOKEN_NAME && !tokens_keyword(source, token);
}

static Name *joined_name(TokenSource *source, const char *first, const char *second)
{
    return name_of(&source->sema->context->names, arena_format(&source->sema->scratch, "%s%s", first, second));
}

static bool ends_conversion_type(TokenSource *source, const Token *token)
{
    (void)source;
    return token->kind == TOKEN_LEFT_PAREN || token->kind == TOKEN_SEMICOLON;
}

static void read_conversion(TokenSource *source, Path *path)
{
    path->role = ROLE_CONVERSION;
    if (path->qualifier)
        cxx_enter(source->sema, path->qualifier);
    path->type = cxx_read_type(source, ends_conversion_type);
    if (path->qualifier)
        sema_close_scope(source->sema);
    path->is_faulty |= type_is_error(path->type);
    Buffer text = {.heap = &source->sema->context->heap};
    type_write(&text, path->type);
    path->name = joined_name(source, "operator ", buffer_text(&text));
    buffer_free(&text);
}

static void read_operator(TokenSource *source, Path *path)
{
    const Token *next = tokens_peek(source);
    int keyword = tokens_keyword(source, next);
    const char *text;
    if (keyword == P_NEW || keyword == P_DELETE) {
        tokens_advance(source);
        bool is_array = accept(source, TOKEN_LEFT_BRACKET) && accept(source, TOKEN_RIGHT_BRACKET);
        text = keyword == P_NEW ? (is_array ? " new[]" : " new") : is_array ? " delete[]" : " delete";
    } else if (accept(source, TOKEN_LEFT_PAREN)) {
        text = accept(source, TOKEN_RIGHT_PAREN) ? "()" : "(";
    } else if (accept(source, TOKEN_LEFT_BRACKET)) {
        text = accept(source, TOKEN_RIGHT_BRACKET) ? "[]" : "[";
    } else if (next->kind == TOKEN_NAME || next->kind == TOKEN_COLON_COLON) {
        read_conversion(source, path);
        return;
    } else {
        text = token_text(&source->sema->scratch, next);
        if (token_is_operator(next) || next->kind == TOKEN_COMMA)
            tokens_advance(source);
    }
    path->name = joined_name(source, "operator", text);
    if (!cxx_is_operator_name(path->name)) {
        SEMA_REPORT(source->sema, source->token.loc, not_an_operator, .text = text);
        path->is_faulty = true;
    }
}

static void read_destructor(TokenSource *source, Path *path, const Region *object)
{
    Sema *sema = source->sema;
    tokens_advance(source);
    Name *name = source->token.name;
    const Region *class = path->qualifier ? path->qualifier : object ? object : cxx_open_class(sema);
    Symbol *found = class ? cxx_lookup_in(sema, path->loc, class, name, SEEK_QUALIFIER) : NULL;
    Path named = {.loc = path->loc, .name = name, .is_faulty = path->is_faulty};
    named.symbol = found ? found : cxx_lookup(sema, path->loc, name, SEEK_QUALIFIER);
    path->role = ROLE_DESTRUCTOR;
    path->type = cxx_named_type(sema, &named);
    path->name = joined_name(source, "~", name->text);
    path->is_faulty = type_is_error(path->type);
    if (class && class != object && !path->is_faulty && class_of(path->type) != class) {
        SEMA_REPORT(sema, path->loc, wrong_destructor, .name = path->name, .type = region_type(class));
        path->is_faulty = true;
    }
}

/* A template has had its one message, so its arguments are passed over. */
static void skip_template_arguments(TokenSource *source, const Path *path)
{
    if (tokens_peek(source)->kind != TOKEN_LESS)
        return;
    Sema *sema = source->sema;
    const Symbol *symbol = path->qualifier ? cxx_lookup_in(sema, NO_LOC, path->qualifier, path->name, SEEK_ANYTHING)
                                           : cxx_lookup(sema, NO_LOC, path->name, SEEK_ANYTHING);
    if (path->is_faulty || (symbol && symbol->is_implicit && type_is_error(symbol->type)))
        for (uint32_t count = cxx_scan_template_arguments(source); count > 0; count--)
            tokens_advance(source);
}

/* Leaves the last part as the current token. False if that is no name of any kind. */
static bool read_qualifiers(TokenSource *source, Path *path, const Region *object)
{
    if (source->token.kind == TOKEN_COLON_COLON) {
        path->qualifier = cxx_global_namespace(source->sema);
        tokens_advance(source);
    }
    while (is_plain_name(source, &source->token)) {
        path->name = source->token.name;
        path->loc = source->token.loc;
        skip_template_arguments(source, path);
        if (!accept(source, TOKEN_COLON_COLON))
            return true;
        path->qualifier = cxx_qualifier(source->sema, path, object);
        path->is_faulty = !path->qualifier;
        tokens_advance(source);
    }
    path->loc = source->token.loc;
    if (tokens_keyword(source, &source->token) == P_OPERATOR)
        read_operator(source, path);
    else if (source->token.kind == TOKEN_TILDE && is_plain_name(source, tokens_peek(source)))
        read_destructor(source, path, object);
    else
        return false;
    return true;
}

static bool names_constructor(TokenSource *source, const Path *path, const Token *before)
{
    Sema *sema = source->sema;
    const Region *class = path->qualifier ? path->qualifier : cxx_open_class(sema);
    return class && class->kind == REGION_CLASS && class->tag->name == path->name && !cxx_function(sema) &&
           cxx_is_among_items(source) && before->kind != TOKEN_EQUAL && tokens_peek(source)->kind == TOKEN_LEFT_PAREN &&
           cxx_scan_declarator(source) != SHAPE_POINTER;
}

/* For a name that nothing declares: whether only a type would make sense here. */
static bool looks_like_type(TokenSource *source, const Token *before)
{
    const Token *next = tokens_peek(source);
    int keyword = tokens_keyword(source, before), after = tokens_keyword(source, next);
    if (keyword == P_TYPE_WORD || (before->kind == TOKEN_NAME && !keyword))
        return false;
    if (next->kind == TOKEN_NAME)
        return !after || after == P_MODIFIER || after == P_OPERATOR;
    if (before->kind == TOKEN_LEFT_PAREN && cxx_source(source)->may_group &&
        (next->kind == TOKEN_RIGHT_PAREN || next->kind == TOKEN_LEFT_PAREN || next->kind == TOKEN_LEFT_BRACKET))
        return false; /* the x of `void f(int (x))` */
    bool starts_parameter =
        sema_scope(source->sema)->is_prototype && (before->kind == TOKEN_LEFT_PAREN || before->kind == TOKEN_COMMA);
    bool starts_item = keyword == P_MODIFIER || before->kind == TOKEN_SEMICOLON || before->kind == TOKEN_RIGHT_BRACE ||
                       before->kind == TOKEN_END || (before->kind == TOKEN_LEFT_BRACE && cxx_is_among_items(source));
    return keyword == P_NEW || starts_parameter ||
           (starts_item && (next->kind == TOKEN_STAR || next->kind == TOKEN_AMPERSAND));
}

static Symbol *look_up(TokenSource *source, const Path *path, const Token *before)
{
    /* A name that is being declared may well be ambiguous so far. */
    int keyword = tokens_keyword(source, before);
    Loc loc =
        keyword == P_TYPE_WORD || keyword == P_RECORD || (before->kind == TOKEN_NAME && !keyword) ? NO_LOC : path->loc;
    if (path->is_faulty)
        return NULL;
    return path->qualifier ? cxx_lookup_in(source->sema, loc, path->qualifier, path->name, SEEK_ANYTHING)
                           : cxx_lookup(source->sema, loc, path->name, SEEK_ANYTHING);
}

static int refuse_path(TokenSource *source)
{
    const Token *token = &source->token;
    if (token->kind == TOKEN_STAR)
        cxx_refuse(source->sema, token->loc, "pointers to members");
    else
        SEMA_REPORT(source->sema, token->loc, unexpected_token, .text = "a name",
                    .other_text = token_text(&source->sema->scratch, token));
    tokens_unread(source);
    return P_YYerror;
}

int cxx_read_path(TokenSource *source)
{
    CxxSource *state = cxx_source(source);
    Token before = source->previous;
    bool is_member = (before.kind == TOKEN_DOT || before.kind == TOKEN_ARROW) && !state->name_is_type;
    Path *path = ARENA_NEW(&source->sema->scratch, Path);
    if (!read_qualifiers(source, path, is_member ? state->object_class : NULL))
        return refuse_path(source);
    source->path = path;
    path->follows_ampersand = before.kind == TOKEN_AMPERSAND;
    state->name_follows_void = before.kind == TOKEN_NAME && name_is(before.name, "void");
    if (is_member)
        return P_IS_VALUE;
    if (names_constructor(source, path, &before))
        path->role = ROLE_CONSTRUCTOR;
    if (path->role != ROLE_PLAIN && !cxx_function(source->sema))
        return P_IS_SPECIAL;
    path->symbol = look_up(source, path, &before);
    if (path->symbol ? !symbol_is_type(path->symbol) : !state->name_is_type && !looks_like_type(source, &before))
        return P_IS_VALUE;
    return !state->name_is_type && cxx_starts_cast(source, &before) ? P_IS_CAST : P_IS_TYPE;
}
