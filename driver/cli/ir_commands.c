/* driver/cli/ir_commands.c: `clef verify`, `link`, `opt` and `calls`. Each takes LLVM text, or a source file, which is
 * compiled first. */
#include "driver/cli/subcommands.h"
#include "driver/compile.h"
#include "driver/messages/messages.h"
#include "driver/optimize.h"
#include "ir/link/link.h"
#include "ir/text/calls.h"
#include "ir/verify/verify.h"
#include "support/text.h"

/* Unless its name or -x says that it is a source, a file is IR, for whichever target. */
static bool is_compiled(const Job *job, const Input *input)
{
    return input_is_source(input->kind) && (!text_is(input->path, "-") || job->request.language != INPUT_BY_NAME);
}

/* NULL after an error. */
static IrModule *load_module(Job *job, const Input *input)
{
    if (!is_compiled(job, input))
        return compile_read_module(job, context_add_file(&job->context, input->path, NO_LOC));
    SourceFile *source = compile_prepare(job, input);
    return job_has_errors(job) ? NULL : compile_to_module(job, source);
}

static void write_module(Task *task, IrModule *module)
{
    const char *path = task->job.request.output;
    const char *extension = path ? path_extension(path) : "";
    Format format = text_is(extension, ".bc")       ? FORMAT_LLVM_BITCODE
                    : text_is(extension, ".spv")    ? FORMAT_SPIRV
                    : text_is(extension, ".spvasm") ? FORMAT_SPIRV_TEXT
                                                    : FORMAT_LLVM_TEXT;
    compile_write_module(&task->job, module, format, task_output(task));
}

static void run_verify(Task *task)
{
    load_module(&task->job, task_only_input(task, "'clef verify'"));
}

const Subcommand verify_subcommand = {
    .name = "verify",
    .operands = "FILE",
    .summary = "check that LLVM IR is well formed; silent if it is",
    .run = run_verify,
};

typedef struct Compilation {
    Task task;
    const Input *input;
    IrModule *module;
} Compilation;

static void compile_for_linking(Task *task, void *argument)
{
    Compilation *compilation = argument;
    task->skips_expectations = true;
    compilation->module = load_module(&task->job, compilation->input);
}

/* A source needs a job of its own, which must last until the modules have been linked. */
static IrModule *load_for_linking(Task *task, const Input *input, Compilation **compilation)
{
    if (!is_compiled(&task->job, input))
        return load_module(&task->job, input);
    Compilation *own = *compilation = ARENA_NEW(&task->job.context.arena, Compilation);
    own->input = input;
    task_init(&own->task, &task->job);
    task->has_failed |= !task_run(&own->task, compile_for_linking, own);
    if (buffer_size(&own->task.messages) > 0)
        messages_join(task->job.request.messages.format, &task->messages, buffer_text(&own->task.messages));
    return own->module;
}

static void run_link(Task *task)
{
    Job *job = &task->job;
    size_t count = job->request.inputs.count;
    if (count == 0)
        JOB_REPORT(job, no_input);
    IrLinkInput *inputs = ARENA_ARRAY(&job->context.arena, IrLinkInput, count);
    Compilation **compilations = ARENA_ARRAY(&job->context.arena, Compilation *, count);
    for (size_t i = 0; i < count; i++) {
        const Input *input = &job->request.inputs.items[i];
        inputs[i] = (IrLinkInput){.module = load_for_linking(task, input, &compilations[i]), .path = input->path};
    }
    IrModule *linked = task->has_failed || job_has_errors(job) ? NULL : ir_link(&job->context, inputs, count);
    for (size_t i = 0; i < count; i++)
        if (compilations[i])
            job_release(&compilations[i]->task.job);
    if (linked && ir_verify_module(linked) && optimize_module(job, linked))
        write_module(task, linked);
}

const Subcommand link_subcommand = {
    .name = "link",
    .operands = "FILE...",
    .summary = "join IR files and sources into one module",
    .run = run_link,
};

typedef VEC(IrPass) Pipeline;

static Pipeline read_pipeline(Job *job)
{
    Pipeline pipeline = {0};
    for (const char *list = own_flag_value(job, "--passes"); list && *list; list += *list == ',') {
        size_t length = strcspn(list, ",");
        IrPass pass = optimize_find_pass(job, arena_string(&job->context.arena, list, length));
        VEC_PUSH(&job->context.arena, pipeline, pass);
        list += length;
    }
    return pipeline;
}

static void run_opt(Task *task)
{
    Job *job = &task->job;
    if (own_flag_value(job, "--list-passes")) {
        Buffer *out = task_output(task);
        for (IrPass pass = 0; pass < IR_PASS_COUNT; pass++)
            buffer_format(out, "%-17s %s\n", ir_pass_name(pass), ir_pass_summary(pass));
        return;
    }
    Pipeline pipeline = read_pipeline(job);
    IrModule *module = job_has_errors(job) ? NULL : load_module(job, task_only_input(task, "'clef opt'"));
    if (module && (pipeline.count > 0 ? optimize_with_passes(job, module, pipeline.items, pipeline.count)
                                      : optimize_module(job, module)))
        write_module(task, module);
}

const Subcommand opt_subcommand = {
    .name = "opt",
    .operands = "FILE",
    .summary = "read IR, run passes on it, and write it again",
    .details = "It runs the passes that --passes= names, or else those of -O1, -O2, -O3 or -Os.",
    .flags = (const OwnFlag[]){{"--passes", "LIST", "the passes, with commas between them"},
                               {"--list-passes", NULL, "list the passes, and say what each does"},
                               {0}},
    .run = run_opt,
};

static void run_calls(Task *task)
{
    Job *job = &task->job;
    IrModule *module = load_module(job, task_only_input(task, "'clef calls'"));
    IrCallsFormat format = own_flag_value(job, "--json")  ? IR_CALLS_AS_JSON
                           : own_flag_value(job, "--dot") ? IR_CALLS_AS_DOT
                                                          : IR_CALLS_AS_TEXT;
    if (module)
        ir_write_calls(module, format, task_output(task));
}

const Subcommand calls_subcommand = {
    .name = "calls",
    .operands = "FILE",
    .summary = "list each call with its real callee, seen through casts and aliases",
    .flags = (const OwnFlag[]){{"--json", NULL, "write JSON"}, {"--dot", NULL, "write a graph for Graphviz"}, {0}},
    .run = run_calls,
};
