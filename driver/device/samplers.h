/* driver/device/samplers.h: gives a program's constant samplers the form that the device library reads. */
#ifndef CLEF_DRIVER_DEVICE_SAMPLERS_H
#define CLEF_DRIVER_DEVICE_SAMPLERS_H

#include "ir/module.h"

void turn_samplers_into_flags(IrModule *module);

#endif
