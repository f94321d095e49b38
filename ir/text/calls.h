/* ir/text/calls.h: lists a module's calls, each with the function that it really reaches. */
#ifndef CLEF_IR_TEXT_CALLS_H
#define CLEF_IR_TEXT_CALLS_H

#include "ir/module.h"

typedef enum IrCallsFormat { IR_CALLS_AS_TEXT, IR_CALLS_AS_JSON, IR_CALLS_AS_DOT } IrCallsFormat;

void ir_write_calls(IrModule *module, IrCallsFormat format, Buffer *out);

#endif
