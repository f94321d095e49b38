/* codegen/abi_arm.c: the Procedure Call Standard for the Arm Architecture (AAPCS32, "The Base Procedure Call Standard"
 * and "The Standard Variants"). llc hands out the registers, by the triple's float ABI; a composite is passed to it as
 * an array of the units that those registers take. */
#include "codegen/abi.h"

enum {
    MOST_HOMOGENEOUS_MEMBERS = 4,
    LARGEST_COERCED_SIZE = 64, /* LLVM's convention, not the AAPCS's: the registers are the same */
};

static bool is_short_vector(const Type *type)
{
    return type->kind == TYPE_VECTOR && (type->size == 8 || type->size == 16);
}

static bool is_composite(const Type *type)
{
    return type_is_record(type) || type->kind == TYPE_COMPLEX || type->kind == TYPE_VECTOR;
}

static bool is_empty_base(const Member *member)
{
    return member->is_base && member->type->tag->data_size == 0;
}

/* Whether all that the type holds is of one floating type, or short vectors of one size: `*unit`, once one is seen
 * (AAPCS32, "Homogeneous Aggregates"). An empty struct holds nothing, and nor does an array of them. An array with no
 * elements is another matter: for GCC it is of unknown size, and spoils the aggregate. */
static bool has_one_unit(Codegen *gen, Map *seen, const Type *type, const Type **unit)
{
    for (; type->kind == TYPE_ARRAY; type = type->base)
        if (type->array_kind != ARRAY_FIXED || type->length == 0)
            return false;
    if (type_is_record(type)) {
        if (!is_first_visit(gen, seen, type, 0))
            return true;
        uint64_t filled = 0;
        VEC_FOR_EACH (member, type->tag->members) {
            if (member->is_bit_field ? member->bit_width == 0 : is_empty_base(member))
                continue;
            if (!has_one_unit(gen, seen, member->type, unit))
                return false;
            filled = type->kind == TYPE_UNION ? MAX(filled, member->type->size) : filled + member->type->size;
        }
        return filled == type->size;
    }
    if (type->kind == TYPE_COMPLEX)
        type = type->base;
    if (!is_short_vector(type) && !(type_is_real(type) && type->size >= 4))
        return false;
    if (!*unit)
        *unit = type;
    return type->size == (*unit)->size && is_short_vector(type) == is_short_vector(*unit);
}

/* A homogeneous aggregate, as an array for VFP registers; NULL for any other type. */
static IrType *homogeneous_form(Codegen *gen, const Type *type)
{
    const Type *unit = NULL;
    if (type->size > MOST_HOMOGENEOUS_MEMBERS * 16 || !has_one_unit(gen, &(Map){0}, type, &unit) || !unit ||
        type->size / unit->size > MOST_HOMOGENEOUS_MEMBERS)
        return NULL;
    IrModule *module = gen->module;
    IrType *element = unit->size == 4   ? module->float_type
                      : unit->size == 8 ? module->double_type
                                        : ir_vector_type(module, module->double_type, 2);
    return ir_array_type(module, element, type->size / unit->size);
}

/* An argument with 8-byte alignment starts at an even register. An attribute on the struct itself does not count; for
 * GCC, a bit-field's declared type does, even in a packed struct. */
static uint32_t argument_align(const Type *type)
{
    uint32_t align = type->plain->align;
    if (type_is_record(type)) {
        align = type->tag->natural_align;
        VEC_FOR_EACH (member, type->tag->members)
            if (member->is_bit_field)
                align = MAX(align, member->type->align);
    }
    return align >= 8 ? 8 : 4;
}

static IrType *core_register_form(Codegen *gen, const Type *type)
{
    uint32_t unit = argument_align(type);
    return ir_array_type(gen->module, ir_integer_type(gen->module, unit * 8), div_round_up(type->size, unit));
}

static void classify_slot(Codegen *gen, AbiSlot *slot, bool uses_vfp, bool is_result)
{
    const Type *type = slot->type;
    IrType *homogeneous = uses_vfp && is_composite(type) ? homogeneous_form(gen, type) : NULL;
    if (homogeneous && !is_result && argument_align(type) != ir_alignment_of(gen->module, homogeneous))
        slot->align = argument_align(type);
    if (!is_composite(type))
        pass_direct(gen, slot);
    else if (stays_in_memory(type))
        pass_by_pointer(gen, slot, PASS_INDIRECT, type->align);
    else if (type->size == 0)
        slot->passing = PASS_NOTHING;
    else if (homogeneous)
        pass_coerced(slot, homogeneous);
    else if (is_result && type->size <= 4)
        pass_coerced(slot, gen->module->i32);
    else if (is_result && !is_short_vector(type))
        pass_by_pointer(gen, slot, PASS_INDIRECT, type->align);
    else if (type->size > LARGEST_COERCED_SIZE || align_up(type->size, 4) % argument_align(type) != 0)
        pass_by_pointer(gen, slot, PASS_BYVAL, argument_align(type));
    else
        pass_coerced(slot, core_register_form(gen, type));
}

static void classify(Codegen *gen, AbiPlan *plan)
{
    bool uses_vfp = gen->target->float_abi == FLOAT_ABI_HARD && !plan->is_variadic;
    classify_slot(gen, &plan->result, uses_vfp, true);
    for (uint32_t i = 0; i < plan->count; i++)
        classify_slot(gen, &plan->parameters[i], uses_vfp, false);
}

/* A va_list holds one pointer. */
static Address next_argument(Codegen *gen, IrValue *list, const Type *type)
{
    Address cursor = address_as(gen, (Address){list, 4, false}, byte_pointer_type(gen, IR_PRIVATE));
    return take_stack_argument(gen, cursor, type->size, argument_align(type));
}

const Abi arm_abi = {.classify = classify, .next_argument = next_argument};
