/* ir/passes/constructors/library.c: the functions that the interpreter knows without a body: intrinsics, and the pure
 * functions of <math.h> (LLVM, "Intrinsic Functions"; C17 7.12). */
#include <errno.h>
#include <math.h>

#include "ir/passes/constructors/machine.h"

#include "support/text.h"

/* X(name in C, how many arguments, the suffix of the function that serves for double). Some go through long double,
 * because the tables behind their double forms would add a quarter of a megabyte to clef. */
/* clang-format off */
#define PURE_MATHS(X) \
    X(fabs, 1, ) X(sqrt, 1, ) X(cbrt, 1, ) X(floor, 1, ) X(ceil, 1, ) X(trunc, 1, ) X(round, 1, ) X(rint, 1, ) \
    X(nearbyint, 1, ) X(sin, 1, ) X(cos, 1, ) X(sinh, 1, ) X(cosh, 1, ) X(tanh, 1, ) X(exp, 1, ) X(exp2, 1, ) \
    X(log, 1, ) X(log2, 1, ) X(log10, 1, ) X(fmod, 2, ) X(remainder, 2, ) X(pow, 2, ) X(hypot, 2, ) X(fmin, 2, ) \
    X(fmax, 2, ) X(copysign, 2, ) X(fma, 3, ) X(tan, 1, l) X(asin, 1, l) X(acos, 1, l) X(atan, 1, l) X(atan2, 2, l)
/* clang-format on */
#define ARGUMENTS_1(x) x[0]
#define ARGUMENTS_2(x) x[0], x[1]
#define ARGUMENTS_3(x) x[0], x[1], x[2]

/* `name` has no suffix for its type. NULL if it is not known, or if it sets errno, which the program could see. */
static IrValue *pure_maths(IrModule *module, const char *name, IrType *type, IrValue *const *arguments, size_t count)
{
    double wide[3];
    float narrow[3];
    if (count > COUNT_OF(wide) || (type != module->float_type && type != module->double_type))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (arguments[i]->type != type)
            return NULL;
        narrow[i] = (float)(wide[i] = (double)ir_float_value(arguments[i]));
    }
    errno = 0;
    double result = NAN;
