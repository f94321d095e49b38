/* frontend/cxx/scan.c: looks ahead to see whether tokens can be a declarator or a list of parameters. If they can,
 * they are (C++17 [stmt.ambig], [dcl.ambig.res]). A scan declares nothing and reports nothing. */
#include "frontend/cxx/parser.h"

enum { DEEPEST_SCAN = 64 }; /* what nests more deeply is taken for an expression */

typedef struct Scan {
    TokenSource *source;
    Tokens taken;
    uint32_t next, depth;
    bool may_initialize;
    bool has_name, has_pointer, has_suffix;
} Scan;

static const Token *token_at(Scan *scan, uint32_t offset)
{
    while (scan->taken.count <= scan->next + offset) {
        if (scan->taken.count && VEC_LAST(scan->taken).kind == TOKEN_END)
            return &VEC_LAST(scan->taken);
        Token token = *tokens_peek(scan->source);
        scan->source->ahead.count--;
        VEC_PUSH(&scan->source->sema->scratch, scan->taken, token);
    }
    return &scan->taken.items[scan->next + offset];
}

static void put_back(Scan *scan)
{
    while (scan->taken.count)
        tokens_push(scan->source, VEC_POP(scan->taken));
}

static TokenKind kind_at(Scan *scan, uint32_t offset)
{
    return token_at(scan, offset)->kind;
}

static int keyword_ahead(Scan *scan)
{
    return tokens_keyword(scan->source, token_at(scan, 0));
}

static bool is_at_name(Scan *scan)
{
    return kind_at(scan, 0) == TOKEN_NAME && !keyword_ahead(scan);
}

static bool accept(Scan *scan, TokenKind kind)
{
    bool is_there = kind_at(scan, 0) == kind;
    scan->next += is_there;
    return is_there;
}

/* One token, or a pair of brackets with all that is in them. */
static void skip_group(Scan *scan)
{
    int depth = 0;
    do
        depth += token_bracket_change(kind_at(scan, 0));
    while (kind_at(scan, 0) != TOKEN_END && (scan->next++, depth > 0));
}

/* What the qualified name means, or NULL. */
static const Symbol *scan_name(Scan *scan)
{
    Sema *sema = scan->source->sema;
    const Region *region = accept(scan, TOKEN_COLON_COLON) ? cxx_global_namespace(sema) : NULL;
    while (is_at_name(scan)) {
        Name *name = token_at(scan, 0)->name;
        scan->next++;
        Sought sought = accept(scan, TOKEN_COLON_COLON) ? SEEK_QUALIFIER : SEEK_ANYTHING;
        const Symbol *symbol =
            region ? cxx_lookup_in(sema, NO_LOC, region, name, sought) : cxx_lookup(sema, NO_LOC, name, sought);
        if (!symbol || sought == SEEK_ANYTHING || !symbol->type->tag || !symbol->type->tag->region)
            return symbol;
        region = symbol->type->tag->region;
    }
    return NULL;
}

/* A name that nothing declares is taken for a type if another name follows it. */
static bool scan_type_name(Scan *scan)
{
    uint32_t start = scan->next;
    const Symbol *symbol = scan_name(scan);
    bool is_declarator_next = is_at_name(scan) || kind_at(scan, 0) == TOKEN_STAR || kind_at(scan, 0) == TOKEN_AMPERSAND;
    if (symbol ? symbol_is_type(symbol) : scan->next > start && is_declarator_next)
        return true;
    scan->next = start;
    return false;
}

static bool scan_specifiers(Scan *scan)
{
    for (bool has_type = false;;) {
        int keyword = keyword_ahead(scan);
        bool takes_parentheses =
            keyword == P_ATTRIBUTE || keyword == P_ALIGNAS || keyword == P_TYPEOF || keyword == P_DECLTYPE;
        if (keyword == P_MODIFIER || keyword == P_TYPE_WORD || keyword == P_KEYWORD_TYPE || takes_parentheses) {
            has_type |= keyword != P_MODIFIER && keyword != P_ATTRIBUTE && keyword != P_ALIGNAS;
            scan->next++;
            if (takes_parentheses)
                skip_group(scan);
        } else if (keyword == P_RECORD || keyword == P_ENUM) {
            scan->next++;
            scan_name(scan);
            has_type = true;
        } else if (kind_at(scan, 0) == TOKEN_LEFT_BRACKET && kind_at(scan, 1) == TOKEN_LEFT_BRACKET) {
            skip_group(scan);
        } else if (has_type || !scan_type_name(scan)) {
            return has_type;
        } else {
            has_type = true;
        }
    }
}

/* The U of `int f(int (*g)(U))`. Undeclared, it is a mistake either way, but more likely a type than an argument. */
static bool scan_unknown_parameter(Scan *scan)
{
    return is_at_name(scan) && (kind_at(scan, 1) == TOKEN_RIGHT_PAREN || kind_at(scan, 1) == TOKEN_COMMA) &&
           !scan_name(scan);
}

static bool scan_declarator(Scan *scan);

