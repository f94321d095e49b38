/* runtime/runner/main.c: the program that `clef run` links with the kernels and the engine: runner PLAN OUTCOME.
 * Each buffer ends at a page that cannot be touched, so a kernel that runs past its end is stopped. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>

#include "runtime/engine/device_queue.h"
#include "runtime/engine/pipe.h"
#include "runtime/engine/worker.h"
#include "runtime/runner/plan.h"

extern ProgramInfo clef_program;

typedef struct RunObject {
    PlanObject kind;
    size_t element_size, length;
    void *address;
} RunObject;

typedef struct Runner {
    FILE *plan, *outcome;
    RunObject *objects;
    size_t object_count;
    DeviceQueue queue;
} Runner;

static void write_word(Runner *runner, uint64_t word)
{
    fwrite(&word, sizeof word, 1, runner->outcome);
}

static noreturn void finish(Runner *runner)
{
    exit(ferror(runner->outcome) || fclose(runner->outcome) != 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

__attribute__((format(printf, 2, 3))) static noreturn void give_up(Runner *runner, const char *format, ...)
{
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_word(runner, strlen(text));
    fputs(text, runner->outcome);
    finish(runner);
}

static void *allocated(Runner *runner, void *memory)
{
    if (!memory)
        give_up(runner, "there is not enough memory");
    return memory;
}

static void read_bytes(Runner *runner, void *bytes, size_t size)
{
    if (fread(bytes, 1, size, runner->plan) != size)
        give_up(runner, "the plan is cut short");
}

static size_t read_word(Runner *runner)
{
    uint64_t word;
    read_bytes(runner, &word, sizeof word);
    if (word != (size_t)word)
        give_up(runner, "%llu is too large for the target", (unsigned long long)word);
    return (size_t)word;
}

static void read_object(Runner *runner, RunObject *object)
{
    object->kind = (PlanObject)read_word(runner);
    object->element_size = read_word(runner);
    object->length = read_word(runner);
    size_t alignment = object->element_size & -object->element_size; /* the most that its type can ask for */
    object->address =
        allocated(runner, object->kind == PLAN_PIPE ? pipe_new((uint32_t)object->element_size, (uint32_t)object->length)
                                                    : map_guarded(object->element_size * object->length, alignment));
    read_bytes(runner, object->address, read_word(runner));
}

static void read_argument(Runner *runner, const ArgumentInfo *argument, char *place)
{
    size_t size = read_word(runner);
    if (argument->space == IN_PRIVATE && size > 0) {
        read_bytes(runner, place, size);
        return;
    }
    size_t word = size > 0 ? read_word(runner) : (size_t)&runner->queue;
    if (argument->space == IN_GLOBAL || argument->space == IN_CONSTANT)
        word = (size_t)runner->objects[word].address;
    memcpy(place, &word, sizeof word);
}

static WorkRange read_range(Runner *runner, const KernelInfo *kernel)
{
    WorkRange range = {.dimensions = (unsigned)read_word(runner)};
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        range.offset[i] = read_word(runner);
        range.global_size[i] = read_word(runner);
        range.local_size[i] = read_word(runner);
    }
    const size_t *required = kernel->required_size;
    switch (range_settle(&range, kernel)) {
    case RANGE_IS_VALID: return range;
    case RANGE_GROUP_TOO_LONG:
    case RANGE_GROUP_TOO_LARGE: give_up(runner, "a work-group can have at most %d work-items", LARGEST_GROUP);
    case RANGE_GROUP_IS_EMPTY: give_up(runner, "a work-group of '%s' needs a size in each dimension", kernel->name);
    case RANGE_GROUP_NOT_AS_REQUIRED:
        give_up(runner, "'%s' requires the local size %zu,%zu,%zu", kernel->name, required[0], required[1],
                required[2]);
    case RANGE_GROUPS_NOT_UNIFORM:
        give_up(runner, "the local size of '%s' must divide its global size, as before OpenCL C 2.0", kernel->name);
    default: give_up(runner, "the range of '%s' is too large for size_t", kernel->name);
    }
}

static void run_step(Runner *runner)
{
    const KernelInfo *kernel = clef_program.kernels[read_word(runner)];
    WorkRange range = read_range(runner, kernel);
    char arguments[kernel->arguments_size + 1];
    memset(arguments, 0, sizeof arguments);
    for (size_t i = 0; i < kernel->argument_count; i++)
        read_argument(runner, &kernel->arguments[i], arguments + kernel->arguments[i].offset);
    if (local_memory_needed(kernel, arguments) > LOCAL_MEMORY_SIZE)
        give_up(runner, "'%s' needs more than the %d bytes of local memory", kernel->name, LOCAL_MEMORY_SIZE);

    Launch *launch = allocated(runner, launch_new(kernel, &range, arguments, 0));
    launch->default_queue = &runner->queue;
    launch->gives_detailed_errors = true;
    task_submit(&launch->task);
    int status = task_join(&launch->task);
    if (launch->fault)
        give_up(runner, "%s", (char *)launch->fault);
    if (status != TASK_COMPLETE)
        give_up(runner, "a command that '%s' enqueued waited for an event that failed, or was never set", kernel->name);
    task_release(&launch->task);
}

static void write_object(Runner *runner, const RunObject *object)
{
    if (object->kind == PLAN_BUFFER) {
        write_word(runner, object->length * object->element_size);
        fwrite(object->address, object->element_size, object->length, runner->outcome);
        return;
    }
    char packet[object->element_size];
    write_word(runner, pipe_packet_count(object->address) * sizeof packet);
    while (pipe_read(object->address, packet, (uint32_t)sizeof packet) == 0)
        fwrite(packet, sizeof packet, 1, runner->outcome);
}

int main(int count, char **words)
{
    Runner runner = {.queue.size = LARGEST_QUEUE_SIZE};
    if (count != 3 || !(runner.plan = fopen(words[1], "rb")) || !(runner.outcome = fopen(words[2], "wb")))
        return EXIT_FAILURE;
    program_connect(&clef_program);
    runner.object_count = read_word(&runner);
    runner.objects = allocated(&runner, calloc(runner.object_count + 1, sizeof *runner.objects));
    for (size_t i = 0; i < runner.object_count; i++)
        read_object(&runner, &runner.objects[i]);
    for (size_t steps = read_word(&runner); steps > 0; steps--)
        run_step(&runner);
    write_word(&runner, 0);
    for (size_t i = 0; i < runner.object_count; i++)
        write_object(&runner, &runner.objects[i]);
    finish(&runner);
}
