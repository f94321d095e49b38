/* driver/backend.c: finds opt and llc, and turns the job's options into theirs. */
#include "driver/backend.h"

#include <stdlib.h>
#include <sys/stat.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "driver/cache.h"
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

/* GNU's linker writes through the name that it is given, where others would put a new file in its place. */
static Strings shared_object_command(Job *job)
{
    const Target *target = &job->context.options.target;
    const char *name = arena_format(&job->context.arena, "%s-ld.bfd", gnu_target_name(target));
    const char *linker = program_find(job, name);
    if (!linker && (target->architecture != ARCH_X86_64 || !(linker = program_find(job, "ld.bfd"))))
        JOB_REPORT(job, missing_program, .text = name, .other_text = "binutils");
    Strings command = {0};
    COMMAND_ADD(job, &command, linker, "-shared", "-z", "defs", "-z", "noexecstack", "-o", "/proc/self/fd/1",
                "/proc/self/fd/0", "--as-needed", "-l:libm.so.6", "-l:libc.so.6", "-l:libgcc_s.so.1");
    return command;
}

/* Each program's output is the next one's input. */
typedef VEC(Strings) Pipeline;

static Pipeline pipeline_for(Job *job, MachineFormat format)
{
    Arena *arena = &job->context.arena;
    const char *llc = find_llc(job);
    if (!llc)
        JOB_REPORT(job, missing_program, .text = getenv("CLEF_LLC") ? getenv("CLEF_LLC") : "llc", .other_text = "llvm");
    Pipeline pipeline = {0};
    if (job->context.options.code.optimization_level > 0)
        VEC_PUSH(arena, pipeline, opt_command(job, llc));
    VEC_PUSH(arena, pipeline, llc_command(job, llc, format == MACHINE_ASSEMBLY));
    if (format == MACHINE_SHARED_OBJECT)
        VEC_PUSH(arena, pipeline, shared_object_command(job));
    return pipeline;
}

/* What -mcpu=native means here: the model and the features, but not which core was asked. */
static Digest digest_processor(Digest digest)
{
#ifdef __x86_64__
    unsigned model[4] = {0}, features[4] = {0};
    __get_cpuid(1, &model[0], &model[1], &model[2], &model[3]);
    __get_cpuid_count(7, 0, &features[0], &features[1], &features[2], &features[3]);
    model[1] = 0;
    digest = digest_more(digest_more(digest, model, sizeof model), features, sizeof features);
#endif
    return digest;
}

/* The IR has in it all of the source, its headers, the flags and clef itself. */
static Digest cache_key(const Pipeline *pipeline, const char *ir, size_t size)
{
    Digest key = digest_processor(digest_more(EMPTY_DIGEST, ir, size));
    VEC_FOR_EACH (command, *pipeline) {
        struct stat program = {0};
        stat(command->items[0], &program);
        const int64_t version[] = {program.st_size, program.st_mtime};
        key = digest_more(key, version, sizeof version);
        VEC_FOR_EACH (word, *command)
            key = digest_more(key, *word, strlen(*word) + 1);
    }
    return key;
}

static Buffer run_pipeline(Job *job, const Pipeline *pipeline, const char *input, size_t size)
{
    Buffer made = {.heap = &job->context.heap};
    VEC_FOR_EACH (command, *pipeline) {
        Buffer before = made;
        made = (Buffer){.heap = before.heap};
        program_filter(job, *command, input, size, &made);
        buffer_free(&before);
        input = made.start;
        size = buffer_size(&made);
    }
    return made;
}

void backend_compile(Job *job, const char *ir, size_t size, MachineFormat format, Buffer *out)
{
    Pipeline pipeline = pipeline_for(job, format);
    bool uses_cache = job->request.uses_cache && !job->request.dry_run;
    Digest key = uses_cache ? cache_key(&pipeline, ir, size) : 0;
    Buffer code = {.heap = &job->context.heap};
    if (!uses_cache || !cache_read(job, key, &code)) {
        code = run_pipeline(job, &pipeline, ir, size);
        if (uses_cache)
            cache_write(job, key, code.start, buffer_size(&code));
    }
    if (buffer_size(&code) > 0)
        buffer_bytes(out, code.start, buffer_size(&code));
    buffer_free(&code);
}
