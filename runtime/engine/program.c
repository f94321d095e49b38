/* runtime/engine/program.c: the table of services. */
#include "runtime/engine/program.h"

#include "runtime/engine/device_queue.h"
#include "runtime/engine/pipe.h"
#include "runtime/engine/print.h"
#include "runtime/engine/worker.h"

static const Service services[] = {
#define SERVICE(symbol, function) (Service)(function),
#include "runtime/engine/services.def"
#undef SERVICE
};

void program_connect(ProgramInfo *program)
{
    program->services = services;
}
