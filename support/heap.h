/* support/heap.h: the owner of all the memory of one compilation, and its one way out.
 * No allocation returns NULL: when memory runs out, or an error is fatal, control jumps back to heap_guard(), and
 * heap_release() frees whatever was in use. So nothing below the driver needs clean-up code. */
#ifndef CLEF_SUPPORT_HEAP_H
#define CLEF_SUPPORT_HEAP_H

#include <setjmp.h>
#include <stdnoreturn.h>

#include "support/compiler.h"

/* The address sanitizer knows only malloc()'s blocks. An allocator that cuts up memory itself tells it which bytes are
 * not in use, by "poisoning" them. */
#if HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

/* OUTCOME_STOPPED means that a fatal error was reported. */
typedef enum Outcome { OUTCOME_FINISHED, OUTCOME_STOPPED, OUTCOME_OUT_OF_MEMORY } Outcome;

typedef struct HeapBlock HeapBlock;

/* A zeroed Heap is empty and ready. */
typedef struct Heap {
    HeapBlock *blocks;
    char *store, *store_cursor; /* see heap_lend() */
    jmp_buf *escape;
    Outcome outcome;
    size_t allocations_until_failure; /* lets tests make the nth allocation fail; 0 means never */
} Heap;

/* Runs `work`, and tells whether it finished. Guards nest. */
Outcome heap_guard(Heap *heap, void (*work)(void *context), void *context);
noreturn void heap_escape(Heap *heap, Outcome outcome);

/* Faulting in one huge page takes about as long as 40 to 60 of the 512 small ones that it stands for. */
enum { HUGE_PAGE_SIZE = 2 << 20, HEAP_HUGE_SIZE = HUGE_PAGE_SIZE - 16 };

/* Static memory that a short-lived program lends to one heap, which cuts its first blocks from it with no system call,
 * and reuses only the last. A small input needs only the few small pages at its start; a huge page follows them. */
enum { STORE_SMALL_SIZE = 512 << 10 };
typedef struct HeapStore {
    char bytes[STORE_SMALL_SIZE + 2 * HUGE_PAGE_SIZE];
} HeapStore;
void heap_lend(Heap *heap, HeapStore *store);
/* Goes straight to the huge page, for an input that is known to need it. */
void heap_skip_small_pages(Heap *heap);

void *heap_alloc(Heap *heap, uint64_t size);
/* A large one takes up the system's memory only where it is written. */
void *heap_alloc_zeroed(Heap *heap, uint64_t size);
/* HEAP_HUGE_SIZE bytes that the system may give as one huge page. */
void *heap_alloc_huge(Heap *heap);
void *heap_resize(Heap *heap, void *memory, uint64_t size);
void heap_free(Heap *heap, void *memory);
void heap_release(Heap *heap);

#endif
