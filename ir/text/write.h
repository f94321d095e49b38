/* ir/text/write.h: writes IR as LLVM's text, which every LLVM from 14 to 22 reads.
 *
 * This folder holds both directions. For writing, start at write.c, which lays out a module; the print_*.c files
 * spell its instructions, values and types. For reading (read.h), scanner.re and grammar.y parse the text, and the
 * read*.c files are their actions. */
#ifndef CLEF_IR_TEXT_WRITE_H
#define CLEF_IR_TEXT_WRITE_H

#include "ir/module.h"

/* Appends to `out`, which may have a sink; the caller flushes it. */
void ir_write_module(IrModule *module, IrPointerStyle style, Buffer *out);

/* One function, to be read by people: the attributes and metadata that it names are not written. */
void ir_write_function(IrModule *module, IrFunction *function, IrPointerStyle style, Buffer *out);

/* It is told of each global, block and instruction when the text has come to the start of that one's line. */
typedef struct IrWriteObserver {
    void *context;
    void (*line_starts)(void *context, const IrValue *value);
    void (*definition_starts)(void *context, const IrType *named_struct);
} IrWriteObserver;

/* A series of texts shows people a module as it changes: first all its symbols, then any of its functions again, and
 * last the attribute groups and metadata that these have named. Each value keeps its name or number throughout, so the
 * numbers may be out of order, which LLVM would refuse. The series lives in the module's scratch arena. */
typedef struct IrPrinter IrSeries;
IrSeries *ir_begin_series(IrModule *module, IrPointerStyle style, Buffer *out, const IrWriteObserver *observer);
void ir_continue_series(IrSeries *series, IrFunction *function);
void ir_end_series(IrSeries *series);

#endif
