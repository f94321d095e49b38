/* frontend/token.c: the spellings of tokens (C17 6.4). */
#include "frontend/token.h"

const char *punctuator_text(TokenKind kind)
{
    static const char texts[TOKEN_KIND_COUNT][4] = {
#define PUNCTUATOR_TEXT(kind, text) [TOKEN_##kind] = {text},
        PUNCTUATORS(PUNCTUATOR_TEXT)
#undef PUNCTUATOR_TEXT
    };
    return kind < TOKEN_KIND_COUNT ? texts[kind] : "";
}

static const char *digraph_text(TokenKind kind)
{
    switch (kind) {
    case TOKEN_LEFT_BRACKET: return "<:";
    case TOKEN_RIGHT_BRACKET: return ":>";
    case TOKEN_LEFT_BRACE: return "<%";
    case TOKEN_RIGHT_BRACE: return "%>";
    case TOKEN_HASH_HASH: return "%:%:";
    default: return "%:";
    }
}

const char *token_spelling(const Token *token)
{
    if (token->kind == TOKEN_NAME)
        return token->name->text;
    if (token_is_literal(token))
        return token->spelling;
    return token->flags & TOKEN_IS_DIGRAPH ? digraph_text(token->kind) : punctuator_text(token->kind);
}

uint32_t token_length(const Token *token)
{
    if (token->kind == TOKEN_NAME)
        return token->name->length;
    return token_is_literal(token) ? literal_length(token) : (uint32_t)strlen(token_spelling(token));
}

const char *token_text(Arena *arena, const Token *token)
{
    return arena_string(arena, token_spelling(token), token_length(token));
}

void token_copy_spelling(Arena *arena, Token *token, const char *text, size_t length)
{
    uint32_t prefix = (uint32_t)length;
    char *copy = arena_alloc(arena, sizeof prefix + length + 1);
    memcpy(copy, &prefix, sizeof prefix);
    memcpy(copy + sizeof prefix, text, length);
    copy[sizeof prefix + length] = '\0';
    token->spelling = copy + sizeof prefix;
    token->short_length = (uint16_t)MIN(length, (size_t)TOKEN_LONG_SPELLING);
}
