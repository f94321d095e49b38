/* driver/backend.h: from LLVM IR to machine code, through LLVM's opt and llc as separate programs. */
#ifndef CLEF_DRIVER_BACKEND_H
#define CLEF_DRIVER_BACKEND_H

#include "driver/job.h"

typedef enum MachineFormat { MACHINE_ASSEMBLY, MACHINE_OBJECT, MACHINE_SHARED_OBJECT } MachineFormat;

/* `ir` is text or bitcode for the job's target, which must be a CPU. */
void backend_compile(Job *job, const char *ir, size_t size, MachineFormat format, Buffer *out);

#endif
