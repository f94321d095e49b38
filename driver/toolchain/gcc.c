/* driver/toolchain/gcc.c: the command lines for the target's GCC. */
#include "driver/toolchain/gcc.h"

#include "driver/toolchain/programs.h"
#include "support/text.h"

static const char *find_gcc(Job *job)
{
    Arena *arena = &job->context.arena;
    const Target *target = &job->context.options.target;
    if (!target->is_cpu)
        JOB_REPORT(job, format_not_for_target, .text = "assembler or linker", .other_text = target->triple);
    if (target->is_host) {
        const char *path = program_find(job, "cc");
        if (!path && !(path = program_find(job, "gcc")))
            JOB_REPORT(job, missing_program, .text = "cc", .other_text = "gcc");
        return path;
    }
    const char *name = arena_format(arena, "%s-gcc", target->gnu_name);
    const char *path = program_find(job, name);
    if (path)
        return path;
    char *package = arena_format(arena, "gcc-%s", target->gnu_name);
    for (char *underscore; (underscore = strchr(package, '_'));)
        *underscore = '-'; /* as in gcc-x86-64-linux-gnu */
    JOB_REPORT(job, missing_program, .text = name, .other_text = package);
    return NULL;
}

static void add_joined(Job *job, Strings *command, const char *flag, const char *value)
{
    if (value)
        COMMAND_ADD(job, command, arena_format(&job->context.arena, "%s%s", flag, value));
}

static void add_each(Job *job, Strings *command, const char *flag, const Strings *values)
{
    VEC_FOR_EACH (value, *values)
        COMMAND_ADD(job, command, flag, *value);
}

static void add_float_abi_flags(Job *job, Strings *command)
{
    const Options *options = &job->context.options;
    const char *fpu = job->request.target.fpu;
    FloatAbi float_abi = options->target.float_abi;
    add_joined(job, command, "-march=", core_name_for_gcc(&job->context.arena, options->target.core));
    add_joined(job, command, "-mfloat-abi=",
               float_abi == FLOAT_ABI_HARD   ? "hard"
               : float_abi == FLOAT_ABI_SOFT ? "soft"
                                             : "softfp");
    add_joined(job, command, "-mfpu=", fpu);
    if (options->target.is_thumb)
        COMMAND_ADD(job, command, "-mthumb");
    if (job->request.target.unaligned_access == TOGGLE_OFF)
        COMMAND_ADD(job, command, "-mno-unaligned-access");
}

Strings toolchain_command(Job *job)
{
    Strings command = {0};
    COMMAND_ADD(job, &command, find_gcc(job));
    add_joined(job, &command, "--sysroot=", job->request.target.sysroot);
    if (target_has_float_abi_flags(&job->context.options.target))
        add_float_abi_flags(job, &command);
    return command;
}

/* -march=haswell and -mavx2 define macros such as __AVX2__, by which assembly chooses its instructions. */
static void add_feature_flags(Job *job, Strings *command)
{
    const char *features = job->context.options.code.cpu_features;
    add_joined(job, command, "-march=", job->request.target.architecture);
    Strings switches = features ? split_list(&job->context.arena, features, ',') : (Strings){0};
    VEC_FOR_EACH (item, switches)
        add_joined(job, command, **item == '+' ? "-m" : "-mno-", *item + 1);
}

