/* sema/builtin/row_scanner.c: cuts a file of rows into words, and reads words from a fixed set. */
#include "sema/builtin/row_scanner.h"

#include <ctype.h>

#include "support/text.h"
#include "support/unicode/unicode.h"

#define SPELL(word) #word,
const char *const row_kind_words[] = {ROW_KINDS(SPELL)};

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static void skip_space(Reader *reader)
{
    for (const char *text = reader->cursor;; reader->cursor = text) {
        if (isspace((unsigned char)*text) || (*text == '\\' && text[1 + strspn(text + 1, " \t")] == '\n'))
            text++;
        else if (text_starts_with(text, "//"))
            text += strcspn(text, "\n");
        else if (text_starts_with(text, "/*") && strstr(text + 2, "*/"))
            text = strstr(text + 2, "*/") + 2;
        else
            return;
    }
}

void row_advance(Reader *reader)
{
    skip_space(reader);
    const char *start = reader->start = reader->cursor, *end = start;
    while (is_word_character(*end) || (*end == '.' && end > start))
        end++;
    if (end == start && text_starts_with(start, "/*"))
        end += strlen(start);
    else if (end == start && start < reader->file->text + reader->file->size)
        end++;
    bool is_nul = start < end && !*start; /* which must not pass for the end */
    reader->token = is_nul ? "?" : arena_string(reader->sema->permanent, start, (size_t)(end - start));
    reader->previous_loc = reader->loc;
    reader->loc = reader->file->base + (Loc)(start - reader->file->text);
    reader->cursor = end;
}

bool row_accept(Reader *reader, const char *token)
{
    bool is_there = text_is(reader->token, token);
    if (is_there)
        row_advance(reader);
    return is_there;
}

bool is_at_row(const Reader *reader)
{
    for (size_t i = 0; i < COUNT_OF(row_kind_words); i++)
        if (text_is(reader->token, row_kind_words[i]))
            return strchr("({", reader->cursor[strspn(reader->cursor, " \t\n")]); /* otherwise it is a mere name */
    return text_is(reader->token, "#") || !*reader->token;
}

bool is_at_word(const Reader *reader)
{
    return is_word_character(*reader->token) && !is_at_row(reader);
}

static const char *describe_token(const Reader *reader)
{
    if (!*reader->token)
        return "the end of the file";
    if (text_starts_with(reader->token, "/*"))
        return "an unclosed comment";
    Arena *arena = reader->sema->permanent;
    return is_word_character(*reader->token) ? arena_format(arena, "'%s'", reader->token)
                                             : describe_character(arena, reader->start);
}

bool row_lacks(Reader *reader, const char *what)
{
    SEMA_REPORT(reader->sema, is_at_row(reader) ? reader->previous_loc : reader->loc, row_expected, .text = what,
                .other_text = describe_token(reader));
    return false;
}

bool row_expect(Reader *reader, const char *token)
{
    return row_accept(reader, token) || row_lacks(reader, arena_format(reader->sema->permanent, "'%s'", token));
}

bool row_refuse_word(Reader *reader, const char *what, const char *nearest)
{
    return is_at_word(reader)
               ? FAULT(reader, row_unknown_word, .text = reader->token, .other_text = what, .suggestion = nearest)
               : row_lacks(reader, what);
}

int read_word(Reader *reader, Vocabulary vocabulary)
{
    Suggestion nearest = {.written = reader->token};
    for (size_t i = 0; i < vocabulary.count; i++)
        if (vocabulary.words[i] && row_accept(reader, vocabulary.words[i]))
            return (int)i;
    for (size_t i = 0; i < vocabulary.count; i++)
        if (vocabulary.words[i])
            suggestion_consider(&nearest, vocabulary.words[i]);
    row_refuse_word(reader, vocabulary.what, nearest.best);
    return -1;
}

bool read_one(Reader *reader, Vocabulary vocabulary, void *byte)
{
    int value = row_expect(reader, "(") ? read_word(reader, vocabulary) : -1;
    if (value >= 0)
        *(uint8_t *)byte = (uint8_t)value;
    return value >= 0 && row_expect(reader, ")");
}

bool read_list(Reader *reader, Vocabulary vocabulary, void *bytes, size_t most)
{
    if (!row_expect(reader, "("))
        return false;
    size_t count = 0;
    do {
        if (count == most)
            return FAULT(reader, row_too_long, .count = (int64_t)most, .text = "words");
        int value = read_word(reader, vocabulary);
        if (value < 0)
            return false;
        if (!memchr(bytes, value, count))
            ((uint8_t *)bytes)[count++] = (uint8_t)value;
    } while (row_accept(reader, ","));
    return row_expect(reader, ")");
}

bool read_row_name(Reader *reader, const char **name)
{
    if (!row_expect(reader, "("))
        return false;
    if (!is_at_word(reader) || isdigit((unsigned char)*reader->token) || strchr(reader->token, '.'))
        return row_lacks(reader, "a name");
    *name = reader->token;
    row_advance(reader);
    return true;
}

bool finish_row(Reader *reader)
{
    return row_accept(reader, ")") || row_lacks(reader, "',' or ')'");
}