#define TRY(function, arity, suffix)                                                                                   \
    if (count == (arity) && text_is(name, #function))                                                                  \
        result = type == module->float_type ? function##f(ARGUMENTS_##arity(narrow))                                   \
                                            : (double)function##suffix(ARGUMENTS_##arity(wide));
    PURE_MATHS(TRY)
    return errno == 0 && !isnan(result) ? ir_float(module, type, result) : NULL;
}

static IrValue *call_outside(IrMachine *machine, const IrFunction *function, IrValue *const *arguments)
{
    const IrType *type = function->global.value_type;
    const char *name = ir_symbol_name(&function->global);
    size_t length = strlen(name);
    bool is_single = type->element == machine->module->float_type;
    IrValue *result = NULL;
    if (!type->is_variadic && function->global.linkage == IR_LINKAGE_EXTERNAL && length > 1 &&
        (!is_single || name[length - 1] == 'f'))
        result = pure_maths(machine->module, arena_string(&machine->frames, name, length - is_single), type->element,
                            arguments, type->count);
    if (!result)
        ir_give_up(machine, "it calls '%s', which is outside the module", name);
    return result;
}

static IrValue *apply(IrMachine *machine, IrOpcode opcode, IrValue *left, IrValue *right)
{
    return ir_machine_known(machine, ir_fold_binary(machine->module, opcode, left, right), ir_opcode_spelling(opcode));
}

static IrValue *first_if(IrMachine *machine, IrPredicate predicate, IrValue *first, IrValue *second)
{
    return ir_is_zero(ir_fold_compare(machine->module, predicate, first, second)) ? second : first;
}

static uint64_t reverse_groups(uint64_t bits, unsigned width, unsigned group)
{
    uint64_t reversed = 0;
    for (unsigned done = 0; done < width; done += group, bits >>= group)
        reversed = reversed << group | (bits & ((1U << group) - 1));
    return reversed;
}

/* The exact result of adding, subtracting or multiplying, in 128 bits. */
static IrValue *widened(IrMachine *machine, IrOpcode opcode, IrOpcode extension, IrValue *const *arguments)
{
    IrType *wide = ir_integer_type(machine->module, 128);
    return apply(machine, opcode, ir_fold_cast(machine->module, extension, arguments[0], wide),
                 ir_fold_cast(machine->module, extension, arguments[1], wide));
}

static IrValue *checked(IrMachine *machine, IrOpcode opcode, IrOpcode extension, IrValue *const *arguments)
{
    IrModule *module = machine->module;
    IrValue *exact = widened(machine, opcode, extension, arguments);
    IrValue *cut = ir_fold_cast(module, IR_TRUNC, exact, arguments[0]->type);
    IrValue *fields[] = {cut, ir_bool(module, ir_fold_cast(module, extension, cut, exact->type) != exact)};
    return ir_struct(module, fields, COUNT_OF(fields), false);
}

static IrValue *saturated(IrMachine *machine, IrOpcode opcode, IrOpcode extension, IrValue *const *arguments)
{
    IrType *type = arguments[0]->type;
    Int128 limit = (Int128)1 << (type->bits - (extension == IR_SEXT));
    Int128 exact = (Int128)ir_scalar_bits(widened(machine, opcode, extension, arguments));
    return ir_scalar(machine->module, type, (UInt128)MAX(MIN(exact, limit - 1), extension == IR_SEXT ? -limit : 0));
}

/* For integers of up to 64 bits. */
static IrValue *integer_lane(IrMachine *machine, IrIntrinsic intrinsic, IrValue *const *arguments)
{
    IrModule *module = machine->module;
    IrType *type = arguments[0]->type;
    unsigned width = type->bits;
    uint64_t x = ir_unsigned_value(arguments[0]);
    switch (intrinsic) {
    case IR_INTRINSIC_ABS: return ir_scalar(module, type, ir_signed_value(arguments[0]) < 0 ? -x : x);
    case IR_INTRINSIC_CTPOP: return ir_integer(module, type, __builtin_popcountll(x));
    case IR_INTRINSIC_CTLZ: return ir_integer(module, type, x ? __builtin_clzll(x) - (64 - width) : width);
    case IR_INTRINSIC_CTTZ: return ir_integer(module, type, x ? (unsigned)__builtin_ctzll(x) : width);
    case IR_INTRINSIC_BSWAP: return ir_scalar(module, type, reverse_groups(x, width, 8));
    case IR_INTRINSIC_BITREVERSE: return ir_scalar(module, type, reverse_groups(x, width, 1));
    case IR_INTRINSIC_SMAX: return first_if(machine, IR_ICMP_SGT, arguments[0], arguments[1]);
    case IR_INTRINSIC_SMIN: return first_if(machine, IR_ICMP_SLT, arguments[0], arguments[1]);
    case IR_INTRINSIC_UMAX: return first_if(machine, IR_ICMP_UGT, arguments[0], arguments[1]);
    case IR_INTRINSIC_UMIN: return first_if(machine, IR_ICMP_ULT, arguments[0], arguments[1]);
    case IR_INTRINSIC_SADD_SAT: return saturated(machine, IR_ADD, IR_SEXT, arguments);
    case IR_INTRINSIC_UADD_SAT: return saturated(machine, IR_ADD, IR_ZEXT, arguments);
    case IR_INTRINSIC_SSUB_SAT: return saturated(machine, IR_SUB, IR_SEXT, arguments);
    case IR_INTRINSIC_USUB_SAT: return saturated(machine, IR_SUB, IR_ZEXT, arguments);
    case IR_INTRINSIC_SADD_WITH_OVERFLOW: return checked(machine, IR_ADD, IR_SEXT, arguments);
    case IR_INTRINSIC_UADD_WITH_OVERFLOW: return checked(machine, IR_ADD, IR_ZEXT, arguments);
    case IR_INTRINSIC_SSUB_WITH_OVERFLOW: return checked(machine, IR_SUB, IR_SEXT, arguments);
    case IR_INTRINSIC_USUB_WITH_OVERFLOW: return checked(machine, IR_SUB, IR_ZEXT, arguments);
    case IR_INTRINSIC_SMUL_WITH_OVERFLOW: return checked(machine, IR_MUL, IR_SEXT, arguments);
    case IR_INTRINSIC_UMUL_WITH_OVERFLOW: return checked(machine, IR_MUL, IR_ZEXT, arguments);
    case IR_INTRINSIC_FSHL:
    case IR_INTRINSIC_FSHR: {
        uint64_t shift = ir_unsigned_value(arguments[2]) % width;
        UInt128 both = (UInt128)x << width | ir_unsigned_value(arguments[1]);
        return ir_scalar(module, type, both >> (intrinsic == IR_INTRINSIC_FSHL ? width - shift : shift));
    }
    default: return NULL;
    }
}

static IrValue *intrinsic_lane(IrMachine *machine, IrIntrinsic intrinsic, IrValue *const *arguments, size_t count)
{
    IrType *type = arguments[0]->type;
    for (size_t i = 0; i < count; i++)
        if (arguments[i]->kind != IR_INTEGER && arguments[i]->kind != IR_FLOAT)
            return NULL;
    if (ir_is_integer(type))
        return type->bits <= 64 ? integer_lane(machine, intrinsic, arguments) : NULL;
    if (intrinsic == IR_INTRINSIC_FMULADD)
        return apply(machine, IR_FADD, apply(machine, IR_FMUL, arguments[0], arguments[1]), arguments[2]);
    const char *name = intrinsic == IR_INTRINSIC_MINNUM   ? "fmin"
                       : intrinsic == IR_INTRINSIC_MAXNUM ? "fmax"
                                                          : ir_intrinsic_name(intrinsic);
    return pure_maths(machine->module, name, type, arguments, count);
}

static IrValue *intrinsic_by_lanes(IrMachine *machine, const IrFunction *function, IrValue *const *arguments)
{
    IrType *result = function->global.value_type->element;
    size_t count = function->global.value_type->count;
    if (!ir_is_vector(result))
        return count > 0 ? intrinsic_lane(machine, function->intrinsic, arguments, count) : NULL;
    IrValue **results = ARENA_ARRAY(&machine->frames, IrValue *, result->count);
    IrValue **lanes = ARENA_ARRAY(&machine->frames, IrValue *, count);
    for (size_t lane = 0; lane < result->count; lane++) {
        for (size_t i = 0; i < count; i++)
            lanes[i] =
                ir_is_vector(arguments[i]->type) ? ir_element(machine->module, arguments[i], lane) : arguments[i];
        if (!(results[lane] = intrinsic_lane(machine, function->intrinsic, lanes, count)))
            return NULL;
    }
    return ir_machine_aggregate(machine, result, results);
}

static IrValue *reduce_pair(IrMachine *machine, IrIntrinsic reduction, IrValue *total, IrValue *lane)
{
    switch (reduction) {
    case IR_INTRINSIC_VECTOR_REDUCE_ADD: return apply(machine, IR_ADD, total, lane);
    case IR_INTRINSIC_VECTOR_REDUCE_MUL: return apply(machine, IR_MUL, total, lane);
    case IR_INTRINSIC_VECTOR_REDUCE_AND: return apply(machine, IR_AND, total, lane);
    case IR_INTRINSIC_VECTOR_REDUCE_OR: return apply(machine, IR_OR, total, lane);
    case IR_INTRINSIC_VECTOR_REDUCE_XOR: return apply(machine, IR_XOR, total, lane);
    case IR_INTRINSIC_VECTOR_REDUCE_SMAX: return first_if(machine, IR_ICMP_SGT, total, lane);
    case IR_INTRINSIC_VECTOR_REDUCE_SMIN: return first_if(machine, IR_ICMP_SLT, total, lane);
    case IR_INTRINSIC_VECTOR_REDUCE_UMAX: return first_if(machine, IR_ICMP_UGT, total, lane);
    default: return first_if(machine, IR_ICMP_ULT, total, lane);
    }
}

static IrValue *reduce(IrMachine *machine, IrIntrinsic intrinsic, const IrValue *vector)
{
    IrValue *total = NULL;
    for (size_t i = 0; i < vector->type->count; i++) {
        IrValue *lane = ir_element(machine->module, vector, i);
        if (lane->kind != IR_INTEGER || lane->type->bits > 64)
            return NULL;
        total = total ? reduce_pair(machine, intrinsic, total, lane) : lane;
    }
    return total;
}

static IrValue *call_computing_intrinsic(IrMachine *machine, const IrFunction *function, IrValue *const *arguments)
{
    IrIntrinsic intrinsic = function->intrinsic;
    IrValue *result = NULL;
    if (ir_is_integer_reduction(intrinsic))
        result = reduce(machine, intrinsic, arguments[0]);
    else if (intrinsic != IR_UNKNOWN_INTRINSIC)
        result = intrinsic_by_lanes(machine, function, arguments);
    if (!result)
        ir_give_up(machine, "the effect of '%s' is not known here", ir_symbol_name(&function->global));
    return result;
}

static void change_memory(IrMachine *machine, IrIntrinsic intrinsic, IrValue *const *arguments)
{
    if (!ir_is_zero(arguments[3]))
        ir_give_up(machine, "it makes a volatile access");
    uint64_t size = ir_machine_number(machine, arguments[2]);
    if (intrinsic == IR_INTRINSIC_MEMSET)
        ir_machine_fill(machine, arguments[0], (uint8_t)ir_machine_number(machine, arguments[1]), size);
    else
        ir_machine_copy(machine, arguments[0], arguments[1], size);
}

IrValue *ir_machine_call_declaration(IrMachine *machine, const IrFunction *function, IrValue *const *arguments)
{
    switch (function->intrinsic) {
    case IR_NOT_INTRINSIC: return call_outside(machine, function, arguments);
    case IR_INTRINSIC_MEMCPY:
    case IR_INTRINSIC_MEMMOVE:
    case IR_INTRINSIC_MEMSET: change_memory(machine, function->intrinsic, arguments); return NULL;
    case IR_INTRINSIC_EXPECT:
    case IR_INTRINSIC_EXPECT_WITH_PROBABILITY: return arguments[0];
    case IR_INTRINSIC_STACKSAVE:
    case IR_INTRINSIC_INVARIANT_START: return ir_address(machine, NULL, 0);
    case IR_INTRINSIC_STACKRESTORE: return NULL;
    default:
        return ir_intrinsic_is_hint(function->intrinsic) ? NULL
                                                         : call_computing_intrinsic(machine, function, arguments);
    }
}