/* After the `(`. What starts with a type and a name can be nothing else, so the rest need not be looked at. */
static bool scan_parameters(Scan *scan, bool needs_end)
{
    Scan outer = *scan;
    while (kind_at(scan, 0) != TOKEN_RIGHT_PAREN && !accept(scan, TOKEN_ELLIPSIS)) {
        if (!scan_specifiers(scan) && !(needs_end && !scan->may_initialize && scan_unknown_parameter(scan)))
            return false;
        if (!needs_end && kind_at(scan, 0) != TOKEN_LEFT_PAREN && kind_at(scan, 0) != TOKEN_LEFT_BRACE)
            return true;
        if (!scan_declarator(scan))
            return false;
        if (accept(scan, TOKEN_EQUAL))
            while (kind_at(scan, 0) != TOKEN_COMMA && kind_at(scan, 0) != TOKEN_RIGHT_PAREN &&
                   kind_at(scan, 0) != TOKEN_END)
                skip_group(scan);
        if (!accept(scan, TOKEN_COMMA))
            break;
    }
    scan->has_name = outer.has_name;
    scan->has_pointer = outer.has_pointer;
    return accept(scan, TOKEN_RIGHT_PAREN);
}

static bool is_pointer_operator(TokenKind kind)
{
    return kind == TOKEN_STAR || kind == TOKEN_AMPERSAND || kind == TOKEN_AMPERSAND_AMPERSAND;
}

static bool is_at_group(Scan *scan)
{
    uint32_t start = scan->next;
    bool is_group = accept(scan, TOKEN_LEFT_PAREN) &&
                    (is_pointer_operator(kind_at(scan, 0)) || kind_at(scan, 0) == TOKEN_LEFT_PAREN ||
                     (is_at_name(scan) && !scan_type_name(scan)));
    scan->next = start;
    return is_group;
}

/* After a whole declarator, parentheses that hold no parameters hold its initialiser. */
static bool scan_suffixes(Scan *scan)
{
    for (scan->has_suffix = false;; scan->has_suffix = true) {
        Scan before = *scan;
        if (kind_at(scan, 0) == TOKEN_LEFT_BRACKET) {
            skip_group(scan);
        } else if (!accept(scan, TOKEN_LEFT_PAREN)) {
            return true;
        } else if (!scan_parameters(scan, true)) {
            before.taken = scan->taken;
            *scan = before;
            skip_group(scan);
            return scan->may_initialize && scan->depth == 1;
        }
    }
}

/* The declarator may be abstract: it need not have a name. */
static bool scan_declarator(Scan *scan)
{
    if (++scan->depth > DEEPEST_SCAN)
        return false;
    for (; is_pointer_operator(kind_at(scan, 0)) || keyword_ahead(scan) == P_MODIFIER; scan->next++)
        scan->has_pointer = true;
    bool is_valid = true;
    if (is_at_group(scan)) {
        scan->next++;
        is_valid = scan_declarator(scan) && accept(scan, TOKEN_RIGHT_PAREN);
    } else if (is_at_name(scan)) {
        scan->next++;
        scan->has_name = true;
    }
    is_valid = is_valid && scan_suffixes(scan);
    scan->depth--;
    return is_valid;
}

DeclaratorShape cxx_scan_declarator(TokenSource *source)
{
    Scan scan = {.source = source, .may_initialize = true};
    DeclaratorShape shape = SHAPE_NONE;
    if (is_at_group(&scan) && scan_declarator(&scan)) {
        TokenKind next = kind_at(&scan, 0);
        bool ends_declarator =
            next == TOKEN_SEMICOLON || next == TOKEN_EQUAL || next == TOKEN_COMMA || next == TOKEN_LEFT_BRACE;
        TokenKind before = source->previous.kind;
        bool is_operand = before == TOKEN_EQUAL || before == TOKEN_LEFT_PAREN || before == TOKEN_COMMA ||
                          tokens_keyword(source, &source->previous) == P_RETURN;
        if (scan.has_pointer && (!scan.has_name || (scan.has_suffix && ends_declarator && !is_operand)))
            shape = SHAPE_POINTER;
        else if (scan.has_name && ends_declarator)
            shape = SHAPE_STATEMENT;
    }
    put_back(&scan);
    return shape;
}

bool cxx_scan_parameters(TokenSource *source)
{
    Scan scan = {.source = source};
    bool are_parameters = scan_parameters(&scan, false);
    put_back(&scan);
    return are_parameters;
}

bool cxx_scan_declaring_condition(TokenSource *source)
{
    Scan scan = {.source = source};
    bool declares = accept(&scan, TOKEN_LEFT_PAREN) && scan_specifiers(&scan);
    while (!declares && token_bracket_change(kind_at(&scan, 0)) >= 0 && kind_at(&scan, 0) != TOKEN_END) {
        declares = kind_at(&scan, 0) == TOKEN_SEMICOLON;
        skip_group(&scan);
    }
    put_back(&scan);
    return declares;
}

uint32_t cxx_scan_template_arguments(TokenSource *source)
{
    Scan scan = {.source = source};
    int depth = 0;
    bool is_open;
    do {
        TokenKind kind = kind_at(&scan, 0);
        depth += (kind == TOKEN_LESS) - (kind == TOKEN_GREATER) - 2 * (kind == TOKEN_SHIFT_RIGHT);
        is_open =
            kind != TOKEN_END && kind != TOKEN_SEMICOLON && kind != TOKEN_LEFT_BRACE && token_bracket_change(kind) >= 0;
        skip_group(&scan);
    } while (depth > 0 && is_open);
    put_back(&scan);
    return is_open ? scan.next : 0;
}
