/* runtime/interpreted/interpreted.h: a program whose kernels the engine has the interpreter run. It describes itself as
 * a compiled one does, so queues, events, pipes and device-side enqueue are the same for both. */
#ifndef CLEF_RUNTIME_INTERPRETED_INTERPRETED_H
#define CLEF_RUNTIME_INTERPRETED_INTERPRETED_H

#include "ir/interpreter/interpreter.h"
#include "runtime/engine/program.h"

typedef struct InterpretedProgram InterpretedProgram;

/* Gives the text that a launch's faults leave in Launch.fault, from malloc(), or NULL. It is called on the engine's
 * thread, when the faults are among the messages of the module's Context. */
typedef char *FaultReporter(Context *context);

/* The module has been linked with the device library. All is kept in its memory, and nothing else may use its Context
 * while a kernel runs. The options' host and services are set here. Call this inside heap_guard(). */
InterpretedProgram *interpreted_program_new(IrModule *module, VmOptions options, FaultReporter *report);
ProgramInfo *interpreted_program_info(InterpretedProgram *program);
Vm *interpreted_program_vm(const InterpretedProgram *program);

/* c_services.c: those of runtime/libc/host.h that a kernel has too. */
VmService find_c_library_service(const char *name);
/* If not, it notes a fault, whose text is `use` and then "a value that was never set". */
bool is_argument_set(const VmCall *call, size_t index, const char *use);

#endif
