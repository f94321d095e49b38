/* driver/cli/run/interpret.c: has the interpreter carry out a plan, as --check, --steps, --trace and --profile ask. */
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "driver/cli/run/run.h"
#include "driver/cli/subcommands.h"
#include "driver/device/kernels.h"
#include "runtime/engine/threads.h"
#include "runtime/interpreted/interpreted.h"
#include "runtime/runner/runner.h"
#include "support/text.h"

enum { SECONDS_BEFORE_PROGRESS = 2 };

static struct {
    struct timespec start;
    time_t shown;
} progress;

static void show_progress(void *host, uint64_t steps)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    time_t seconds = now.tv_sec - progress.start.tv_sec - (now.tv_nsec < progress.start.tv_nsec);
    if (seconds >= SECONDS_BEFORE_PROGRESS && seconds != progress.shown)
        fprintf(stderr, "\r\033[Kclef: %lld s, %llu million steps; --native is quicker, but checks less",
                (long long)(progress.shown = seconds), (unsigned long long)steps / 1000000);
    (void)host;
}

static void report_bad_value(Job *job, const char *flag, const char *wanted)
{
    JOB_REPORT(job, bad_flag_value, .text = flag, .other_text = wanted,
               .name = name_of(&job->context.names, own_flag_value(job, flag)));
}

VmOptions interpreter_options(Job *job)
{
    const char *checks = own_flag_value(job, "--check"), *steps = own_flag_value(job, "--steps"),
               *traced = own_flag_value(job, "--trace");
    VmOptions options = {VM_ALL_CHECKS, .profiles = own_flag_value(job, "--profile"), .traces = traced,
                         .log = &job->trace};
    if (checks && !vm_read_checks(checks, &options.checks))
        report_bad_value(job, "--check", "a list of bounds, races, uninitialized and barriers, or all, or none");
    if (steps && (!read_count(&steps, &options.most_steps) || *steps || options.most_steps == 0))
        report_bad_value(job, "--steps", "a number above 0");
    for (size_t i = 0; traced; i++) {
        if (i == COUNT_OF(options.traced_item) || !read_count(&traced, &options.traced_item[i]) ||
            (*traced && *traced != ',')) {
            report_bad_value(job, "--trace", "a work-item's global id, such as 3 or 3,1");
            break;
        }
        traced = *traced ? traced + 1 : NULL;
    }
    if (isatty(STDERR_FILENO) && !options.traces) {
        clock_gettime(CLOCK_MONOTONIC, &progress.start);
        options.tick = show_progress;
    }
    return options;
}

void finish_interpreting(Job *job, Vm *vm)
{
    if (progress.shown)
        fputs("\r\033[K", stderr);
    if (own_flag_value(job, "--profile"))
        vm_write_profile(vm, &job->trace);
    buffer_flush(&job->trace);
}

Buffer interpret_plan(Job *job, InterpretedProgram *program, const Buffer *plan)
{
    Buffer outcome = {.heap = &job->context.heap};
    char *bytes = NULL;
    size_t size = 0;
    FILE *in = fmemopen(plan->start, buffer_size(plan), "rb"), *out = in ? open_memstream(&bytes, &size) : NULL;
    tasks_run_when_joined();
    if (out)
        runner_carry_out(interpreted_program_info(program), in, out);
    bool is_whole = out && fclose(out) == 0;
    if (in)
        fclose(in);
    if (is_whole)
        buffer_bytes(&outcome, bytes, size);
    free(bytes);
    finish_interpreting(job, interpreted_program_vm(program));
    return outcome;
}
