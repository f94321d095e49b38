/* codegen/abi/x86_64.c: the System V ABI for x86-64 (psABI 3.2.3, "Parameter Passing", and 3.5.7, "Variable Argument
 * Lists"). A value of up to 16 bytes is split into eightbytes, each of which gets a class and then a register.
 * With AVX, so is a larger one that is all one vector. */
#include "codegen/abi/abi.h"
#include "codegen/expr/expr.h"

/* The order matters to stronger_class(). merge() makes an exception for the x87 classes. */
typedef enum __attribute__((packed)) Class {
    CLASS_NONE,
    CLASS_SSE_UP,
    CLASS_FLOATS, /* SSE that holds only floats, which reads better in IR */
    CLASS_SSE,
    CLASS_X87,
    CLASS_X87_UP,
    CLASS_INTEGER,
    CLASS_MEMORY,
} Class;

/* Where two fields share eight bytes, the class that is later in the list above wins (psABI 3.2.3, step 4). */
static Class stronger_class(Class a, Class b)
{
    return a > b ? a : b;
}

typedef struct Classes {
    Class of[8]; /* past the second, only a wide vector has any */
} Classes;

typedef struct Registers {
    unsigned integer, sse;
} Registers;

enum { INTEGER_REGISTERS = 6, SSE_REGISTERS = 8, LARGEST_IN_REGISTERS = 64 };

static bool is_sse(Class class)
{
    return class == CLASS_FLOATS || class == CLASS_SSE;
}

static void merge(Classes *classes, uint64_t offset, Class added)
{
    Class old = classes->of[offset / 8], stronger = stronger_class(old, added);
    bool clashes_with_x87 = (stronger == CLASS_X87 || stronger == CLASS_X87_UP) && old != added && old != CLASS_NONE;
    classes->of[offset / 8] = clashes_with_x87 ? CLASS_MEMORY : stronger;
}

/* The psABI has no class for a vector of one real. GCC keeps it in memory. */
static bool is_vector_of_one_real(const Type *type)
{
    return type->kind == TYPE_VECTOR && type->width == 1 && type_is_real(type->base);
}

/* Only the bytes before `end` count, here and below. */
static void classify_scalar(Classes *classes, const Type *type, uint64_t offset, uint64_t end)
{
    bool is_floating = type_is_real(type) || (type->kind == TYPE_VECTOR && type->size >= 8);
    Class first = type->kind == TYPE_LONG_DOUBLE ? CLASS_X87
                  : type->kind == TYPE_FLOAT     ? CLASS_FLOATS
                  : is_floating                  ? CLASS_SSE
                                                 : CLASS_INTEGER;
    merge(classes, offset, offset % type->size || is_vector_of_one_real(type) ? CLASS_MEMORY : first);
    Class rest = first == CLASS_X87 ? CLASS_X87_UP : first == CLASS_SSE ? CLASS_SSE_UP : first;
    for (uint64_t start = 8; start < type->size && offset + start < end; start += 8)
        merge(classes, offset + start, rest);
}

/* A bit-field of no width counts for nothing in a struct, but GCC takes it for an integer in a union. */
static void classify_bit_field(Classes *classes, const Type *record, const Member *member, uint64_t offset,
                               uint64_t end)
{
    if (member->bit_width == 0 && record->kind != TYPE_UNION)
        return;
    uint64_t last = offset + (member->bit_offset + MAX(member->bit_width, 1u) - 1) / 8;
    for (uint64_t byte = offset; byte <= last && byte < end; byte++)
        merge(classes, byte, CLASS_INTEGER);
}

static void classify_at(Codegen *gen, Classes *classes, Map *seen, const Type *type, uint64_t offset, uint64_t end)
{
    /* What has no size lies in no eightbyte, unless it starts inside one. Then GCC counts it there, so that
     * struct { float f; int none[0]; } is an integer. A flexible array member never counts. */
    if (type->size == 0)
        end = MIN(end, align_up(offset, 8));
    if (offset >= end || (type->kind == TYPE_ARRAY && type->array_kind != ARRAY_FIXED))
        return;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX) {
        classify_at(gen, classes, seen, type->base, offset, end);
        for (uint64_t start = type->base->size; start < type->size && offset + start < end; start += type->base->size)
            classify_at(gen, classes, seen, type->base, offset + start, end);
    } else if (type_is_record(type)) {
        bool is_cut_short = end < offset + type->size;
        if (!is_first_visit(gen, seen, type, offset + (is_cut_short ? LARGEST_IN_REGISTERS : 0)))
            return;
        VEC_FOR_EACH (member, type->tag->members)
            if (member->is_bit_field)
                classify_bit_field(classes, type, member, offset + member->offset, end);
            else
                classify_at(gen, classes, seen, member->type, offset + member->offset, end);
    } else {
        classify_scalar(classes, type, offset, end);
    }
}

static bool is_one_vector(Classes classes, uint64_t size)
{
    for (uint64_t start = 8; start < size; start += 8)
        if (classes.of[start / 8] != CLASS_SSE_UP)
            return false;
    return is_sse(classes.of[0]);
}

