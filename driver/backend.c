/* driver/backend.c: finds opt and llc, and turns the job's options into theirs. */
#include "driver/backend.h"

#include <stdlib.h>

#include "driver/programs.h"
#include "support/text.h"

enum { OLDEST_LLVM = 14, NEWEST_LLVM = 40 };

/* The oldest starts fastest. A program without a version in its name comes last, since it may be too old. */
static const char *find_llc(Job *job)
{
    Arena *arena = &job->context.arena;
    const char *chosen = getenv("CLEF_LLC");
    if (chosen && *chosen)
        return program_find(job, chosen);
    for (int version = OLDEST_LLVM; version <= NEWEST_LLVM; version++) {
        const char *path = program_find(job, arena_format(arena, "llc-%d", version));
        if (path)
            return path;
    }
    return program_find(job, "llc");
}

/* The opt that goes with an llc is beside it, and has the same ending. */
static const char *find_opt(Job *job, const char *llc)
{
    const char *name = path_base_name(llc);
    const char *ending = text_starts_with(name, "llc") ? name + strlen("llc") : "";
    const char *path = arena_format(&job->context.arena, "%.*sopt%s", (int)(name - llc), llc, ending);
    if (!program_find(job, path))
        JOB_REPORT(job, missing_program, .text = path, .other_text = "llvm");
    return path;
}

/* opt needs them too, to know what it may vectorise. */
static void add_machine_flags(Job *job, Strings *command)
{
    Arena *arena = &job->context.arena;
    const Options *options = &job->context.options;
    bool is_arm = options->target.architecture == ARCH_ARM;
    const char *features = options->code.cpu_features;
    if (options->code.cpu || !is_arm)
        COMMAND_ADD(job, command, arena_format(arena, "-mcpu=%s", options->code.cpu ? options->code.cpu : "x86-64"));
    if (features)
        COMMAND_ADD(job, command, arena_format(arena, "-mattr=%s", features));
}

static Strings opt_command(Job *job, const char *llc)
{
    const CodeOptions *code = &job->context.options.code;
    int level = code->optimize_for_size ? 's' : '0' + code->optimization_level;
    Strings command = {0};
    COMMAND_ADD(job, &command, find_opt(job, llc), arena_format(&job->context.arena, "-passes=default<O%c>", level));
    add_machine_flags(job, &command);
    return command;
}

static Strings llc_command(Job *job, const char *llc, bool as_assembly)
{
    const Options *options = &job->context.options;
    const TargetRequest *asked = &job->request.target;
    Strings command = {0};
    COMMAND_ADD(job, &command, llc, arena_format(&job->context.arena, "-O%d", options->code.optimization_level),
                as_assembly ? "-filetype=asm" : "-filetype=obj",
                options->code.pic == PIC_NONE ? "-relocation-model=static" : "-relocation-model=pic");
    add_machine_flags(job, &command);
    if (options->target.architecture == ARCH_ARM)
        COMMAND_ADD(job, &command, options->target.float_abi == FLOAT_ABI_HARD ? "-float-abi=hard" : "-float-abi=soft");
    if (options->code.fp_contract == FP_CONTRACT_FAST)
        COMMAND_ADD(job, &command, "-fp-contract=fast");
    if (asked->function_sections)
        COMMAND_ADD(job, &command, "-function-sections");
    if (asked->data_sections)
        COMMAND_ADD(job, &command, "-data-sections");
    return command;
}

void backend_compile(Job *job, const char *ir, size_t size, bool as_assembly, Buffer *out)
{
    const char *llc = find_llc(job);
    if (!llc)
        JOB_REPORT(job, missing_program, .text = getenv("CLEF_LLC") ? getenv("CLEF_LLC") : "llc", .other_text = "llvm");
    Buffer optimized = {.heap = &job->context.heap};
    if (job->context.options.code.optimization_level > 0) {
        program_filter(job, opt_command(job, llc), ir, size, &optimized);
        ir = optimized.start;
        size = buffer_size(&optimized);
    }
    program_filter(job, llc_command(job, llc, as_assembly), ir, size, out);
    buffer_free(&optimized);
}
