/* driver/workbench/reflect.h: what a host needs to know to call a source's kernels, as JSON. */
#ifndef CLEF_DRIVER_WORKBENCH_REFLECT_H
#define CLEF_DRIVER_WORKBENCH_REFLECT_H

#include "driver/job.h"

/* Writes nothing after an error. */
void reflect(Job *job, SourceFile *source, Buffer *out);

#endif