static bool is_register_sized(Codegen *gen, const Type *type)
{
    return type->size <= 16 || (is_power_of_two(type->size) && type->size <= x86_vector_register_size(gen));
}

static Classes classes_of(Codegen *gen, const Type *type)
{
    const Classes memory = {{CLASS_MEMORY, CLASS_MEMORY}};
    if (!is_register_sized(gen, type) || stays_in_memory(type))
        return memory;
    Classes classes = {{CLASS_NONE, CLASS_NONE}};
    classify_at(gen, &classes, &(Map){0}, type, 0, align_up(type->size, 8));
    if (type->size > 16)
        return is_one_vector(classes, type->size) ? classes : memory;
    Class low = classes.of[0], high = classes.of[1];
    if (low == CLASS_MEMORY || high == CLASS_MEMORY || (high == CLASS_X87_UP) != (low == CLASS_X87))
        return memory;
    if (high == CLASS_SSE_UP && !is_sse(low))
        classes.of[1] = CLASS_SSE;
    return classes;
}

static Registers registers_for(Classes classes)
{
    return (Registers){.integer = (classes.of[0] == CLASS_INTEGER) + (classes.of[1] == CLASS_INTEGER),
                       .sse = is_sse(classes.of[0]) + is_sse(classes.of[1])};
}

static bool is_argument_in_memory(Classes classes)
{
    return classes.of[0] == CLASS_MEMORY || classes.of[0] == CLASS_X87;
}

static IrType *eightbyte_type(Codegen *gen, Class class, uint64_t size)
{
    IrModule *module = gen->module;
    if (class == CLASS_FLOATS)
        return size <= 4 ? module->float_type : ir_vector_type(module, module->float_type, 2);
    return class == CLASS_SSE ? module->double_type : ir_integer_type(module, (unsigned)MIN(size, 8) * 8);
}

static void pass_in_registers(Codegen *gen, AbiSlot *slot, Classes classes, Passing of_a_pair)
{
    IrModule *module = gen->module;
    Class low = classes.of[0], high = classes.of[1];
    if (low == CLASS_NONE && high == CLASS_NONE) {
        slot->passing = PASS_NOTHING;
    } else if (low == CLASS_X87) {
        pass_coerced(slot, module->x86_fp80_type);
    } else if (high == CLASS_SSE_UP) {
        pass_coerced(slot, ir_vector_type(module, module->double_type, slot->type->size / 8));
    } else if (high == CLASS_NONE) {
        pass_coerced(slot, eightbyte_type(gen, low, slot->type->size));
    } else if (low == CLASS_NONE) {
        pass_coerced(slot, eightbyte_type(gen, high, slot->type->size - 8));
        slot->offset = 8;
    } else {
        IrType *pair[] = {eightbyte_type(gen, low, 8), eightbyte_type(gen, high, slot->type->size - 8)};
        pass_coerced(slot, ir_struct_type(module, pair, 2, false));
        slot->passing = of_a_pair;
    }
}

/* Whether llc puts such a value in the right register or stack slot by itself. It would split an __int128. */
static bool is_native(Codegen *gen, const Type *type)
{
    if (type->kind == TYPE_VECTOR)
        return type->size >= 16 && is_register_sized(gen, type) && !is_vector_of_one_real(type);
    return !type_is_record(type) && type->kind != TYPE_COMPLEX && !(type_is_integer(type) && type->size == 16);
}

static void classify_result(Codegen *gen, AbiSlot *slot)
{
    const Type *type = slot->type;
    if (is_native(gen, type) || (type->kind == TYPE_COMPLEX && type->base->kind == TYPE_LONG_DOUBLE)) {
        pass_direct(gen, slot);
        return;
    }
    Classes classes = classes_of(gen, type);
    if (classes.of[0] == CLASS_MEMORY)
        pass_by_pointer(gen, slot, PASS_INDIRECT, type->align);
    else
        pass_in_registers(gen, slot, classes, PASS_COERCED);
}

static void pass_on_stack(Codegen *gen, AbiSlot *slot)
{
    pass_by_pointer(gen, slot, PASS_BYVAL, MAX(slot->type->align, 8));
}

/* An argument gets all of the registers that it needs, or none. */
static void classify_argument(Codegen *gen, AbiSlot *slot, Registers *left)
{
    const Type *type = slot->type;
    bool is_direct = is_native(gen, type);
    Classes classes = is_direct && type->kind == TYPE_VECTOR ? (Classes){{CLASS_SSE}} : classes_of(gen, type);
    Registers needed = registers_for(classes);
    bool fits = !is_argument_in_memory(classes) && needed.integer <= left->integer && needed.sse <= left->sse;
    if (fits) {
        left->integer -= needed.integer;
        left->sse -= needed.sse;
    }
    if (is_direct)
        pass_direct(gen, slot);
    else if (fits)
        pass_in_registers(gen, slot, classes, PASS_FLATTENED);
    else
        pass_on_stack(gen, slot);
}

/* The register save area has room for 16 bytes of each register, so a variadic function gets a wider vector on the
 * stack. Without a prototype, such an argument is taken to mean that the function is not variadic. */
