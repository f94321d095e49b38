/* driver/workbench/dump_tokens.c: the tokens that the parser reads, one on each line, as text or as JSON. */
#include "driver/workbench/dump_tokens.h"

#include "driver/messages/messages.h"
#include "support/json.h"

const char *token_kind_name(TokenKind kind)
{
    switch (kind) {
    case TOKEN_NAME: return "name";
    case TOKEN_NUMBER: return "number";
    case TOKEN_CHARACTER: return "character";
    case TOKEN_STRING: return "string";
    case TOKEN_PRAGMA: return "pragma";
    default: return "punctuator";
    }
}

static void write_as_text(Buffer *out, const Token *token, const Position *position, const Name *macro)
{
    buffer_format(out, "%s:%u:%u\t%-10s %.*s", position->path, position->line, position_column(position),
                  token_kind_name(token->kind), (int)token_length(token), token_spelling(token));
    if (macro)
        buffer_format(out, "\tfrom macro %s", macro->text);
    buffer_char(out, '\n');
}

static void write_as_json(Json *json, const Token *token, const Position *position, const Name *macro)
{
    json_open_object(json, NULL);
    json_string(json, "kind", token_kind_name(token->kind));
    json_text(json, "text", token_spelling(token), token_length(token));
    json_position(json, position);
    if (macro)
        json_string(json, "macro", macro->text);
    json_close_object(json);
}

void dump_tokens(Context *context, Preprocessor *pp, bool as_json, Buffer *out)
{
    Json json = {.out = out, .spread_depth = 1};
    if (as_json)
        json_open_array(&json, NULL);
    Token token;
    for (pp_next(pp, &token); token.kind != TOKEN_END; pp_next(pp, &token)) {
        Position position = sources_position(&context->sources, token.loc);
        const Name *macro =
            loc_is_in_macro(token.loc) ? sources_expansion_at(&context->sources, token.loc)->macro : NULL;
        if (as_json)
            write_as_json(&json, &token, &position, macro);
        else
            write_as_text(out, &token, &position, macro);
    }
    if (as_json) {
        json_close_array(&json);
        buffer_char(out, '\n');
    }
}
