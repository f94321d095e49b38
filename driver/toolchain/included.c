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

void note_included_files(Context *context, const char *assembly)
{
    Arena *arena = &context->arena;
    Strings texts = {0};
    bool names_by_macro = false;
    VEC_PUSH(arena, texts, assembly);
    for (uint32_t i = 0; i < texts.count; i++) {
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
}
