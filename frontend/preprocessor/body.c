/* frontend/preprocessor/body.c: from the text of a macro's body to the form that substitute.c reads (C17 6.10.3).
 * What is the same for every call is worked out once: a parameter's name becomes its number, and # and ## become flags.
 * The body of `#define F(a, b) #a x ## b` is three tokens: parameter 0, stringified; x; and parameter 1, pasted. */
#include "frontend/preprocessor/internal.h"

typedef struct BodyScanner {
    Preprocessor *pp;
    Macro *macro;
    Lexer lexer;
    Token next;
    TokenList *out;
    bool in_va_opt;
} BodyScanner;

#define FAIL(scanner, offset, ...) PP_FAIL((scanner)->pp, (scanner)->macro->body_loc + (offset), __VA_ARGS__)

/* The map keeps the number that a name had last, in any macro; the list of parameters tells if that is stale. */
static bool find_parameter(const Preprocessor *pp, Name *const *parameters, uint32_t count, const Name *name,
                           uint32_t *number)
{
    *number = (uint32_t)(uintptr_t)map_get(&pp->parameter_numbers, map_key(name));
    return *number < count && parameters[*number] == name;
}

bool number_parameter(Preprocessor *pp, Name *const *parameters, uint32_t number)
{
    uint32_t earlier;
    if (find_parameter(pp, parameters, number, parameters[number], &earlier))
        return false;
    *map_slot(pp_arena(pp), &pp->parameter_numbers, map_key(parameters[number])) = (void *)(uintptr_t)number;
    return true;
}

static void advance(BodyScanner *scanner)
{
    const Macro *macro = scanner->macro;
    Token *token = &scanner->next;
    lex(&scanner->lexer, token);
    token->loc -= macro->body_loc;
    if (UNLIKELY(token->kind == TOKEN_STRAY) && (*token->spelling == '\'' || *token->spelling == '"'))
        PP_REPORT(scanner->pp, macro->body_loc + token->loc, open_quote_in_macro);
    if (token->kind != TOKEN_NAME)
        return;
    uint32_t number;
    if (macro->parameter_count &&
        find_parameter(scanner->pp, macro->parameters, macro->parameter_count, token->name, &number)) {
        token->kind = TOKEN_PARAMETER;
        token->number = number;
    } else if (macro->is_variadic && name_is(token->name, "__VA_OPT__")) {
        token->kind = TOKEN_VA_OPT;
    } else if (name_is(token->name, "__VA_ARGS__")) {
        PP_REPORT(scanner->pp, macro->body_loc + token->loc, misplaced_va_args);
    } else if ((token->name->macro_flags & NAME_IS_POISONED) && macro->name->macro != macro) {
        /* Only while it is being defined: a macro from before the pragma may use the name. */
        PP_REPORT(scanner->pp, macro->body_loc + token->loc, poisoned_name, .name = token->name);
    }
}

static bool scan_sequence(BodyScanner *scanner);

static bool scan_va_opt(BodyScanner *scanner)
{
    uint32_t index = scanner->out->count - 1;
    Loc offset = scanner->out->items[index].loc;
    if (scanner->in_va_opt || scanner->next.kind != TOKEN_LEFT_PAREN)
        return FAIL(scanner, offset, malformed_va_opt);
    advance(scanner);
    scanner->in_va_opt = true;
    if (!scan_sequence(scanner))
        return false;
    scanner->in_va_opt = false;
    if (scanner->next.kind != TOKEN_RIGHT_PAREN)
        return FAIL(scanner, offset, malformed_va_opt);
    advance(scanner);
    scanner->out->items[index].number = scanner->out->count - index - 1;
    return true;
}

static bool scan_operand(BodyScanner *scanner, uint8_t flags)
{
    Token token = scanner->next;
    if (token.kind == TOKEN_HASH && scanner->macro->is_function_like) {
        advance(scanner);
        if (!token_is_substituted(&scanner->next))
            return FAIL(scanner, token.loc, hash_without_parameter);
        scanner->next.flags = (token.flags & TOKEN_AFTER_SPACE) | BODY_IS_STRINGIFIED;
        token = scanner->next;
    }
    advance(scanner);
    token.flags |= flags;
    if (token.kind == TOKEN_PARAMETER && scanner->next.kind == TOKEN_HASH_HASH)
        token.flags |= BODY_IS_UNEXPANDED;
    if (token_is_substituted(&token) || flags)
        scanner->macro->needs_substitution = true;
    list_push(scanner->pp, scanner->out, &token);
    return token.kind != TOKEN_VA_OPT || scan_va_opt(scanner);
}

static bool ends_sequence(const BodyScanner *scanner, uint32_t depth)
{
    TokenKind kind = scanner->next.kind;
    return kind == TOKEN_END || (kind == TOKEN_RIGHT_PAREN && scanner->in_va_opt && depth == 0);
}

/* The whole body, or what a __VA_OPT__ holds. */
static bool scan_sequence(BodyScanner *scanner)
{
    uint32_t first = scanner->out->count;
    scanner->next.flags &= ~TOKEN_SPACING;
    for (uint32_t depth = 0; !ends_sequence(scanner, depth);) {
        uint8_t flags = 0;
        while (scanner->next.kind == TOKEN_HASH_HASH) {
            Loc offset = scanner->next.loc;
            advance(scanner);
            if (scanner->out->count == first || ends_sequence(scanner, depth))
                return FAIL(scanner, offset, paste_at_edge);
            flags = BODY_IS_PASTED;
        }
        depth += depth_change(&scanner->next);
        if (!scan_operand(scanner, flags))
            return false;
    }
    return true;
}

bool scan_body(Preprocessor *pp, Macro *macro)
{
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        number_parameter(pp, macro->parameters, i);
    BodyScanner scanner = {.pp = pp, .macro = macro, .out = list_borrow(pp)};
    scanner.lexer = (Lexer){
        .cursor = macro->text,
        .text = macro->text,
        .end = macro->text + macro->body_size,
        .context = pp->context,
        .base = macro->body_loc,
        .in_directive = true,
    };
    advance(&scanner);
    bool is_valid = scan_sequence(&scanner);
    macro->is_scanned = true;
    macro->token_count = is_valid ? scanner.out->count : 0;
    macro->body = arena_copy(pp_arena(pp), scanner.out->items, macro->token_count * sizeof(Token));
    list_give_back(pp, scanner.out);
    return is_valid;
}

static bool tokens_are_equal(const Token *token, const Token *other)
{
    if (token->kind != other->kind || token->flags != other->flags)
        return false;
    if (token_is_substituted(token))
        return token->number == other->number;
    return token_length(token) == token_length(other) &&
           memcmp(token_spelling(token), token_spelling(other), token_length(token)) == 0;
}

bool bodies_are_equal(const Macro *macro, const Macro *other)
{
    if (macro->token_count != other->token_count)
        return false;
    for (uint32_t i = 0; i < macro->token_count; i++)
        if (!tokens_are_equal(&macro->body[i], &other->body[i]))
            return false;
    return true;
}
