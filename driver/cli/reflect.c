/* driver/cli/reflect.c: `clef reflect FILE`. */
#include "driver/workbench/reflect.h"
#include "driver/cli/subcommands.h"
#include "driver/compile.h"

static void run_reflect(Task *task)
{
    Job *job = &task->job;
    SourceFile *source = compile_prepare(job, task_only_input(task, "'clef reflect'"));
    if (!job_has_errors(job))
        reflect(job, source, task_output(task));
}

const Subcommand reflect_subcommand = {
    .name = "reflect",
    .operands = "FILE",
    .summary = "kernels, arguments and struct layouts, as JSON",
    .details = "Sizes and offsets are those of the target, which is spir64 unless --target names another.",
    .run = run_reflect,
};
