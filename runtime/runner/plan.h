/* runtime/runner/plan.h: the files through which `clef run` speaks with the program that runs its kernels. That may be
 * for another processor, so each number is a little-endian word of 8 bytes, and a run of bytes follows its length.
 *
 * The plan:     the count of objects, and for each: its PlanObject, its element's size, its length, its first bytes,
 *               and for an image its dimensions, whether it is an array, three sizes, and its PixelFormat as it is;
 *               the count of steps, and for each: the kernel's index, the count of dimensions, three times an offset, a
 *               global size and a local size, and then the bytes of each argument. Those of a pointer or a handle are a
 *               word: an object's index, the size of local memory, or a sampler's flags. A queue_t has none.
 * The outcome:  the text of what went wrong; if that is empty, the bytes of each object. */
#ifndef CLEF_RUNTIME_RUNNER_PLAN_H
#define CLEF_RUNTIME_RUNNER_PLAN_H

typedef enum PlanObject { PLAN_BUFFER, PLAN_PIPE, PLAN_IMAGE } PlanObject;

#endif
