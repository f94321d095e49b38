/* codegen/builtin/lowering.h: from a builtin's row to the SPIR-V lowering that its declaration carries. */
#ifndef CLEF_CODEGEN_BUILTIN_LOWERING_H
#define CLEF_CODEGEN_BUILTIN_LOWERING_H

#include "ir/lowering.h"
#include "sema/builtin/row.h"

/* The function that makes a sampler from its bits. It has no row, since a conversion calls it. */
#define SAMPLER_FUNCTION "__translate_sampler_initializer"
#define SAMPLER_LOWERING ((IrLowering){.kind = IR_LOWER_TO_SPECIAL, .name = "sampler"})

/* For a row that works on any type, `builtin` needs only that row. */
IrLowering builtin_lowering(Arena *arena, const BuiltinCall *builtin);

#endif
