/* driver/cli/run/run.h: what the parts of `clef run` share. */
#ifndef CLEF_DRIVER_CLI_RUN_RUN_H
#define CLEF_DRIVER_CLI_RUN_RUN_H

#include "driver/cli/task.h"
#include "driver/device_library/link.h"
#include "ir/work_group.h"
#include "runtime/runner/plan.h"

/* The numbers in an element of a buffer, a packet or an argument, with vectors, arrays and structs laid flat. */
typedef struct Number {
    IrType *type;
    uint64_t offset;
} Number;

typedef struct Shape {
    IrModule *module;
    VEC(Number) numbers;
    uint64_t size;
    bool is_unsigned;
} Shape;

/* values.c */
Shape shape_of(IrModule *module, IrType *type, const char *type_name);
/* The IR's type for a name in a kernel's metadata; NULL if there is none. */
IrType *type_named(IrModule *module, const char *type_name);
/* Appends whole elements, from numbers between commas or white space. These give NULL, or what is wrong. */
const char *read_numbers(const Shape *shape, const char *text, Buffer *out);
/* The same, from START:END or START:END:STEP. */
const char *read_number_range(const Shape *shape, const char *text, Buffer *out);
void print_elements(const Shape *shape, const char *bytes, uint64_t size, Buffer *out);
/* False unless it is a whole number that fits; `*text` is moved past it. */
bool read_count(const char **text, uint64_t *count);

/* The most bytes that a buffer or a pipe may have. */
enum { LARGEST_OBJECT = 1 << 30 };

/* NAME=VALUE on the command line. It becomes an object when a kernel first takes it as a buffer or a pipe. */
typedef struct RunValue {
    const char *name, *text;
    bool is_used, is_object, may_change;
    PlanObject kind;
    Shape shape;
    uint64_t index, length;
} RunValue;

typedef struct Run {
    Job *job;
    IrModule *module;
    VEC(RunValue) values;
    VEC(RunValue *) objects;
    Buffer planned_objects;
} Run;

void plan_word(Buffer *plan, uint64_t word);
void plan_bytes(Buffer *plan, const void *bytes, size_t size);

/* arguments.c. Appends a kernel's arguments to a plan, and gives the length of the first buffer or pipe, or else 1. */
uint64_t plan_arguments(Run *run, const IrKernel *kernel, Buffer *plan);
const char *kernel_signature(Job *job, const IrKernel *kernel);

/* runner.c. Builds the runner around the module, has it carry out the plan, and gives the outcome. */
Buffer carry_out(Task *task, IrModule *module, const Buffer *plan);
/* Gives 0 or an errno. */
int read_whole_file(const char *path, size_t most, Buffer *out);

/* The sources of the runner and the engine, and then a zeroed file; make/runtime.mk embeds them. */
extern const LibraryFile runner_files[];

#endif
