/* runtime/opencl/transfer.h: the copy of a box of bytes, which buffers and images share. */
#ifndef CLEF_RUNTIME_OPENCL_TRANSFER_H
#define CLEF_RUNTIME_OPENCL_TRANSFER_H

#include "runtime/opencl/memory.h"

/* One side of a copy. */
typedef struct Side {
    bool is_object; /* or else it is the host's memory */
    cl_mem object;
    const void *host;
    const size_t *origin;
    size_t row_pitch, slice_pitch;
    char *start; /* once it has been checked */
    size_t span;
} Side;

/* The rows of a box are numbered through all its slices. */
static inline char *row_of(const Side *side, const size_t *region, size_t row)
{
    return side->start + row / region[1] * side->slice_pitch + row % region[1] * side->row_pitch;
}

/* Sets `start` and `span` from the origin and the pitches. False if the box does not fit. A box's width is in bytes. */
bool place_side(Side *side, const size_t *region);
/* The command has been checked, and both sides have been placed. */
cl_int submit_copy(const Command *command, Side to, Side from, const size_t *region);

#endif
