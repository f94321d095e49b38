/* driver/workbench/workbench.h: the workbench shows people what the compiler made of a source: its tokens, its typed
 * tree and the reasons for it, its kernels, and the page of `clef show`. It calls the steps of driver/compile.h, which
 * know nothing of it. */
#ifndef CLEF_DRIVER_WORKBENCH_WORKBENCH_H
#define CLEF_DRIVER_WORKBENCH_WORKBENCH_H

#include "driver/compile.h"

/* As compile(), but for every format. */
void compile_or_show(Job *job, SourceFile *source, Format format, Buffer *out);

#endif
