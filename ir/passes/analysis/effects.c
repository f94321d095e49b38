/* ir/passes/analysis/effects.c: the effects of instructions (LLVM, "Instruction Reference" and "Function Attributes").
 * Those of a call come from its function's attributes. Codegen sets them from a row's CONST and PURE, and the pass
 * infer-effects from a body. */
#include "ir/passes/analysis/effects.h"

#include "support/text.h"

enum {
    ACCESSES = IR_READS | IR_WRITES | IR_MAY_TRAP,
    SYNCHRONIZES = ACCESSES | IR_TOUCHES_ANY,
    ANYTHING = SYNCHRONIZES | IR_MAY_NOT_RETURN,
};

static unsigned intrinsic_effects(const IrFunction *function)
{
    switch (function->intrinsic) {
    case IR_INTRINSIC_MEMCPY:
    case IR_INTRINSIC_MEMMOVE: return ACCESSES;
    case IR_INTRINSIC_MEMSET:
    case IR_INTRINSIC_LIFETIME_START:
    case IR_INTRINSIC_LIFETIME_START_UNSIZED:
    case IR_INTRINSIC_LIFETIME_END:
    case IR_INTRINSIC_LIFETIME_END_UNSIZED: return IR_WRITES | IR_MAY_TRAP;
    case IR_INTRINSIC_DBG_DECLARE:
    case IR_INTRINSIC_DBG_VALUE:
    case IR_INTRINSIC_DBG_LABEL:
    case IR_INTRINSIC_PREFETCH:
    case IR_INTRINSIC_ASSUME: return IR_IS_PINNED;
    case IR_INTRINSIC_OBJECTSIZE: return IR_MAY_TRAP;
    case IR_INTRINSIC_EXPECT:
    case IR_INTRINSIC_EXPECT_WITH_PROBABILITY: return 0;
    default: return ir_intrinsic_is_arithmetic(function->intrinsic) ? 0 : ANYTHING | IR_IS_CONVERGENT;
    }
}

static unsigned effects_of_attributes(const IrAttributeSet *set)
{
    unsigned effects = ANYTHING, promises = 0;
    for (uint32_t i = 0; set && i < set->count; i++) {
        switch (set->items[i].kind) {
        case IR_ATTRIBUTE_READNONE: effects &= ~(IR_READS | IR_WRITES | IR_TOUCHES_ANY); break;
        case IR_ATTRIBUTE_READONLY: effects &= ~IR_WRITES; break;
        case IR_ATTRIBUTE_ARGMEMONLY: effects &= ~IR_TOUCHES_ANY; break;
        case IR_ATTRIBUTE_SPECULATABLE: effects &= ~IR_MAY_TRAP; break;
        case IR_ATTRIBUTE_CONVERGENT: effects |= IR_IS_CONVERGENT; break;
        case IR_ATTRIBUTE_NODUPLICATE: effects |= IR_IS_UNIQUE; break;
        case IR_ATTRIBUTE_RETURNS_TWICE: return ANYTHING | IR_IS_UNIQUE | IR_IS_CONVERGENT;
        case IR_ATTRIBUTE_WILLRETURN:
        case IR_ATTRIBUTE_NOUNWIND: promises++; break;
        default: break;
        }
    }
    return promises == 2 ? effects & ~IR_MAY_NOT_RETURN : effects;
}

/* A row says more than attributes can. The maths of OpenCL.std never traps, and writes only through its pointers, as
 * sincos and vstore do. */
static unsigned builtin_effects(const IrLowering *lowering, unsigned stated)
{
    if (lowering->kind == IR_LOWER_TO_OPENCL_STD && !text_is(lowering->name, "printf"))
        stated &= ~(IR_TOUCHES_ANY | IR_IS_CONVERGENT | IR_MAY_NOT_RETURN);
    if (text_is(lowering->name, "sampler") || text_is(lowering->name, "GenericCastToPtrExplicit"))
        return 0;
    return stated & (IR_READS | IR_WRITES) || lowering->kind == IR_LOWER_TO_CALL ? stated : stated & ~IR_MAY_TRAP;
}

static bool copies_an_argument(const IrFunction *function)
{
    for (uint32_t i = 0; function->attributes && i < function->attributes->parameter_count; i++)
        if (ir_find_attribute(function->attributes->parameters[i], IR_ATTRIBUTE_BYVAL))
            return true;
    return false;
}

static COLD void find_effects(IrOptimizer *optimizer, const IrFunction *function, IrFunctionFacts *facts)
{
    const char *text = function->first_block ? NULL : ir_lowering_text(function);
    IrLowering lowering;
    if (text && ir_parse_lowering(&optimizer->arena, text, &lowering))
        facts->lowering = arena_copy(&optimizer->arena, &lowering, sizeof lowering);
    unsigned effects = ir_is_intrinsic(function) ? intrinsic_effects(function)
                                                 : effects_of_attributes(ir_function_attributes(function->attributes));
    if (facts->lowering)
        effects = builtin_effects(facts->lowering, effects);
    facts->effects = (uint8_t)(copies_an_argument(function) ? effects | IR_READS | IR_MAY_TRAP : effects);
    facts->has_effects = true;
}

