/* driver/device/c_library.h: adds runtime/libc/, clef's own small C library, to what is to be interpreted. */
#ifndef CLEF_DRIVER_DEVICE_C_LIBRARY_H
#define CLEF_DRIVER_DEVICE_C_LIBRARY_H

#include "driver/device/library.h"
#include "driver/job.h"

/* Sets the job's target, and puts the library's headers in the place of the system's. Call it before compile_prepare().
 */
void c_library_prepare_job(Job *job);
/* These give NULL after an error. The second links it only for a builtin such as __builtin_strlen, which native code
 * takes from the system's library. */
IrModule *c_library_link(Job *job, IrModule *program);
IrModule *c_library_link_to_kernels(Job *job, IrModule *kernels);

/* Each ends with a zeroed file; make/c_library.mk embeds them. */
extern const LibraryFile c_library_headers[], c_library_sources[];
/* Whether a builtin may call the function of this name, as __builtin_strlen calls strlen. */
bool c_library_serves_builtin(Job *job, const char *name);

#endif
