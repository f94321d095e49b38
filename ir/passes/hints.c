/* ir/passes/hints.c: new hints for a debugger, as a variable leaves memory or is cut into parts. */
#include "ir/passes/hints.h"

/* Its location names the scope of the variable, so it is that of the first hint, wherever it stands. */
static void build_hint(IrEditor *editor, const IrInstruction *declare, IrFunction *intrinsic, IrValue *value,
                       IrValue *expression)
{
    IrValue *arguments[] = {ir_metadata_value(editor->module, value), declare->operands[IR_HINT_VARIABLE], expression};
    IrValue *hint = ir_build_call(ir_build(editor), intrinsic, arguments, COUNT_OF(arguments));
    ir_copy_place(editor, (IrInstruction *)hint, editor->function, declare);
}

static bool is_empty_or_fragment(const IrMetadata *expression)
{
    enum { FRAGMENT_LENGTH = 3 };
    const IrValue *first = ir_value_in(expression, 0);
    return !first || (expression->count == FRAGMENT_LENGTH && first->kind == IR_METADATA_WORD &&
                      name_is(((const IrMetadata *)first)->text, "DW_OP_LLVM_fragment"));
}

void ir_describe_value(IrEditor *editor, const IrInstruction *declare, IrValue *value)
{
    IrValue *expression = declare->operands[IR_HINT_EXPRESSION];
    if (expression->kind != IR_METADATA_NODE || !is_empty_or_fragment((IrMetadata *)expression))
        return;
    IrFunction *intrinsic = ir_intrinsic(editor->module, "llvm.dbg.value", ir_call_of(declare)->function_type, NULL, 0);
    build_hint(editor, declare, intrinsic, value, expression);
}

void ir_describe_part(IrEditor *editor, const IrInstruction *declare, IrValue *address, uint64_t offset)
{
    IrModule *module = editor->module;
    IrValue *expression = declare->operands[IR_HINT_EXPRESSION];
    if (expression->kind != IR_METADATA_NODE || ((IrMetadata *)expression)->count > 0)
        return;
    IrType *part = ir_named_type((IrInstruction *)address);
    if (ir_size_of(module, part) < ir_size_of(module, ir_named_type((IrInstruction *)ir_declared_address(declare)))) {
        IrField fields[] = {{NULL, ir_metadata_word(module, "DW_OP_LLVM_fragment")},
                            {NULL, ir_metadata_number(module, (int64_t)(8 * offset))},
                            {NULL, ir_metadata_number(module, (int64_t)(8 * ir_stored_size_of(module, part)))}};
        expression = ir_node(module, "DIExpression", fields, COUNT_OF(fields), false);
    }
    build_hint(editor, declare, ir_direct_callee(declare), address, expression);
}
