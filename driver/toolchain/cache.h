/* driver/toolchain/cache.h: machine code that has been made before, in the user's cache folder. The cache is only a
 * help: what cannot be read is made again, and what cannot be written is not kept. */
#ifndef CLEF_DRIVER_TOOLCHAIN_CACHE_H
#define CLEF_DRIVER_TOOLCHAIN_CACHE_H

#include "driver/job.h"
#include "support/digest.h"

/* Appends the entry to `out`. False if there is none, or it is damaged. */
bool cache_read(Job *job, Digest key, Buffer *out);
/* Also removes the entries that were used longest ago, until the cache is within its size. */
void cache_write(Job *job, Digest key, const char *bytes, size_t size);

#endif
