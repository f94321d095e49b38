/* driver/rows.h: the files of rows that --builtins names. */
#ifndef CLEF_DRIVER_ROWS_H
#define CLEF_DRIVER_ROWS_H

#include "driver/job.h"
#include "sema/builtin/reader.h"

extern const WriterNames writer_names;

/* Reads the job's files into a new sema, and applies -cl-ext to what they declare. A fault ends the job. */
void rows_read(Job *job, Sema *sema);
/* Reads into a sema of the device library the files that `program` was compiled with, if they have bodies. */
void rows_read_for_library(Sema *sema, const Context *program);

#endif
