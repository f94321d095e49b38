/* driver/toolchain/half_routines.h: lets code that has halves in it link with a bare-metal libgcc. */
#ifndef CLEF_DRIVER_TOOLCHAIN_HALF_ROUTINES_H
#define CLEF_DRIVER_TOOLCHAIN_HALF_ROUTINES_H

#include "ir/module.h"

void name_half_routines_as_libgcc(IrModule *module);

#endif
