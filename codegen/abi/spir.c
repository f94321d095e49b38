/* codegen/abi/spir.c: SPIR's calling convention (SPIR 1.2, "Calling Conventions"). It knows no registers: a struct goes
 * by a pointer, and all else as it is. */
#include "codegen/abi/abi.h"

static void classify_slot(Codegen *gen, AbiSlot *slot, Passing of_a_record)
{
    if (type_is_record(slot->type))
        pass_by_pointer(gen, slot, of_a_record, slot->type->align);
    else
        pass_direct(gen, slot);
}

static void classify(Codegen *gen, AbiPlan *plan)
{
    classify_slot(gen, &plan->result, PASS_INDIRECT);
    for (uint32_t i = 0; i < plan->count; i++)
        classify_slot(gen, &plan->parameters[i], PASS_BYVAL);
}

static Address next_argument(Codegen *gen, IrValue *list, const Type *type)
{
    return emit_spill(gen, ir_va_arg(&gen->builder, list, value_type(gen, type)), type);
}

const Abi spir_abi = {
    .classify = classify,
    .next_argument = next_argument,
    .convention = IR_CONVENTION_SPIR_FUNC,
    .kernel_convention = IR_CONVENTION_SPIR_KERNEL,
};
