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

/* Gives the text that an interpreted kernel's pointer stands for, or NULL. */
typedef struct StringFinder {
    const char *(*find)(void *context, const void *pointer);
    void *context;
} StringFinder;

int print_with_strings(const char *format, size_t count, const PrintedValue *values, StringFinder strings);

#endif
