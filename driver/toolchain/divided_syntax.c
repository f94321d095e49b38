/* driver/toolchain/divided_syntax.c: inline assembly for a core without Thumb-2, as GCC reads it.
 *
 * For such a core GCC assumes the older, "divided" syntax, in which `sub r0, #1` sets the flags. LLVM has only the
 * unified one, which spells that `subs`. So each piece is put between directives that switch GNU's assembler over and
 * back. GCC also takes each piece to change the flags there, so programs do not say that it does. */
#include "driver/toolchain/divided_syntax.h"

static const Name *between_directives(IrModule *module, const Name *code)
{
    return ir_name(module, arena_format(module->arena, ".syntax divided\n%s\n.syntax unified", code->text));
}

static bool mark_statements(IrModule *module, IrFunction *function)
{
    bool has_any = false;
    IR_FOR_EACH_BLOCK (block, function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            for (uint32_t i = 0; i < instruction->operand_count; i++) {
                IrValue *operand = instruction->operands[i];
                const IrInlineAsm *old = (const IrInlineAsm *)operand;
                if (!operand || operand->kind != IR_INLINE_ASM || old->code->length == 0)
                    continue;
                const char *constraints = arena_format(module->arena, "%s%s~{cc}", old->constraints->text,
                                                       old->constraints->length ? "," : "");
                instruction->operands[i] = ir_inline_asm(module, operand->type, between_directives(module, old->code),
                                                         ir_name(module, constraints), operand->flags);
                has_any = true;
            }
    return has_any;
}

bool mark_divided_syntax(const Job *job, IrModule *module)
{
    Core core = job->context.options.target.core;
    if (!core.architecture || core_has(core, CORE_THUMB2) || job->request.has_unified_assembly ||
        job->input_kind == INPUT_IR)
        return false;
    bool has_any = module->assembly.count > 0;
    /* What a piece at file scope says of the syntax holds for the next, since GCC writes nothing between them. */
    if (has_any) {
        const Name **first = &module->assembly.items[0];
        *first = ir_name(module, arena_format(module->arena, ".syntax divided\n%s", (*first)->text));
        VEC_PUSH(module->arena, module->assembly, ir_name(module, ".syntax unified"));
    }
    VEC_FOR_EACH (global, module->globals)
        if ((*global)->value.kind == IR_FUNCTION)
            has_any |= mark_statements(module, (IrFunction *)*global);
    return has_any;
}
