/* runtime/interpreted/internal.h: what program.c and services.c share. */
#ifndef CLEF_RUNTIME_INTERPRETED_INTERNAL_H
#define CLEF_RUNTIME_INTERPRETED_INTERNAL_H

#include "runtime/engine/launch.h"
#include "runtime/engine/pipe.h"
#include "runtime/engine/worker.h"
#include "runtime/interpreted/interpreted.h"

typedef struct OpenReservation {
    Pipe *pipe;
    Reservation id;
    bool is_for_writing, is_open;
    Loc loc;
} OpenReservation;

typedef VEC(OpenReservation *) OpenReservations;

struct InterpretedProgram {
    ProgramInfo info;
    IrModule *module;
    Vm *vm;
    FaultReporter *report;
    Map kernels; /* by function */

    Mutex lock; /* the machine runs one launch at a time */
    bool is_ready, is_broken;
    Launch *launch;
    Arena launch_arena;
    Map event_references; /* how many of each event's the kernels hold */
    Map reservations_by_id;
    OpenReservations reservations; /* those that this launch has made */
};

const KernelInfo *interpreted_kernel_of(InterpretedProgram *program, IrFunction *function, bool is_block);

VmService find_interpreted_service(void *program, const char *name);
/* At a launch's end. */
void close_reservations(InterpretedProgram *program);

#endif
