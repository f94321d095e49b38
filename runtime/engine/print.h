/* runtime/engine/print.h: a kernel's printf (OpenCL C, "printf"). */
#ifndef CLEF_RUNTIME_ENGINE_PRINT_H
#define CLEF_RUNTIME_ENGINE_PRINT_H

#include <stddef.h>

typedef struct PrintedValue {
    const void *bytes;
    size_t size;
} PrintedValue;

/* Writes all of it to standard output in one piece and gives 0, or, if the values do not fit the format, gives -1. */
int print_formatted(const char *format, size_t count, const PrintedValue *values);

#endif
