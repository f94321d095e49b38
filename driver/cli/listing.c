/* driver/cli/listing.c: has the assembler and the linker list the files that they read.
 * Only they know what `.include`, `-lfoo` or a script leads to. Each can write a rule for make, and does so while its
 * output still has a temporary name. What they leave out of the rule is the files that hold their own flags. */
#include "driver/cli/listing.h"

#include <unistd.h>

#include "driver/cli/files_read.h"
#include "driver/flags/flags.h"
#include "driver/toolchain/included.h"
#include "driver/toolchain/programs.h"
#include "support/text.h"

enum { MOST_FLAG_FILES = 2000 };

const char *listing_note_rule(Job *job, const char *path)
{
    const char *rule = peek_at_file(&job->context, path);
    note_prerequisites(&job->context, rule);
    return rule;
}

/* GNU's linkers quote nothing in the rule. But each file follows again, as a target on a line of its own. */
static void note_linker_rule(Job *job, const char *path)
{
    Arena *arena = &job->context.arena;
    Strings lines = split_list(arena, listing_note_rule(job, path), '\n');
    VEC_FOR_EACH (line, lines) {
        size_t length = strlen(*line);
        if (length > 0 && (*line)[length - 1] == ':')
            note_path_read(&job->context, arena_string(arena, *line, length - 1));
    }
}

/* The words that GCC passes on to a tool, last first. Its own -specs= comes along, since that names a file too. */
static Strings words_for_tool(Arena *arena, const Strings *command, const char *wrapper)
{
    Strings words = {0};
    for (uint32_t i = command->count; i-- > 1;) {
        const char *word = command->items[i];
        if (text_is(command->items[i - 1], wrapper) || strstr(word, "-specs=")) {
            VEC_PUSH(arena, words, word);
        } else if (text_skip(&word, "-Wl,")) {
            for (Strings items = split_list(arena, word, ','); items.count > 0;) {
                const char *item = VEC_POP(items);
                VEC_PUSH(arena, words, item);
            }
        }
    }
    return words;
}

/* Puts the words in order, with those of each @file in its place, and notes that file as read. */
static Strings expand_words(Job *job, Strings waiting)
{
    Arena *arena = &job->context.arena;
    Strings words = {0};
    for (unsigned file_count = 0; waiting.count > 0;) {
        const char *word = VEC_POP(waiting);
        if (*word != '@' || file_count++ >= MOST_FLAG_FILES) {
            VEC_PUSH(arena, words, word);
            continue;
        }
        note_path_read(&job->context, word + 1);
        Strings inner = flags_split(job, peek_at_file(&job->context, word + 1), word + 1);
        for (uint32_t i = inner.count; i-- > 0;)
            VEC_PUSH(arena, waiting, inner.items[i]);
    }
    return words;
}

/* The last value of a flag, which may have one dash or two, and '=' or a space before its value; or NULL. */
static const char *value_of(const Strings *words, const char *flag)
{
    const char *value = NULL;
    for (uint32_t i = 0; i < words->count; i++) {
        const char *rest = words->items[i];
        if ((text_skip(&rest, "--") || text_skip(&rest, "-")) && text_skip(&rest, flag))
            value = *rest == '=' ? rest + 1 : !*rest && i + 1 < words->count ? words->items[i + 1] : value;
    }
    return value;
}

/* A tool writes only one rule. If the user has asked for it, as CMake does, that one serves. */
static const char *ask_for_rule(Job *job, Strings *command, const char *wrapper, const char *flag)
{
    static const char unlisted[][20] = {"specs", "retain-symbols-file"};
    Strings words = expand_words(job, words_for_tool(&job->context.arena, command, wrapper));
    for (size_t i = 0; i < COUNT_OF(unlisted); i++)
        if (value_of(&words, unlisted[i]))
            note_path_read(&job->context, value_of(&words, unlisted[i]));
    const char *path = value_of(&words, flag);
    if (!path) {
        path = temporary_path(temporary_create_empty(job, ".d"));
        COMMAND_ADD(job, command, wrapper, arena_format(&job->context.arena, "--%s=%s", flag, path));
    }
    return path;
}

/* The assembler writes a listing, as for -Wa,-alms=main.lst, straight to its name. */
static void refuse_listing_over_input(Job *job, const Strings *command)
{
    Strings words = expand_words(job, words_for_tool(&job->context.arena, command, "-Xassembler"));
    VEC_FOR_EACH (word, words)
        if (text_starts_with(*word, "-a") && strchr(*word, '='))
            refuse_if_input(job, strchr(*word, '=') + 1);
}

/* The linker writes its map, as for -Wl,-Map=main.map, straight to its name too. */
static void refuse_map_over_input(Job *job, const Strings *command)
{
    Strings words = expand_words(job, words_for_tool(&job->context.arena, command, "-Xlinker"));
    const char *map = value_of(&words, "Map");
    if (map)
        refuse_if_input(job, map);
}

/* The assembler is always asked what it read, even if its own output is a new file: another input's output, or the
 * linker's, might replace one of those files. */
void output_from_assembler(Output *output, Job *job, const char *path, Strings command)
{
    refuse_listing_over_input(job, &command);
    const char *rule = ask_for_rule(job, &command, "-Xassembler", "MD");
    output_from_program(output, job, path, command);
    listing_note_rule(job, rule);
}

void output_from_linker(Output *output, Job *job, const char *path, Strings command)
{
    refuse_map_over_input(job, &command);
    const char *rule = access(path, F_OK) == 0 ? ask_for_rule(job, &command, "-Xlinker", "dependency-file") : NULL;
    output_from_program(output, job, path, command);
    if (rule)
        note_linker_rule(job, rule);
}
