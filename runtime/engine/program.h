/* runtime/engine/program.h: what a compiled program says of itself; ir/passes/work_group/description.c writes it.
 *
 * The engine runs kernels for the OpenCL driver and for `clef run`. For the latter, clef compiles it for the target, so
 * it uses nothing but C17 and POSIX. */
#ifndef CLEF_RUNTIME_ENGINE_PROGRAM_H
#define CLEF_RUNTIME_ENGINE_PROGRAM_H

#include <stddef.h>

#include "runtime/library/group.h"

enum { DIMENSIONS = 3 };

typedef enum ArgumentSpace { IN_PRIVATE, IN_GLOBAL, IN_CONSTANT, IN_LOCAL } ArgumentSpace;

typedef struct ArgumentInfo {
    const char *name, *type_name, *base_type_name, *access, *qualifiers;
    size_t space;        /* an ArgumentSpace: where it points */
    size_t offset, size; /* among the arguments, which are not aligned */
} ArgumentInfo;

typedef size_t GroupValues[GROUP_VALUE_COUNT][DIMENSIONS + 1];

typedef struct KernelInfo {
    const char *name, *attributes;
    int (*run)(const void *arguments, GroupValues values, void *local_memory, void *item_memory);
    const ArgumentInfo *arguments;
    size_t argument_count, arguments_size;
    size_t local_size; /* of its `local` variables */
    size_t item_size;  /* of what each work-item keeps across barriers */
    size_t item_alignment;
    size_t needs_uniform_groups;
    size_t required_size[DIMENSIONS]; /* 0 if there is none */
} KernelInfo;

typedef void (*Service)(void);

/* The symbol clef_program. */
typedef struct ProgramInfo {
    const Service *services;
    const KernelInfo *const *kernels;
    size_t kernel_count;
    size_t variables_size;
} ProgramInfo;

/* Lets its kernels call the engine. */
void program_connect(ProgramInfo *program);

#endif