unsigned ir_function_effects(IrOptimizer *optimizer, const IrFunction *function)
{
    IrFunctionFacts *facts = ir_facts(optimizer, function);
    if (!facts->has_effects)
        find_effects(optimizer, function, facts);
    return facts->effects;
}

const IrLowering *ir_builtin_lowering(IrOptimizer *optimizer, const IrFunction *function)
{
    ir_function_effects(optimizer, function);
    return ir_facts(optimizer, function)->lowering;
}

static bool is_volatile_fill(const IrInstruction *call, const IrFunction *callee)
{
    bool is_fill = callee->intrinsic == IR_INTRINSIC_MEMCPY || callee->intrinsic == IR_INTRINSIC_MEMMOVE ||
                   callee->intrinsic == IR_INTRINSIC_MEMSET;
    return is_fill && !ir_is_plain_fill(call);
}

/* Of a call through a pointer, and of assembly code, nothing is assumed. The call's own attributes can only add. */
static unsigned call_effects(IrOptimizer *optimizer, const IrInstruction *call)
{
    const IrFunction *callee = ir_direct_callee(call);
    const IrAttributeSet *own = ir_function_attributes(ir_call_of(call)->attributes);
    unsigned added = own ? effects_of_attributes(own) & (IR_IS_CONVERGENT | IR_IS_UNIQUE) : 0;
    if (!callee || ir_call_of(call)->bundle_count > 0 || call->detail == IR_MUST_TAIL ||
        ir_find_attribute(own, IR_ATTRIBUTE_STRICTFP))
        return ANYTHING | IR_IS_CONVERGENT | added;
    if (is_volatile_fill(call, callee))
        return SYNCHRONIZES;
    bool may_copy_more = callee->global.value_type->is_variadic;
    return ir_function_effects(optimizer, callee) | added | (may_copy_more ? IR_READS | IR_MAY_TRAP : 0);
}

/* The least integer divided by -1 overflows. */
static bool is_safe_divisor(const IrValue *divisor)
{
    return divisor->kind == IR_INTEGER && divisor->type->bits <= 64 && ir_signed_value(divisor) > 0;
}

unsigned ir_other_effects(IrOptimizer *optimizer, const IrInstruction *instruction)
{
    switch (instruction->value.opcode) {
    case IR_GETELEMENTPTR:
    case IR_FNEG:
    case IR_FREEZE:
    case IR_ICMP:
    case IR_FCMP:
    case IR_SELECT:
    case IR_EXTRACTELEMENT:
    case IR_INSERTELEMENT:
    case IR_SHUFFLEVECTOR:
    case IR_EXTRACTVALUE:
    case IR_INSERTVALUE: return 0;
    case IR_UDIV:
    case IR_SDIV:
    case IR_UREM:
    case IR_SREM: return is_safe_divisor(instruction->operands[1]) ? 0 : IR_MAY_TRAP;
    case IR_LOAD: return ir_is_plain_access(instruction) ? IR_READS | IR_MAY_TRAP : SYNCHRONIZES;
    case IR_STORE: return ir_is_plain_access(instruction) ? IR_WRITES | IR_MAY_TRAP : SYNCHRONIZES;
    case IR_FENCE:
    case IR_CMPXCHG:
    case IR_ATOMICRMW:
    case IR_VA_ARG: return SYNCHRONIZES;
    case IR_CALL: return call_effects(optimizer, instruction);
    case IR_INVOKE: return call_effects(optimizer, instruction) | ANYTHING | IR_IS_PINNED;
    case IR_RESUME: return IR_IS_PINNED | IR_MAY_NOT_RETURN;
    default: return IR_IS_PINNED;
    }
}

bool ir_is_lifetime_marker(const IrInstruction *instruction)
{
    IrIntrinsic intrinsic = ir_called_intrinsic(instruction);
    return intrinsic == IR_INTRINSIC_LIFETIME_START || intrinsic == IR_INTRINSIC_LIFETIME_START_UNSIZED ||
           intrinsic == IR_INTRINSIC_LIFETIME_END || intrinsic == IR_INTRINSIC_LIFETIME_END_UNSIZED;
}

bool ir_has_final_body(const IrOptimizer *optimizer, const IrFunction *function)
{
    const IrGlobal *global = &function->global;
    bool may_be_interposed = optimizer->allows_interposition && !global->is_dso_local && !ir_has_local_linkage(global);
    return function->first_block && !ir_may_be_replaced(global) && !may_be_interposed;
}
