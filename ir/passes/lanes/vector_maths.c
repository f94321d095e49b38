/* ir/passes/lanes/vector_maths.c: calls glibc's libmvec in place of libm. Its functions take a register's worth of
 * numbers, and are named as the x86-64 Vector Function ABI says: expf for 8 floats with AVX2 is _ZGVdN8v_expf. */
#include "ir/passes/lanes/plan.h"
#include "support/text.h"

enum { SSE_SIZE = 16, AVX2_SIZE = 32, MOST_ARGUMENTS = 2 };

/* glibc promises 4 ulp, and OpenCL C's "Relative Error as ULPs" allows these that or more. */
#define LOOSE "acos|acosh|asin|asinh|atan|atan2|atanh|cos|cosh|erf|erfc|hypot|pow|sin|sinh|tan|tanh"
/* The others are allowed 2 or 3, so they were measured. logf, log1pf and cbrtf come too near that or pass it, and are
 * computed with doubles. exp and expm1 for doubles are not exact enough either, and stay libm's. */
static const char for_floats[] = LOOSE "|exp|exp2|exp10|expm1|log2|log10";
static const char for_doubles[] = LOOSE "|exp2|exp10|log|log2|log10";
static const char for_widened_floats[] = "cbrt|log|log1p";

typedef struct Version {
    char name[8]; /* that of the function for doubles */
    bool exists, is_for_floats;
} Version;

static Version version_of(const IrFunction *function)
{
    const IrType *type = function->global.value_type;
    const Name *symbol = function->global.name;
    bool is_float = type->element->kind == IR_TYPE_FLOAT;
    Version version = {"", false, false};
    if (function->first_block || !symbol || symbol->length == 0 || symbol->length >= sizeof version.name ||
        (is_float ? symbol->text[symbol->length - 1] != 'f' : type->element->kind != IR_TYPE_DOUBLE))
        return version;
    memcpy(version.name, symbol->text, symbol->length - is_float);
    bool takes_two = find_choice("atan2|hypot|pow", version.name) >= 0;
    version.is_for_floats = is_float && find_choice(for_floats, version.name) >= 0;
    version.exists =
        (version.is_for_floats || find_choice(is_float ? for_widened_floats : for_doubles, version.name) >= 0) &&
        type->count == 1U + takes_two && type->members[0] == type->element && type->members[takes_two] == type->element;
    return version;
}

bool has_vector_version(const IrFunction *function)
{
    return version_of(function).exists;
}

static IrFunction *declare_version(IrModule *module, const IrFunction *scalar, IrType *vector)
{
    size_t count = scalar->global.value_type->count;
    const char *symbol = arena_format(
        module->arena, "_ZGV%cN%u%s_%s%s", ir_size_of(module, vector) == SSE_SIZE ? 'b' : 'd', (unsigned)vector->count,
        count == 1 ? "v" : "vv", version_of(scalar).name, vector->element == module->float_type ? "f" : "");
    IrFunction *version = (IrFunction *)ir_find_global(module, ir_name(module, symbol));
    if (version)
        return version;
    version = ir_function_new(module, ir_name(module, symbol),
                              ir_function_type(module, vector, (IrType *[]){vector, vector}, count, false));
    IrAttributes *attributes = ir_attributes_new(module, 0);
    attributes->function = ir_function_attributes(scalar->attributes);
    version->attributes = attributes;
    return version;
}

IrValue *call_vector_version(IrBuilder *builder, const IrLaneOptions *options, const IrFunction *function,
                             IrValue *const *arguments)
{
    IrModule *module = builder->module;
    IrType *element = version_of(function).is_for_floats ? module->float_type : module->double_type;
    unsigned length = (unsigned)arguments[0]->type->count, element_size = element->bits / 8;
    bool takes_avx2 = options->register_size >= AVX2_SIZE && length * element_size > SSE_SIZE;
    unsigned step = (takes_avx2 ? AVX2_SIZE : SSE_SIZE) / element_size, count = 0;
    IrFunction *version = declare_version(module, function, ir_vector_type(module, element, step));
    uint32_t argument_count = (uint32_t)function->global.value_type->count;
    IrValue *results[MOST_LANES];
    for (unsigned first = 0; first < length; first += step) {
        IrValue *slices[MOST_ARGUMENTS];
        for (uint32_t i = 0; i < argument_count; i++)
            slices[i] = ir_cast(builder, IR_FPEXT, slice_vector(builder, arguments[i], first, step),
                                version->global.value_type->element);
        results[count++] = ir_build_call(builder, version, slices, argument_count);
    }
    IrValue *all = slice_vector(builder, concatenate_vectors(builder, results, count), 0, length);
    return ir_cast(builder, IR_FPTRUNC, all, arguments[0]->type);
}

/* Whether the instruction ends a chain that inserts a call of one function into each element, in order. */
static bool find_calls(IrValue *vector, const IrInstruction **calls)
{
    for (uint64_t i = vector->type->count; i-- > 0;) {
        const IrInstruction *insertion = ir_match(vector, IR_INSERTELEMENT);
        if (!insertion || insertion->operands[2]->kind != IR_INTEGER || ir_unsigned_value(insertion->operands[2]) != i)
            return false;
        calls[i] = ir_match(insertion->operands[1], IR_CALL);
        const IrFunction *callee = calls[i] ? ir_direct_callee(calls[i]) : NULL;
        if (!callee || callee != ir_direct_callee(calls[vector->type->count - 1]) || !has_vector_version(callee))
            return false;
        vector = insertion->operands[0];
    }
    return true;
}

void join_maths_calls(IrEditor *editor, const IrLaneOptions *options)
{
    IR_EDIT_EACH_INSTRUCTION (editor, instruction) {
        IrType *type = instruction->value.type;
        const IrInstruction *calls[MOST_PARTS];
        if (instruction->value.opcode != IR_INSERTELEMENT || type->count < 2 || type->count > MOST_PARTS ||
            (type->count > 4 && !is_power_of_two(type->count)) || !find_calls(&instruction->value, calls))
            continue;
        IrBuilder *builder = ir_build(editor);
        IrValue *arguments[MOST_ARGUMENTS] = {ir_poison(editor->module, type), ir_poison(editor->module, type)};
        for (uint32_t i = 0; i < ir_call_of(calls[0])->argument_count; i++)
            for (uint32_t j = 0; j < type->count; j++)
                arguments[i] = ir_insert_element(builder, arguments[i], calls[j]->operands[1 + i],
                                                 ir_i32(editor->module, (int32_t)j));
        ir_replace(editor, instruction, call_vector_version(builder, options, ir_direct_callee(calls[0]), arguments));
    }
}
