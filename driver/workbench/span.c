/* driver/workbench/span.c: finds where tokens end, by lexing them again: a Loc says only where one starts. */
#include "driver/workbench/span.h"

#include "frontend/lexer.h"
#include "frontend/preprocessor.h"

enum { EXCERPT_BYTES = 72 };

static const SourceFile *file_of(const Spans *spans, Loc loc)
{
    return sources_file_at(&spans->context->sources, loc);
}

static const char *text_at(const Spans *spans, Loc loc)
{
    const SourceFile *file = file_of(spans, loc);
    return file->text + (loc - file->base);
}

static Lexer lexer_after(const Spans *spans, Span span)
{
    const SourceFile *file = file_of(spans, span.start);
    Lexer lexer = lexer_for_file(spans->context, file);
    lexer.cursor += span.end - file->base;
    lexer.is_quiet = true;
    return lexer;
}

static bool token_is(const Token *token, char character)
{
    return token_length(token) == 1 && *token_spelling(token) == character;
}

static Span plain_token(const Spans *spans, Loc loc)
{
    const SourceFile *file = file_of(spans, loc);
    return (Span){loc, MIN(loc + pp_token_length_at(spans->context, loc), file->base + file->size)};
}

static Span with_arguments(const Spans *spans, Span name)
{
    Lexer lexer = lexer_after(spans, name);
    uint32_t depth = 0;
    Token token;
    do {
        lex(&lexer, &token);
        if (token.kind == TOKEN_END || (depth == 0 && !token_is(&token, '(')))
            return name;
        depth += token_is(&token, '(');
        depth -= token_is(&token, ')');
    } while (depth > 0);
    return (Span){name.start, lexer_loc(&lexer, lexer.cursor)};
}

Span span_of_token(Spans *spans, Loc loc)
{
    if (loc == NO_LOC)
        return (Span){0};
    Loc site = sources_call_site(&spans->context->sources, loc);
    if (!loc_is_in_macro(loc))
        return plain_token(spans, site);
    Arena *arena = &spans->context->arena;
    Span **call = (Span **)map_slot(arena, &spans->macro_calls, site);
    if (!*call) {
        *call = ARENA_NEW(arena, Span);
        **call = with_arguments(spans, plain_token(spans, site));
    }
    return **call;
}

Span span_join(Spans *spans, Span span, Span other)
{
    if (!span.start || !other.start)
        return span.start ? span : other;
    if (file_of(spans, span.start) != file_of(spans, other.start))
        return span;
    return (Span){MIN(span.start, other.start), MAX(span.end, other.end)};
}

Span span_extend(Spans *spans, Span span, const char *tokens)
{
    if (!span.start)
        return span;
    Lexer lexer = lexer_after(spans, span);
    Token token;
    for (lex(&lexer, &token); *tokens && token_is(&token, *tokens++); lex(&lexer, &token))
        span.end = lexer_loc(&lexer, lexer.cursor);
    return span;
}

Span span_extend_label(Spans *spans, Span span)
{
    Lexer lexer = lexer_after(spans, span);
    uint32_t open_choices = 0; /* as in `case A ? 1 : 2:` */
    Token token;
    for (lex(&lexer, &token); token.kind != TOKEN_END && !token_is(&token, ';'); lex(&lexer, &token)) {
        open_choices += token_is(&token, '?');
        if (token_is(&token, ':') && open_choices-- == 0)
            return (Span){span.start, lexer_loc(&lexer, lexer.cursor)};
    }
    return span;
}

bool span_starts_with(Spans *spans, Span span, char character)
{
    return span.start && *text_at(spans, span.start) == character;
}

bool span_is_in_parentheses(Spans *spans, Span span, Span around)
{
    return span.start && around.start && file_of(spans, span.start) == file_of(spans, around.start) &&
           around.start < span.start && strspn(text_at(spans, around.start), "( \t\r\n") >= span.start - around.start;
}

bool span_starts_macro(Spans *spans, Loc loc)
{
    const Sources *sources = &spans->context->sources;
    while (loc_is_in_macro(loc)) {
        const Expansion *expansion = sources_expansion_at(sources, loc);
        Loc body = sources_spelling(sources, expansion->definition);
        if (strspn(text_at(spans, body), " \t\r\n\\") < loc - expansion->base)
            return false;
        loc = expansion->call;
    }
    return true;
}

static void write_on_one_line(Buffer *out, const char *start, const char *end)
{
    for (const char *at = start; at < end; at++) {
        if ((unsigned char)*at > ' ')
            buffer_char(out, *at);
        else if (at == start || (unsigned char)at[-1] > ' ')
            buffer_char(out, ' ');
    }
}

static const char *start_of_character(const char *at, const char *limit)
{
    while (at > limit && (*at & 0xc0) == 0x80)
        at--;
    return at;
}

void span_write_excerpt(Spans *spans, Span span, Buffer *out)
{
    if (!span.start)
        return;
    const char *start = text_at(spans, span.start), *end = start + (span.end - span.start);
    if (end - start > EXCERPT_BYTES) {
        write_on_one_line(out, start, start_of_character(start + EXCERPT_BYTES / 2, start));
        buffer_string(out, " ... ");
        const char *tail = end - EXCERPT_BYTES / 3;
        start = start_of_character(tail, tail - 3);
    }
    write_on_one_line(out, start, end);
}
