/* runtime/opencl/debug.h: the files that a debugger and a profiler need of a program that exists only in memory. */
#ifndef CLEF_RUNTIME_OPENCL_DEBUG_H
#define CLEF_RUNTIME_OPENCL_DEBUG_H

#include "runtime/opencl/program.h"

/* The options, after one that says where a debugger will find these files. NULL if memory runs out. */
char *options_with_source_folder(const char *options, const clef_request *request);
/* If the IR has debug information, it gets the text of the request's files. False if memory runs out. */
bool attach_sources(char **ir, const clef_request *request);
/* The same for the result of a link, which gets those of an input. */
bool inherit_sources(char **ir, const char *input);
/* Whether some of it was compiled with -g and without optimisation. */
bool is_for_stepping(const char *ir);

/* Like load_machine_code(), but from a file if a tool may want to read one, and with the program's source in place. */
const char *load_for_tools(Build *build, const void *code, size_t size);

#endif
