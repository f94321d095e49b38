/* driver/device/kernels.h: -fwork-groups, which makes a program ready for the engine in runtime/. */
#ifndef CLEF_DRIVER_DEVICE_KERNELS_H
#define CLEF_DRIVER_DEVICE_KERNELS_H

#include "driver/job.h"
#include "ir/passes/work_group/work_group.h"

/* The module has been linked with the device library. Errors are fatal. */
IrKernels kernels_lower(Job *job, IrModule *module);

#endif
