/* codegen/builtin/lowering.c: says in the IR's terms what a row of builtins.def says of SPIR-V. */
#include "codegen/builtin/lowering.h"

static bool holds_signed_integers(const Type *type)
{
    if (type->kind == TYPE_VECTOR)
        type = type->base;
    return type_is_integer(type) && type->is_signed;
}

/* The IR's integers have no sign, and the name of a conversion or of an image's instruction does not tell it. */
static uint32_t sign_flags(const BuiltinCall *builtin)
{
    const BuiltinRow *row = builtin->row;
    if (row->llvm == TO_RUNTIME || (row->spirv != TO_SPIRV_OP && row->spirv != TO_SPIRV_RULE))
        return 0;
    const Type *signature = builtin->signature;
    uint32_t count = signature->parameter_count;
    return (count > 0 && holds_signed_integers(signature->parameters[count - 1]) ? IR_TAKES_SIGNED : 0) |
           (holds_signed_integers(signature->base) ? IR_GIVES_SIGNED : 0);
}

static uint32_t lowering_flags(const BuiltinCall *builtin)
{
    static const uint32_t roundings[] = {[ROUND_TO_EVEN] = IR_ROUNDS_TO_EVEN,
                                         [ROUND_TO_ZERO] = IR_ROUNDS_TO_ZERO,
                                         [ROUND_UP] = IR_ROUNDS_UP,
                                         [ROUND_DOWN] = IR_ROUNDS_DOWN};
    static const uint32_t groups[] = {
        [GROUP_work_group] = IR_ACROSS_WORK_GROUP, [GROUP_sub_group] = IR_ACROSS_SUB_GROUP};
    static const uint32_t combinations[] = {[COMBINE_reduction] = IR_REDUCES,
                                            [COMBINE_inclusive_scan] = IR_SCANS_INCLUSIVELY,
                                            [COMBINE_exclusive_scan] = IR_SCANS_EXCLUSIVELY,
                                            [COMBINE_clusters] = IR_REDUCES_CLUSTERS};
    const BuiltinRow *row = builtin->row;
    return roundings[builtin->rounding] | groups[row->group] | combinations[row->combination] |
           (builtin->saturates ? IR_SATURATES : 0) | (row->splats_scalars ? IR_SPLATS_SCALARS : 0) |
           (row->is_relaxed ? IR_IS_RELAXED : 0) | sign_flags(builtin);
}

IrLowering builtin_lowering(Arena *arena, const BuiltinCall *builtin)
{
    static const IrLoweringKind kinds[] = {[TO_OPENCL_STD] = IR_LOWER_TO_OPENCL_STD,
                                           [TO_SPIRV_OP] = IR_LOWER_TO_SPIRV_OP,
                                           [TO_SPIRV_VARIABLE] = IR_LOWER_TO_BUILTIN_VARIABLE,
                                           [TO_SPIRV_RULE] = IR_LOWER_TO_SPECIAL};
    const BuiltinRow *row = builtin->row;
    if (row->spirv == TO_IMPORT)
        return (IrLowering){.kind = IR_LOWER_TO_CALL, .name = row->name};
    size_t length;
    const char *name = row_spirv_name(row, builtin->gentype, &length);
    return (IrLowering){kinds[row->spirv], name[length] ? arena_string(arena, name, length) : name,
                        lowering_flags(builtin)};
}
