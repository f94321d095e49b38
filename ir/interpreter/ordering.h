/* ir/interpreter/ordering.h: what races.c asks of ordering.c, which follows atomics and fences. */
#ifndef CLEF_IR_INTERPRETER_ORDERING_H
#define CLEF_IR_INTERPRETER_ORDERING_H

#include "ir/interpreter/memory.h"

/* Added to a stamp, this stands for the part of that run which follows its first release. */
enum { VM_AFTER_RELEASE = 2 };

/* For each atomic access to the host's byte at `place`. What was released there is lost unless the last write to it
 * was atomic too. */
void vm_synchronize(Vm *vm, const void *place, bool writes, bool was_atomic);
/* Whether the running work-item has acquired what was done in this address space at some time from `first` to `last`.
 */
bool vm_has_acquired(Vm *vm, unsigned space, uint32_t first, uint32_t last);
/* Counts memory that the check for races is about to take. */
void vm_charge_shadow(Vm *vm, uint64_t size);

#endif
