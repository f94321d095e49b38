/* driver/toolchain/backend.h: from LLVM IR to machine code, through LLVM's opt and llc as separate programs. */
#ifndef CLEF_DRIVER_TOOLCHAIN_BACKEND_H
#define CLEF_DRIVER_TOOLCHAIN_BACKEND_H

#include "driver/job.h"
#include "ir/module.h"

typedef enum MachineFormat { MACHINE_ASSEMBLY, MACHINE_OBJECT, MACHINE_SHARED_OBJECT } MachineFormat;

/* The job's target must be a CPU. */
void backend_compile_module(Job *job, IrModule *module, MachineFormat format, Buffer *out);
void backend_compile_text(Job *job, const SourceFile *ir, MachineFormat format, Buffer *out);

#endif
