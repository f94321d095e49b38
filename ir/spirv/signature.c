/* ir/spirv/signature.c: whether a call has the arguments that its lowering needs. A lowering can come from a text file
 * or from a user's row, so this is asked first, and the code that writes the call can take its shape for granted.
 *
 * A shape is a letter for the result, a colon, and a letter for each argument. Those after a bar may be left out.
 *     v void    i an integer    n a number or a vector    p a pointer to memory    m an image    ? anything */
#include "ir/spirv/writer.h"
#include "support/text.h"

static bool type_fits(IrType *type, char letter)
{
    switch (letter) {
    case 'v': return type->kind == IR_TYPE_VOID;
    case 'i': return ir_is_integer(type);
    case 'n': return ir_is_integer(ir_scalar_type(type)) || ir_is_floating(ir_scalar_type(type));
    case 'p': return ir_is_pointer(type) && !spirv_handle_kind(type);
    case 'm': return spirv_handle_kind(type) == SpvOpTypeImage;
    default: return true;
    }
}

bool spirv_has_shape(const SpirvBuiltinCall *call, const char *shape)
{
    if (!type_fits(call->result, shape[0]))
        return false;
    const char *letter = shape + 2;
    bool is_enough = false;
    for (uint32_t i = 0;; i++, letter++) {
        is_enough |= text_skip(&letter, "|");
        if (i == call->count)
            return is_enough || !*letter;
        if (!*letter || !type_fits(call->arguments[i]->type, *letter))
            return false;
    }
}

/* The object and the values are followed by an order and a scope, or by less. */
static bool fits_atomic(const SpirvBuiltinCall *call)
{
    static const char shapes[][9] = {"?:p|ii", "?:pn|ii", "?:pnn|ii"};
    size_t values = 0;
    for (const char *letter = call->instruction->operands + 1; *letter; letter++)
        values += *letter == OPERAND_ID;
    return spirv_has_shape(call, shapes[values]);
}

/* Before the block come the instruction's own operands, or for OpEnqueueKernel all but the three for events. */
static bool fits_block(const SpirvBuiltinCall *call)
{
    enum { EVENT_OPERANDS = 3 };
    uint32_t block = 0, operands = (uint32_t)strlen(call->instruction->operands) - 1;
    while (block < call->count && !ir_real_callee(call->arguments[block]))
        block++;
    bool lacks_events = call->instruction->number == SpvOpEnqueueKernel && block + EVENT_OPERANDS == operands;
    SpirvBuiltinCall rest = {
        .result = call->result, .arguments = call->arguments + block, .count = call->count - block};
    if (block != operands && !lacks_events)
        return false;
    return spirv_has_shape(&rest, "i:pp") ||
           (spirv_has_shape(&rest, "i:ppip") && rest.arguments[2]->kind == IR_INTEGER &&
            ir_unsigned_value(rest.arguments[2]) < SPIRV_MOST_WORDS);
}

/* The last operand may be an optional one. */
static bool fits_operands(const SpirvBuiltinCall *call)
{
    uint32_t taken = 0;
    for (const char *letter = call->instruction->operands; *letter; letter++) {
        if (*letter == OPERAND_StorageClass && !type_fits(call->result, 'p'))
            return false;
        if (*letter == OPERAND_TRUTH && taken < call->count && !type_fits(call->arguments[taken]->type, 'i'))
            return false;
        taken += *letter == OPERAND_ID || *letter == OPERAND_TRUTH;
    }
    bool rotates = call->instruction->number == SpvOpGroupNonUniformRotateKHR;
    bool may_end_early = (strchr(call->instruction->operands, OPERAND_GroupOperation) && call->count == 1) ||
                         (rotates && call->count == 2);
    return call->count == taken || (may_end_early && !(call->lowering->flags & IR_REDUCES_CLUSTERS));
}

bool spirv_fits_instruction(const SpirvBuiltinCall *call)
{
    const SpirvInstruction *instruction = call->instruction;
    if (instruction->yield == YIELDS_ID || (instruction->yield == YIELDS_NOTHING) != type_fits(call->result, 'v') ||
        (instruction->yield == YIELDS_TRUTH && !type_fits(call->result, 'n')))
        return false;
    switch (instruction->number) {
    case SpvOpImageSampleExplicitLod: return spirv_has_shape(call, "n:m?n|nn");
    case SpvOpImageRead: return spirv_has_shape(call, "n:mn|i");
    case SpvOpImageWrite: return spirv_has_shape(call, "v:mnn|n");
    case SpvOpControlBarrier: return spirv_has_shape(call, "v:i|i");
    case SpvOpMemoryBarrier: return spirv_has_shape(call, "v:ii|i");
    case SpvOpGroupBroadcast: return spirv_has_shape(call, "n:ni|ii");
    case SpvOpGroupAsyncCopy: return spirv_has_shape(call, "?:ppi?|?");
    default: break;
    }
    if (strchr(instruction->operands, OPERAND_MEMORY_SEMANTICS))
        return fits_atomic(call);
    return strchr(instruction->operands, OPERAND_BLOCK) ? fits_block(call) : fits_operands(call);
}

/* Each id is an argument. A number is the result's width, and a rounding mode comes from the lowering. */
bool spirv_fits_opencl_std(const SpirvBuiltinCall *call)
{
    const char *operands = call->instruction->operands;
    if (text_is(call->instruction->name, "printf"))
        return call->count > 0;
    bool rounds = call->lowering->flags & IR_ROUNDING_MASK, needs_rounding = strchr(operands, OPERAND_FPRoundingMode);
    return call->count == strspn(operands, (char[]){OPERAND_ID, 0}) && rounds == needs_rounding &&
           (!strchr(operands, OPERAND_NUMBER) || ir_is_vector(call->result));
}
