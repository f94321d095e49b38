/* ir/primitives.c: recognises the device library's primitives. */
#include "ir/primitives.h"

Primitive ir_primitive_of(const IrFunction *function)
{
    const Name *name = function->first_block ? NULL : function->global.name;
    if (!name || name->text[0] != '_' || name->text[1] != '_')
        return NO_PRIMITIVE;
    const IrType *type = function->global.value_type;
    if (type->element->kind == IR_TYPE_VOID)
        return type->count == 0 && name_is(name, "__barrier") ? PRIMITIVE_BARRIER : NO_PRIMITIVE;
    if (!ir_is_integer(type->element))
        return NO_PRIMITIVE;
    for (uint64_t i = 0; i < type->count; i++)
        if (!ir_is_integer(type->members[i]) || type->members[i]->bits != 32)
            return NO_PRIMITIVE;
    return type->count == 1 && name_is(name, "__local_id")                                ? PRIMITIVE_LOCAL_ID
           : type->count == 2 && name_is(name, "__group_value")                           ? PRIMITIVE_GROUP_VALUE
           : type->count == 2 && type->element->bits == 32 && name_is(name, IR_MEET_NAME) ? PRIMITIVE_MEET
                                                                                          : NO_PRIMITIVE;
}

Primitive called_primitive(const IrInstruction *instruction)
{
    const IrFunction *callee = ir_is_call(instruction) ? ir_real_callee(instruction->operands[0]) : NULL;
    bool fits = callee && callee->global.value_type == ir_call_of(instruction)->function_type;
    return fits ? ir_primitive_of(callee) : NO_PRIMITIVE;
}
