/* frontend/preprocessor/trigraph.c: trigraphs, the old spellings with two question marks for characters such as # and {
 * (C17 5.2.1.1). They are so rare that a file which has any is copied with them replaced, and the lexer need not know
 * of them. */
#include "frontend/preprocessor/internal.h"

#include "support/search.h"

static const char third_characters[] = "=(/)'<!>-";
static const char replacements[] = "#[\\]^{|}~";

/* NULL if there is none. */
static const char *find_trigraph(const char *at, const char *end)
{
    for (; (at = search_for("?", at, end)) < end; at++)
        if (at[1] == '?' && at[2] && strchr(third_characters, at[2]))
            return at;
    return NULL;
}

typedef VEC(uint32_t) Offsets;

/* What stands in a comment is part of no token, and gets no warning. */
static void warn_of_trigraphs(Context *context, const SourceFile *file, const Offsets *offsets)
{
    Lexer lexer = lexer_for_file(context, file);
    lexer.is_quiet = true;
    Token token = {0};
    VEC_FOR_EACH (offset, *offsets) {
        while (lexer.cursor <= file->text + *offset)
            lex(&lexer, &token);
        if (token.loc <= file->base + *offset)
            REPORT(&context->diagnostics, file->base + *offset, trigraph_converted,
                   .text = arena_string(&context->arena, file->text + *offset, 1));
    }
}

void replace_trigraphs(Context *context, SourceFile *file)
{
    const char *from = file->text;
    const char *end = from + file->size;
    const char *trigraph = find_trigraph(from, end);
    if (!trigraph)
        return;
    Buffer copy = {.heap = &context->heap};
    Offsets offsets = {0};
    for (; trigraph; from = trigraph + 3, trigraph = find_trigraph(from, end)) {
        buffer_bytes(&copy, from, (size_t)(trigraph - from));
        VEC_PUSH(&context->arena, offsets, (uint32_t)buffer_size(&copy));
        buffer_char(&copy, replacements[strchr(third_characters, trigraph[2]) - third_characters]);
    }
    buffer_bytes(&copy, from, (size_t)(end - from) + SOURCE_PADDING);
    file->text = copy.start;
    file->size = (uint32_t)(buffer_size(&copy) - SOURCE_PADDING);
    warn_of_trigraphs(context, file, &offsets);
}
