/* driver/toolchain/included.c: notes the files that other programs read. Unlike GNU's assembler, llc cannot list
 * them, so for it the operands of `.incbin` and `.include` are found here. */
#define _GNU_SOURCE /* strcasestr() */
#include "driver/toolchain/included.h"

#include <ctype.h>
#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"
#include "support/text.h"

enum { MOST_INCLUDED_FILES = 1000 };

void note_path_read(Context *context, const char *path)
{
    struct stat file;
    if (context->note_file_read && stat(path, &file) == 0 && !context->note_file_read(&file))
        heap_escape(&context->heap, OUTCOME_OUT_OF_MEMORY);
}

const char *peek_at_file(Context *context, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return "";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return "";
    Buffer text = {.heap = &context->heap};
    file_read(descriptor, (size_t)file.st_size, SIZE_MAX, &text);
    close(descriptor);
    return buffer_text(&text);
}

/* The rule's target ends at the first ':' that a space or the line's end follows. */
static const char *past_targets(const char *rule)
{
    while (*rule && !(*rule == ':' && strchr(" \n", rule[1])))
        rule += rule[0] == '\\' && rule[1] ? 2 : 1;
    return rule + (*rule == ':');
}

void note_prerequisites(Context *context, const char *rule)
{
    Buffer name = {.heap = &context->heap};
    for (const char *at = past_targets(rule); *at && *at != '\n'; at++) {
        bool joins_lines = at[0] == '\\' && at[1] == '\n';
        bool is_quoted = (at[0] == '\\' && at[1] && strchr(" \t#:", at[1])) || (at[0] == '$' && at[1] == '$');
        at += joins_lines || is_quoted;
        if (is_quoted || !strchr(" \n", *at))
            buffer_char(&name, *at);
        if (buffer_size(&name) > 0 && (!at[1] || strchr(" \n", at[1]) || text_starts_with(at + 1, "\\\n"))) {
            note_path_read(context, buffer_text(&name));
            buffer_clear(&name);
        }
    }
    buffer_free(&name);
}

/* In the text of LLVM IR, a quote is written \22. */
static const char *past_quote(const char *at)
{
    return text_skip(&at, "\"") || text_skip(&at, "\\22") ? at : NULL;
}

/* NULL unless a string follows. */
static const char *read_operand(Arena *arena, const char *at)
{
    const char *start = past_quote(at + strspn(at, " \t"));
    for (at = start; at && *at && *at != '\n'; at++)
        if (past_quote(at))
            return arena_string(arena, start, (size_t)(at - start));
    return NULL;
}

/* A macro's argument may be any word or string of the text. In the text of LLVM IR, a line's end is written \0A. */
static void note_possible_arguments(Context *context, const char *at)
{
    while (*at) {
        const char *string = past_quote(at) ? read_operand(&context->arena, at) : NULL;
        size_t length = strcspn(at, " \t\n,;=\"\\");
        if (string || length > 0)
            note_path_read(context, string ? string : arena_string(&context->arena, at, length));
        at += length > 0 ? length : *at == '\\' && isxdigit((unsigned char)at[1]) && at[2] ? 3 : 1;
    }
}

bool note_included_files(Context *context, const char *assembly)
{
    Arena *arena = &context->arena;
    Strings texts = {0};
    bool names_by_macro = false, has_macros = false;
    VEC_PUSH(arena, texts, assembly);
    for (uint32_t i = 0; i < texts.count; i++) {
        has_macros |= strcasestr(texts.items[i], ".macro") || strcasestr(texts.items[i], ".irp");
        for (const char *at = texts.items[i]; (at = strcasestr(at, ".inc")); at++) {
            bool is_text = strncasecmp(at, ".include", strlen(".include")) == 0;
            bool is_binary = strncasecmp(at, ".incbin", strlen(".incbin")) == 0;
            const char *path =
                is_text || is_binary ? read_operand(arena, at + strlen(is_text ? ".include" : ".incbin")) : NULL;
            names_by_macro |= (is_text || is_binary) && (!path || strchr(path, '\\'));
            if (path)
                note_path_read(context, path);
            if (path && is_text && texts.count < MOST_INCLUDED_FILES)
                VEC_PUSH(arena, texts, peek_at_file(context, path));
        }
    }
    if (names_by_macro)
        VEC_FOR_EACH (text, texts)
            note_possible_arguments(context, *text);
    return has_macros;
}
