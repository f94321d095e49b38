/* codegen/abi/arm.c: the Procedure Call Standard for the Arm Architecture (AAPCS32, "The Base Procedure Call Standard"
 * and "The Standard Variants"). llc hands out the registers, by the triple's float ABI; a composite is passed to it as
 * an array of the units that those registers take. The standard's own steps are followed here too, to find the few
 * arguments that llc would misplace, and to lead it to the right place. */
#include "codegen/abi/abi.h"

enum {
    CORE_REGISTERS = 4,    /* r0 to r3 */
    SINGLE_REGISTERS = 16, /* s0 to s15, of which two make a d register and four a q register */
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
 * (AAPCS32, "Homogeneous Aggregates"). An empty struct holds nothing, and nor does an array of them. As with GCC, an
 * array with no elements spoils the aggregate, and so does a bit-field of no width, but only in a union. */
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
            if (member->is_bit_field ? member->bit_width == 0 && type->kind != TYPE_UNION : is_empty_base(member))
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

/* llc starts an array of i64 at an even word by itself. An empty struct is no such array, and nor is a packed one whose
 * size is an odd number of words, so they need padding. */
static bool needs_own_padding(const Type *type)
{
    bool is_odd = div_round_up(type->size, 4) % 2 == 1 && type->size <= LARGEST_COERCED_SIZE;
    return argument_align(type) == 8 && (type->size == 0 || is_odd);
}

static IrType *core_register_form(Codegen *gen, const Type *type)
{
    uint32_t unit = needs_own_padding(type) ? 4 : argument_align(type);
    return ir_array_type(gen->module, ir_integer_type(gen->module, unit * 8), div_round_up(type->size, unit));
}

/* Gives whether the value is a candidate for VFP registers. */
static bool classify_slot(Codegen *gen, AbiSlot *slot, bool uses_vfp, bool is_result)
{
    const Type *type = slot->type;
    IrType *homogeneous = uses_vfp && is_composite(type) ? homogeneous_form(gen, type) : NULL;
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
    else if (type->size > LARGEST_COERCED_SIZE)
        pass_by_pointer(gen, slot, PASS_BYVAL, argument_align(type));
    else
        pass_coerced(slot, core_register_form(gen, type));
    return homogeneous ? slot->passing == PASS_COERCED : uses_vfp && type_is_real(type);
}

/* What the arguments so far have taken (AAPCS32, "Parameter Passing", stage C). */
typedef struct Allocation {
    uint32_t next_core;
    uint64_t stack_size;
    uint32_t taken_singles;            /* a bit for each */
    AbiSlot *starts[SINGLE_REGISTERS]; /* the argument that starts in each, or NULL */
    AbiSlot *first_stacked;            /* of the candidates for VFP registers */
    bool misleads_llc;
} Allocation;

static void take_stack(Allocation *allocation, const Type *type)
{
    allocation->stack_size = align_up(allocation->stack_size, argument_align(type)) + align_up(type->size, 4);
}

/* Rules C.3 to C.8. */
static void take_core_registers(Codegen *gen, Allocation *allocation, AbiSlot *slot)
{
    const Type *type = slot->type;
    uint32_t first = (uint32_t)align_up(allocation->next_core, argument_align(type) / 4);
    uint64_t room = (uint64_t)(CORE_REGISTERS - first) * 4, size = align_up(type->size, 4);
    bool is_stacked =
        allocation->next_core == CORE_REGISTERS || (size > room && (allocation->stack_size > 0 || room == 0));
    if (needs_own_padding(type)) {
        uint32_t gap = is_stacked ? allocation->stack_size % 8 / 4 : 0;
        slot->padding = (is_stacked ? CORE_REGISTERS : first) - allocation->next_core + gap;
        slot->padding_type = gen->module->i32;
    }
    if (is_stacked)
        take_stack(allocation, type);
    else if (size > room)
        allocation->stack_size = size - room;
    allocation->next_core = first + (uint32_t)(MIN(size, room) / 4);
}

static uint32_t singles_in(const Type *type)
{
    return (uint32_t)div_round_up(type->size, 4);
}

/* The first run of `count` free registers that starts at a multiple of `step`; SINGLE_REGISTERS if there is none. */
static uint32_t first_free_run(const Allocation *allocation, uint32_t count, uint32_t step)
{
    for (uint32_t first = 0; first + count <= SINGLE_REGISTERS; first += step)
        if (!(allocation->taken_singles >> first & ((1u << count) - 1)))
            return first;
    return SINGLE_REGISTERS;
}

/* Rules C.1.vfp and C.2.vfp. llc departs from them in two ways. Without NEON it takes a 16-byte vector for two doubles,
 * which need not start a q register. And on the stack it aligns an aggregate by its unit, whatever the members ask. */
static void take_vfp_registers(Codegen *gen, Allocation *allocation, AbiSlot *slot)
{
    IrModule *module = gen->module;
    const Type *type = slot->type;
    slot->padding_type = module->float_type;
    uint32_t count = singles_in(type);
    uint32_t step = slot->passing == PASS_COERCED ? count / (uint32_t)slot->ir_type->count : count;
    uint32_t first = allocation->first_stacked ? SINGLE_REGISTERS : first_free_run(allocation, count, step);
    if (first < SINGLE_REGISTERS) {
        allocation->misleads_llc |= step == 4 && first != first_free_run(allocation, count, 2);
        allocation->taken_singles |= ((1u << count) - 1) << first;
        allocation->starts[first] = slot;
        return;
    }
    if (!allocation->first_stacked)
        allocation->first_stacked = slot;
    take_stack(allocation, type);
    bool wants_doubles = argument_align(type) == 8;
    if (wants_doubles != (step > 1)) {
        allocation->misleads_llc = true;
        pass_coerced(slot, wants_doubles ? ir_array_type(module, module->double_type, count / 2)
                                         : ir_array_type(module, module->float_type, count));
    }
}

static bool is_in_vfp_registers(const Allocation *allocation, const AbiSlot *slot)
{
    for (uint32_t single = 0; single < SINGLE_REGISTERS; single++)
        if (allocation->starts[single] == slot)
            return true;
    return false;
}

/* Leaves llc no choice: the arguments in VFP registers come in the order of those, and unused floats fill each gap.
 * So f(float a, V v, double d), with a in s0, d in d1 and the vector in q1, becomes f(a, unused, d, v). */
static void spell_out_registers(Codegen *gen, AbiPlan *plan, const Allocation *allocation)
{
    uint32_t *order = ARENA_ARRAY(gen->arena, uint32_t, plan->count), placed = 0, next_single = 0;
    for (; !is_in_vfp_registers(allocation, &plan->parameters[placed]); placed++)
        order[placed] = placed;
    uint32_t first_moved = placed;
    for (uint32_t single = 0; single < SINGLE_REGISTERS; single++) {
        AbiSlot *slot = allocation->starts[single];
        if (slot) {
            order[placed++] = (uint32_t)(slot - plan->parameters);
            slot->padding = single - next_single;
            next_single = single + singles_in(slot->type);
        }
    }
    for (uint32_t i = first_moved; i < plan->count; i++)
        if (!is_in_vfp_registers(allocation, &plan->parameters[i]))
            order[placed++] = i;
    if (allocation->first_stacked)
        allocation->first_stacked->padding = SINGLE_REGISTERS - next_single;
    plan->order = order;
}

static void classify(Codegen *gen, AbiPlan *plan)
{
    bool uses_vfp = (gen->target->float_abi == FLOAT_ABI_HARD) != plan->has_other_pcs && !plan->is_variadic;
    if (plan->has_other_pcs)
        plan->convention = uses_vfp ? IR_CONVENTION_ARM_AAPCS_VFP : IR_CONVENTION_ARM_AAPCS;
    classify_slot(gen, &plan->result, uses_vfp, true);
    Allocation allocation = {.next_core = plan->result.passing == PASS_INDIRECT};
    for (AbiSlot *slot = plan->parameters; slot < plan->parameters + plan->count; slot++)
        if (classify_slot(gen, slot, uses_vfp, false))
            take_vfp_registers(gen, &allocation, slot);
        else
            take_core_registers(gen, &allocation, slot);
    if (allocation.misleads_llc)
        spell_out_registers(gen, plan, &allocation);
}

/* A va_list holds one pointer. */
static Address next_argument(Codegen *gen, IrValue *list, const Type *type)
{
    Address cursor = address_as(gen, (Address){list, 4, false}, byte_pointer_type(gen, IR_PRIVATE));
    return take_stack_argument(gen, cursor, type->size, argument_align(type));
}

const Abi arm_abi = {.classify = classify, .next_argument = next_argument};
