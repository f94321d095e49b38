/* ir/bitcode/write.h: writes IR as LLVM's bitcode, which every LLVM from 14 to 22 reads as it would read the text.
 * Bitcode is a stream of bits that holds nested blocks of records, each a code and a list of numbers. stream.c
 * writes that container, survey.c numbers what records refer to, and write.c, the place to start, lays out the
 * module. */
#ifndef CLEF_IR_BITCODE_WRITE_H
#define CLEF_IR_BITCODE_WRITE_H

#include "ir/module.h"

/* Appends to `out`. IR that was read from text can hold metadata and attributes that mean nothing to clef, and so have
 * no encoding; then there is an error, and nothing is written. */
void bitcode_write_module(IrModule *module, IrPointerStyle style, Buffer *out);

#endif
