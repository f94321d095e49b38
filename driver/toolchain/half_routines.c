/* driver/toolchain/half_routines.c: lets code that has halves in it link with a bare-metal libgcc.
 *
 * Where the FPU cannot convert a half, llc calls a routine of the "Run-time ABI for the Arm Architecture", such as
 * __aeabi_h2f. libgcc has those under other names, so the module's assembly makes each name stand for libgcc's. That
 * draws the routines into the program, and so it is done only for a module that needs it. */
#include "driver/toolchain/half_routines.h"

static bool has_halves(const IrValue *value)
{
    return value && value->type && ir_scalar_type(value->type)->kind == IR_TYPE_HALF;
}

static bool uses_halves(const IrFunction *function)
{
    IR_FOR_EACH_BLOCK (block, function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                if (has_halves(instruction->operands[i]))
                    return true;
    return false;
}

void name_half_routines_as_libgcc(IrModule *module)
{
    static const char aliases[][40] = {".set __aeabi_h2f, __gnu_h2f_ieee", ".set __aeabi_f2h, __gnu_f2h_ieee",
                                       ".set __aeabi_d2h, __gnu_d2h_ieee"};
    VEC_FOR_EACH (global, module->globals) {
        if ((*global)->value.kind != IR_FUNCTION || !uses_halves((const IrFunction *)*global))
            continue;
        for (size_t i = 0; i < COUNT_OF(aliases); i++)
            VEC_PUSH(module->arena, module->assembly, ir_name(module, aliases[i]));
        return;
    }
}
