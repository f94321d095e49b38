/* driver/toolchain/stack_note.h: takes .note.GNU-stack out of what llc writes. */
#ifndef CLEF_DRIVER_TOOLCHAIN_STACK_NOTE_H
#define CLEF_DRIVER_TOOLCHAIN_STACK_NOTE_H

#include "support/buffer.h"

void remove_stack_note_from_object(Buffer *object);
void remove_stack_note_from_assembly(Buffer *assembly);

#endif