static void classify(Codegen *gen, AbiPlan *plan)
{
    classify_result(gen, &plan->result);
    Registers left = {INTEGER_REGISTERS - (plan->result.passing == PASS_INDIRECT), SSE_REGISTERS};
    for (uint32_t i = 0; i < plan->count; i++) {
        AbiSlot *slot = &plan->parameters[i];
        bool is_wide = slot->type->size > 16;
        if (is_wide && plan->is_variadic && !plan->lacks_prototype)
            pass_on_stack(gen, slot);
        else
            classify_argument(gen, slot, &left);
        if (is_wide && slot->passing != PASS_BYVAL)
            plan->is_variadic = false;
    }
}

/* The fields of a va_list, in bytes, and the layout of the register save area that it points at. */
enum { GP_OFFSET = 0, FP_OFFSET = 4, OVERFLOW_AREA = 8, SAVE_AREA = 16 };
enum { END_OF_INTEGERS = INTEGER_REGISTERS * 8, END_OF_SSE = END_OF_INTEGERS + SSE_REGISTERS * 16 };

static Address list_field(Codegen *gen, IrValue *list, unsigned offset)
{
    IrType *type = offset < OVERFLOW_AREA ? gen->module->i32 : byte_pointer_type(gen, IR_PRIVATE);
    return address_at_byte(gen, (Address){list, 8, false}, offset, type);
}

static void branch_if_too_few(Codegen *gen, Address field, unsigned last_start, Destination *too_few)
{
    IrValue *limit = ir_i32(gen->module, (int32_t)last_start);
    Destination enough = {.name = "va_arg.fits"};
    branch_on_value(gen, ir_compare(&gen->builder, IR_ICMP_UGT, load_whole(gen, field), limit), true, too_few, &enough);
}

static Address take_saved_register(Codegen *gen, IrValue *list, Class class)
{
    IrBuilder *builder = &gen->builder;
    Address field = list_field(gen, list, is_sse(class) ? FP_OFFSET : GP_OFFSET);
    IrValue *offset = load_whole(gen, field);
    IrValue *next = ir_binary(builder, IR_ADD, 0, offset, ir_i32(gen->module, is_sse(class) ? 16 : 8));
    store_whole(gen, next, field);
    IrValue *area = load_whole(gen, list_field(gen, list, SAVE_AREA));
    return (Address){ir_gep(builder, IR_INBOUNDS, area, &offset, 1), 8, false};
}

/* Two registers need not have been saved side by side. */
static IrValue *take_saved_registers(Codegen *gen, IrValue *list, const Type *type, Classes classes)
{
    bool is_in_one_register = classes.of[1] == CLASS_NONE || classes.of[1] == CLASS_SSE_UP;
    if (is_in_one_register)
        return take_saved_register(gen, list, classes.of[0]).pointer;
    Address joined = {ir_alloca(&gen->builder, ir_array_type(gen->module, gen->module->i8, 16), 8), 8, false};
    if (classes.of[0] != CLASS_NONE)
        emit_copy(gen, joined, take_saved_register(gen, list, classes.of[0]), 8);
    Address high = take_saved_register(gen, list, classes.of[1]);
    emit_copy(gen, address_of_part(gen, joined, 8), high, type->size - 8);
    return address_of_part(gen, joined, 0).pointer;
}

static Address take_overflow(Codegen *gen, IrValue *list, const Type *type)
{
    return take_stack_argument(gen, list_field(gen, list, OVERFLOW_AREA), type->size, type->plain->align);
}

static Address next_argument(Codegen *gen, IrValue *list, const Type *type)
{
    Classes classes = classes_of(gen, type);
    Registers needed = registers_for(classes);
    if (type->size > 16 || is_argument_in_memory(classes))
        return take_overflow(gen, list, type);
    if (!needed.integer && !needed.sse) /* an empty class is not passed */
        return emit_temporary(gen, type);

    Destination on_stack = {.name = "va_arg.stack"}, end = {.name = "va_arg.end"};
    if (needed.integer)
        branch_if_too_few(gen, list_field(gen, list, GP_OFFSET), END_OF_INTEGERS - needed.integer * 8, &on_stack);
    if (needed.sse)
        branch_if_too_few(gen, list_field(gen, list, FP_OFFSET), END_OF_SSE - needed.sse * 16, &on_stack);
    IrIncoming ways[2] = {{.value = take_saved_registers(gen, list, type, classes)}};
    ways[0].predecessor = gen->builder.block;
    emit_jump(gen, &end);

    emit_destination(gen, &on_stack);
    ways[1].value = take_overflow(gen, list, type).pointer;
    ways[1].predecessor = gen->builder.block;
    emit_destination(gen, &end);
    return (Address){ir_phi(&gen->builder, byte_pointer_type(gen, IR_PRIVATE), ways, 2), 8, false};
}

/* A variadic callee reads the number of SSE registers from %al, and a function with no prototype may be one. */
const Abi x86_64_abi = {.classify = classify, .next_argument = next_argument, .calls_unprototyped_as_variadic = true};
