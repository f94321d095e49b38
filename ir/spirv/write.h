/* ir/spirv/write.h: writes IR as a SPIR-V module for the OpenCL environment. SPIR-V is the binary form that OpenCL
 * drivers take: a list of 32-bit words, in which every type, constant and value has a number, its id. Start at
 * writer.h and write.c; docs/spirv.md says what becomes of what. */
#ifndef CLEF_IR_SPIRV_WRITE_H
#define CLEF_IR_SPIRV_WRITE_H

#include "ir/module.h"

typedef enum SpirvForm { SPIRV_BINARY, SPIRV_ASSEMBLY } SpirvForm;

/* Appends to `out`, unless the module holds something that SPIR-V cannot express, which is then reported.
 * `version` is as in a module's header, where 0x10200 is 1.2; 0 asks for the lowest that serves. */
void spirv_write_module(IrModule *module, uint32_t version, SpirvForm form, Buffer *out);

/* Is told of each instruction just before its line is written. `value` is the global, block or instruction
 * that it was made for, or NULL, as for a type. `function` is the one that it is in, or NULL. */
typedef struct SpirvObserver {
    void *context;
    void (*before_line)(void *context, const IrFunction *function, const IrValue *value);
} SpirvObserver;

/* As spirv_write_module() with SPIRV_ASSEMBLY, but tells the observer of each line. */
void spirv_write_observed(IrModule *module, uint32_t version, const SpirvObserver *observer, Buffer *out);

/* Whether a lowering can name this rule. */
bool spirv_has_rule(const char *name);

#endif
