/* ir/interpreter/maths.c: the functions of math.h that the device library and C programs call (C17 7.12). */
#define _REENTRANT /* lgamma_r() on macOS */
#include <limits.h>
#include <math.h>

#include "ir/interpreter/machine.h"
#include "ir/passes/edit.h"
#include "support/text.h"

/* A letter for the result and for each parameter: r is the floating type, i an int, l a long, and p an `int *`. */
/* clang-format off */
#define FUNCTIONS(X)                                                                                                   \
    X(rr, acos) X(rr, asin) X(rr, asinh) X(rr, atan) X(rr, atanh) X(rr, cbrt) X(rr, ceil) X(rr, cos)                   \
    X(rr, cosh) X(rr, erf) X(rr, erfc) X(rr, exp) X(rr, exp2) X(rr, expm1) X(rr, fabs) X(rr, floor)                    \
    X(rr, log) X(rr, log2) X(rr, log10) X(rr, log1p) X(rr, logb) X(rr, nearbyint) X(rr, rint) X(rr, round) X(rr, sin)  \
    X(rr, sinh) X(rr, sqrt) X(rr, tan) X(rr, tanh) X(rr, tgamma) X(rr, trunc) X(rrr, atan2) X(rrr, copysign)           \
    X(rrr, fdim) X(rrr, fmax) X(rrr, fmin) X(rrr, fmod) X(rrr, hypot) X(rrr, nextafter) X(rrr, pow) X(rrr, remainder)  \
    X(rrrr, fma) X(rri, ldexp) X(rri, scalbn) X(rrp, frexp) X(rrrp, remquo)
/* clang-format on */

/* Each is wrapped to one type. A float is exact as a double, and so is each result that fits its own type. */
typedef struct Operands {
    double x, y, z;
    int number;
} Operands;

#define CALL_rr(function, T) function((T)in->x)
#define CALL_rrr(function, T) function((T)in->x, (T)in->y)
#define CALL_rrrr(function, T) function((T)in->x, (T)in->y, (T)in->z)
#define CALL_rri(function, T) function((T)in->x, in->number)
#define CALL_rrp(function, T) function((T)in->x, &in->number)
#define CALL_rrrp(function, T) function((T)in->x, (T)in->y, &in->number)
#define WRAP_AS(shape, name, for_float)                                                                                \
    static double call_##name(Operands *in, bool is_float)                                                             \
    {                                                                                                                  \
        return is_float ? (double)CALL_##shape(for_float, float) : (double)CALL_##shape(name, double);                 \
    }
#define WRAP(shape, name) WRAP_AS(shape, name, name##f)
FUNCTIONS(WRAP)
WRAP_AS(rrp, lgamma_r, lgammaf_r)

/* musl's acosh() gives a number for some arguments far below 1 (C17 7.12.5.1). */
static double call_acosh(Operands *in, bool is_float)
{
    return in->x < 1 ? NAN : is_float ? acoshf((float)in->x) : acosh(in->x);
}

/* POSIX has no exp10(). */
static double call_exp10(Operands *in, bool is_float)
{
    return is_float ? (float)pow(10, in->x) : pow(10, in->x);
}

/* Hosts differ in the results for 0 and NaN. The program expects x86-64's. */
static double call_ilogb(Operands *in, MAYBE_UNUSED bool is_float)
{
    return in->x == 0 || isnan(in->x) ? INT_MIN : ilogb(in->x);
}

typedef struct VmMaths {
    char name[12], float_name[12], shape[5];
    double (*call)(Operands *in, bool is_float);
} VmMaths;

#define ROW(shape, name) {#name, #name "f", #shape, call_##name},
/* The host's long may have only 32 bits, so lround() and lrint() are rounded here and converted by vm_call_maths(). */
/* clang-format off */
static const VmMaths functions[] = {
    FUNCTIONS(ROW) ROW(rr, acosh) ROW(rr, exp10) ROW(ir, ilogb)
    {"lgamma_r", "lgammaf_r", "rrp", call_lgamma_r},
    {"lround", "lroundf", "lr", call_round},
    {"lrint", "lrintf", "lr", call_rint},
};
/* clang-format on */

static bool has_shape(const IrType *type, const char *shape, IrTypeKind real)
{
    for (uint64_t i = 0; i <= type->count && strlen(shape) == type->count + 1; i++) {
        const IrType *part = i == 0 ? type->element : type->members[i - 1];
        if (shape[i] == 'r'   ? part->kind != real
            : shape[i] == 'p' ? !ir_is_pointer(part)
                              : !ir_is_integer(part) || part->bits != (shape[i] == 'i' ? 32 : 64))
            return false;
    }
    return strlen(shape) == type->count + 1;
}

const VmMaths *vm_find_maths(const IrFunction *function)
{
    const char *name = function->global.name ? function->global.name->text : "";
    for (const VmMaths *row = functions; row < functions + COUNT_OF(functions); row++)
        if (text_is(name, row->name) || text_is(name, row->float_name))
            return has_shape(function->global.value_type, row->shape,
                             text_is(name, row->name) ? IR_TYPE_DOUBLE : IR_TYPE_FLOAT)
                       ? row
                       : NULL;
    return NULL;
}

const VmMaths *vm_find_real_maths(const Vm *vm, const IrInstruction *call)
{
    const IrFunction *callee = ir_direct_callee(call);
    bool is_outside = callee && !callee->first_block && callee->global.value_type == ir_call_of(call)->function_type;
    const VmMaths *maths = is_outside ? vm_find_maths(callee) : NULL;
    return maths && maths->shape[strspn(maths->shape, "r")] == '\0' && !vm_service_for(vm, callee).run ? maths : NULL;
}

void vm_apply_maths(const VmOp *op, VmCell *cells)
{
    const VmCell *a = &cells[op->a], *b = &cells[op->b], *c = &cells[op->c];
    IrTypeKind kind = op->shift == 0 ? IR_TYPE_DOUBLE : IR_TYPE_FLOAT;
    Operands in = {ir_real_value(kind, a->bits), ir_real_value(kind, b->bits), ir_real_value(kind, c->bits), 0};
    cells[op->to] = (VmCell){ir_real_bits(kind, op->maths->call(&in, kind == IR_TYPE_FLOAT)),
                             a->unset | b->unset | c->unset ? UINT32_MAX : 0};
}

void vm_call_maths(const VmMaths *maths, const VmCall *call)
{
    bool is_float = call->instruction->operands[1]->type->kind == IR_TYPE_FLOAT;
    double reals[3] = {0};
    uint64_t unset = 0;
    size_t count = 0;
    for (; maths->shape[count + 1]; count++) {
        if (maths->shape[count + 1] == 'r')
            reals[count] = is_float ? vm_float(call->arguments[count].bits) : vm_double(call->arguments[count].bits);
        unset |= call->arguments[count].unset;
    }
    VmCell last = call->arguments[count - 1];
    Operands in = {reals[0], reals[1], reals[2], maths->shape[count] == 'i' ? (int)last.bits : 0};
    double result = maths->call(&in, is_float);
    uint64_t whole = fabs(result) < 0x1p63 ? (uint64_t)(int64_t)result : (uint64_t)INT64_MIN;
    *call->result = (VmCell){maths->shape[0] != 'r' ? whole
                             : is_float             ? vm_float_bits((float)result)
                                                    : vm_double_bits(result),
                             unset ? UINT32_MAX : 0};
    void *second = maths->shape[count] == 'p' ? vm_bytes_to_write(call->vm, last, sizeof in.number) : NULL;
    if (second)
        memcpy(second, &in.number, sizeof in.number);
}
