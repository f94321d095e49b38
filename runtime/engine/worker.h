/* runtime/engine/worker.h: a thread of the pool: the memory of the group that it runs, and its way out of a fault. */
#ifndef CLEF_RUNTIME_ENGINE_WORKER_H
#define CLEF_RUNTIME_ENGINE_WORKER_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

#include "runtime/engine/program.h"

enum { LOCAL_MEMORY_SIZE = 256 << 10, LARGEST_ALIGNMENT = 128 };

typedef struct Worker {
    char *local_memory, *item_memory;
    size_t item_memory_size;
    uint64_t scratch[SCRATCH_WORDS];
    GroupValues values;
    struct Launch *launch; /* while it runs a kernel */
    bool catches_faults;   /* only in native code */
    bool has_printed;

    /* A signal during a kernel sets these, and jumps to `escape`. */
    int signal;
    void *faulty_address;
    sigjmp_buf escape;

    void (*serve)(void);
    char *stack_top;
} Worker;

/* Starts a thread that runs `serve` for ever. False if it cannot. */
bool worker_start(void (*serve)(void));
/* NULL on any other thread. */
Worker *current_worker(void);
/* False if there is not so much memory. */
bool worker_reserve_item_memory(Worker *worker, size_t size, size_t alignment);
/* Whether the address of its last fault is just past the end of its stack. */
bool worker_has_overflowed(const Worker *worker);

/* Zeroed memory that ends as near as `alignment` allows to a page that cannot be touched; NULL if there is none. */
void *map_guarded(size_t size, size_t alignment);

/* to_global() and its kin. */
void *pointer_if_global(void *pointer);
void *pointer_if_local(void *pointer);
void *pointer_if_private(void *pointer);

static inline size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

#endif
