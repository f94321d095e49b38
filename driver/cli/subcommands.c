/* driver/cli/subcommands.c: the table of subcommands, and the help that is written from it. */
#include "driver/cli/subcommands.h"

#include "support/suggest.h"
#include "support/text.h"

#define SUBCOMMAND_ROW(name) &name##_subcommand,
static const Subcommand *const subcommands[] = {SUBCOMMANDS(SUBCOMMAND_ROW)};

const Subcommand *subcommand_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (text_is(subcommands[i]->name, name))
            return subcommands[i];
    return NULL;
}

const char *subcommand_suggest(const char *written)
{
    Suggestion nearest = {.written = written};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        suggestion_consider(&nearest, subcommands[i]->name);
    return nearest.best;
}

static void write_general_help(Buffer *out, Arena *arena)
{
    buffer_string(out, "Usage: clef [FLAG]... FILE...\n"
                       "       clef SUBCOMMAND [FLAG]... [OPERAND]...\n"
                       "Compiles OpenCL C and C. A FILE may be -, for standard input; @FILE reads flags from FILE.\n"
                       "\nExamples:\n");
    flags_write_help_line(out, "clef kernel.cl", "SPIR IR on standard output");
    flags_write_help_line(out, "clef kernel.cl -o kernel.spv", "SPIR-V");
    flags_write_help_line(out, "clef -O2 main.c -o program", "a program, as cc makes one");
    buffer_string(out, "\nSubcommands:\n");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        flags_write_help_line(out, subcommands[i]->name, subcommands[i]->summary);
    flags_write_help(out, arena);
}

static void write_subcommand_help(Buffer *out, Arena *arena, const Subcommand *subcommand)
{
    buffer_format(out, "Usage: clef %s [FLAG]... %s\n  %s\n", subcommand->name, subcommand->operands,
                  subcommand->summary);
    if (subcommand->details)
        buffer_format(out, "\n%s\n", subcommand->details);
    buffer_string(out, "\nFlags:\n");
    for (const OwnFlag *flag = subcommand->flags; flag && flag->spelling; flag++)
        flags_write_help_line(
            out, flag->value ? arena_format(arena, "%s %s", flag->spelling, flag->value) : flag->spelling, flag->help);
    flags_write_help_line(out, "-o FILE", "write to FILE");
    flags_write_help_line(out, "-cl-std=, -D, -I, ...", "the compile flags, which 'clef --help' lists");
}

void write_help(Task *task, const Subcommand *subcommand)
{
    Buffer *out = output_start(&task->output, &task->job, "-");
    if (subcommand)
        write_subcommand_help(out, &task->job.context.arena, subcommand);
    else
        write_general_help(out, &task->job.context.arena);
}

static void run_help(Task *task)
{
    const Subcommand *subcommand = NULL;
    if (task->job.request.inputs.count > 0) {
        const char *name = task_only_input(task, "'clef help'")->path;
        if (!(subcommand = subcommand_find(name)))
            JOB_REPORT(&task->job, unknown_subcommand, .text = name, .suggestion = subcommand_suggest(name));
    }
    write_help(task, subcommand);
}

const Subcommand help_subcommand = {
    .name = "help",
    .operands = "[SUBCOMMAND]",
    .summary = "the usage of clef, or of one subcommand",
    .run = run_help,
};
