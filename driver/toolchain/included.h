/* driver/toolchain/included.h: the files that other programs read for clef, which no output may replace. */
#ifndef CLEF_DRIVER_TOOLCHAIN_INCLUDED_H
#define CLEF_DRIVER_TOOLCHAIN_INCLUDED_H

#include "support/context.h"

/* Tells Context.note_file_read of the file, if it exists. */
void note_path_read(Context *context, const char *path);
/* The text of a regular file, or "": a file that is amiss is for the program that needs it to report. */
const char *peek_at_file(Context *context, const char *path);

/* Notes as read the files on which a rule for make depends. */
void note_prerequisites(Context *context, const char *rule);

/* Notes as read whatever `.incbin` and `.include` name in the text, and in the files that it includes. Tells
 * whether these have macros, which can put any name together from pieces. */
bool note_included_files(Context *context, const char *assembly);

#endif
