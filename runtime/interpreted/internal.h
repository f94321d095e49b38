/* runtime/interpreted/internal.h: what the files of this folder share. */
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

/* images.c. The first gives the value of the image that is this argument of a launch of the host's. */
VmCell add_image(Vm *vm, const Launch *root, size_t index);
void report_outside_image(VmCall *call);
void report_wrong_image_function(VmCall *call);

VmService find_interpreted_service(void *program, const char *name);
/* At a launch's end. */
void close_reservations(InterpretedProgram *program);

#endif