/* Assembly has other tokens than C, so its preprocessing is left to GCC as well. */
static void add_preprocessor_flags(Job *job, Strings *command)
{
    const PreprocessorOptions *options = &job->context.options.preprocessor;
    VEC_FOR_EACH (macro, options->macros)
        COMMAND_ADD(job, command, macro->is_undef ? "-U" : "-D", macro->text);
    VEC_FOR_EACH (file, job->request.target.specs)
        add_joined(job, command, "-specs=", *file);
    add_each(job, command, "-iquote", &options->quote_directories);
    add_each(job, command, "-I", &options->directories);
    add_each(job, command, "-isystem", &options->system_directories);
    add_each(job, command, "-idirafter", &job->request.target.later_directories);
    if (job->request.target.no_system_headers)
        COMMAND_ADD(job, command, "-nostdinc");
    if (job->context.options.target.has_feature_switches)
        add_feature_flags(job, command);
    add_each(job, command, "-imacros", &options->macro_files);
    add_each(job, command, "-include", &options->forced_includes);
    if (options->no_line_markers)
        COMMAND_ADD(job, command, "-P");
    if (job->context.options.code.pic == PIC_LIBRARY)
        COMMAND_ADD(job, command, "-fPIC");
}

static void add_dependency_flags(Job *job, Strings *command, const char *file, const char *object)
{
    const DependencyRequest *request = &job->request.dependencies;
    COMMAND_ADD(job, command, request->omits_system_headers ? "-MMD" : "-MD", "-MF", file);
    add_each(job, command, "-MT", &request->targets);
    if (request->targets.count == 0)
        COMMAND_ADD(job, command, "-MQ", object);
    if (request->adds_phony_targets)
        COMMAND_ADD(job, command, "-MP");
}

Strings toolchain_assemble_command(Job *job, const Input *input, const char *dependency_file, const char *object)
{
    Strings command = toolchain_command(job);
    add_preprocessor_flags(job, &command);
    add_dependency_flags(job, &command, dependency_file, object);
    add_each(job, &command, "-Xassembler", &job->request.assembler_flags);
    command_add(job, &command, job->request.prefix_map_flags.items, job->request.prefix_map_flags.count);
    const CodeOptions *code = &job->context.options.code;
    static const char protections[][7] = {"none", "branch", "return", "full"};
    add_joined(job, &command, "-fcf-protection=", code->protected_jumps ? protections[code->protected_jumps] : NULL);
    if (code->debug_info)
        COMMAND_ADD(job, &command,
                    code->dwarf_version ? arena_format(&job->context.arena, "-gdwarf-%d", code->dwarf_version) : "-g");
    COMMAND_ADD(job, &command, stage_makes_objects(job->request.stage) ? "-c" : "-E", "-x",
                input->kind == INPUT_ASSEMBLY ? "assembler" : "assembler-with-cpp", input->path);
    return command;
}

Strings toolchain_list_headers_command(Job *job, const Input *input, const char *rule_file)
{
    Strings command = toolchain_command(job);
    add_preprocessor_flags(job, &command);
    COMMAND_ADD(job, &command, "-w", "-M", "-MF", rule_file, "-x", "assembler-with-cpp", input->path);
    return command;
}

Strings toolchain_finish_command(Job *job, const char *assembly)
{
    Strings command = toolchain_command(job);
    add_each(job, &command, "-Xassembler", &job->request.assembler_flags);
    command_add(job, &command, job->request.prefix_map_flags.items, job->request.prefix_map_flags.count);
    COMMAND_ADD(job, &command, "-c", "-x", "assembler", assembly);
    return command;
}

Strings toolchain_link_command(Job *job, Strings operands)
{
    Strings command = toolchain_command(job);
    if (job->request.verbose)
        COMMAND_ADD(job, &command, "-v"); /* CMake learns the system's libraries from this */
    const CodeOptions *code = &job->context.options.code;
    bool is_program = true;
    VEC_FOR_EACH (operand, operands)
        is_program = is_program && !text_is(*operand, "-shared") && !text_is(*operand, "-r");
    if (is_program && job->request.target.has_pic_flag && code->pic == PIC_NONE)
        COMMAND_ADD(job, &command, "-no-pie");
    /* GCC adds start-up code that flushes denormal numbers. A library must not do that to whoever loads it. */
    if (is_program && allows_math(code, MATH_FLUSHES_AT_START))
        COMMAND_ADD(job, &command, "-ffast-math");
    command_add(job, &command, operands.items, operands.count);
    return command;
}
