/* ir/primitives.h: the four functions in which the device library spells all that concerns a work-group. Nothing
 * defines them: the work-group passes replace their calls, and the interpreter has an operation for each.
 * runtime/library/group.h declares them, and says what they do. */
#ifndef CLEF_IR_PRIMITIVES_H
#define CLEF_IR_PRIMITIVES_H

#include "ir/module.h"

typedef enum Primitive {
    NO_PRIMITIVE,
    PRIMITIVE_LOCAL_ID,
    PRIMITIVE_GROUP_VALUE,
    PRIMITIVE_BARRIER,
    PRIMITIVE_MEET,
} Primitive;

#define IR_MEET_NAME "__sub_group_meet"

/* A function that has a primitive's name, but a body or another type, is none. */
Primitive ir_primitive_of(const IrFunction *function);
Primitive called_primitive(const IrInstruction *instruction);

#endif
