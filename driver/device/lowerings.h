/* driver/device/lowerings.h: lowerings for the builtins that a module declares without one, as Clang's IR does. */
#ifndef CLEF_DRIVER_DEVICE_LOWERINGS_H
#define CLEF_DRIVER_DEVICE_LOWERINGS_H

#include "ir/module.h"

/* In IR from elsewhere, a function with a builtin's name but none of its signatures may be a builtin that clef lacks,
 * and gets a warning. In a source it is known to be the program's own. */
void supply_lowerings(IrModule *module, bool is_from_source);

#endif
