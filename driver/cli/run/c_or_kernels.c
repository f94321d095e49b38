/* driver/cli/run/c_or_kernels.c: tells whether a `.c` file is a C program or OpenCL C. Macros and headers can hide
 * either, and can depend on the language, so the file is read as each of the two. */
#include "driver/cli/run/c_program.h"
#include "driver/compile.h"
#include "driver/device/c_library.h"
#include "driver/flags/flags.h"
#include "runtime/device.h"

typedef struct Reading {
    bool has_entry; /* it declares a kernel, or main() */
    bool is_valid;
    bool is_cut_short; /* as by a header that is missing */
} Reading;

typedef struct Trial {
    Job job;
    Input input;
    Sema *sema;
} Trial;

static void parse(void *context)
{
    Trial *trial = context;
    Job *job = &trial->job;
    if (trial->input.kind == INPUT_OPENCL) {
        Strings flags = flags_split(job, DEVICE_FLAGS " -cl-std=CL3.0", "the device's flags");
        flags_parse(job, flags.items, flags.count, NULL);
        job->request.target.triple = job->request.target.triple ? job->request.target.triple : HOST_TRIPLE;
    } else {
        c_library_prepare_job(job);
    }
    SourceFile *source = compile_prepare(job, &trial->input);
    trial->sema = compile_start_sema(job);
    compile_parse(job, source, trial->sema);
}

static Reading read_as(const Job *job, const Input *input, InputKind kind)
{
    Trial trial = {.input = *input};
    trial.input.kind = kind;
    job_init_from(&trial.job, job);
    trial.job.context.diagnostics.warnings = (WarningState){.ignore_all = true};
    trial.job.context.diagnostics.error_limit = 0;
    Reading reading = {.is_cut_short = heap_guard(&trial.job.context.heap, parse, &trial) != OUTCOME_FINISHED};
    reading.is_valid = !reading.is_cut_short && !job_has_errors(&trial.job);
    for (uint32_t i = 0; trial.sema && i < trial.sema->bindings.count; i++) {
        const Symbol *symbol = trial.sema->bindings.items[i];
        reading.has_entry |= kind == INPUT_OPENCL ? symbol->is_kernel : symbol->name && name_is(symbol->name, "main");
    }
    job_release(&trial.job);
    return reading;
}

/* A file that is valid in neither language gets the messages of the one whose entry point it has. */
bool is_c_program(Job *job, Input *input)
{
    if (input->kind != INPUT_C || job->request.opencl_version)
        return false;
    const SourceFile *file = context_add_file(&job->context, input->path, NO_LOC);
    input->text = file->text;
    input->size = file->size;
    Reading kernels = read_as(job, input, INPUT_OPENCL);
    if (kernels.has_entry && kernels.is_valid)
        return false;
    if (!kernels.has_entry && kernels.is_cut_short)
        return true;
    Reading program = read_as(job, input, INPUT_C);
    return kernels.has_entry ? program.has_entry && program.is_valid : program.has_entry || program.is_valid;
}
