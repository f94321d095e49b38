/* support/heap.c: blocks from malloc() are kept on a list, so that all can be freed after a jump out of any depth.
 * A heap that has been lent a store (see heap_lend()) cuts its first blocks from that instead. */
#include "support/heap.h"

#include <stdlib.h>
#include <string.h>

#include "support/host/host.h"

struct HeapBlock {
    HeapBlock *previous, *next;
};

/* What precedes each block that is cut from the store. The address sanitizer is told that only the blocks' own bytes
 * may be touched, so a header also serves it as a gap between two blocks. */
typedef struct StoreBlock {
    _Alignas(max_align_t) size_t size;
} StoreBlock;

enum { LARGEST_STORE_BLOCK_SIZE = HUGE_PAGE_SIZE / 2 };

Outcome heap_guard(Heap *heap, void (*work)(void *context), void *context)
{
    jmp_buf escape;
    jmp_buf *outer = heap->escape;
    heap->escape = &escape;
    if (setjmp(escape) == 0) {
        work(context);
        heap->outcome = OUTCOME_FINISHED;
    }
    heap->escape = outer;
    return heap->outcome;
}

noreturn void heap_escape(Heap *heap, Outcome outcome)
{
    heap->outcome = outcome;
    longjmp(*heap->escape, 1);
}

static void link_block(Heap *heap, HeapBlock *block)
{
    *block = (HeapBlock){.next = heap->blocks};
    if (heap->blocks)
        heap->blocks->previous = block;
    heap->blocks = block;
}

static HeapBlock *unlink_block(Heap *heap, void *memory)
{
    HeapBlock *block = (HeapBlock *)memory - 1;
    if (block->previous)
        block->previous->next = block->next;
    else
        heap->blocks = block->next;
    if (block->next)
        block->next->previous = block->previous;
    return block;
}

static bool must_fail(Heap *heap, uint64_t size)
{
    return size > PTRDIFF_MAX - sizeof(HeapBlock) ||
           (heap->allocations_until_failure && --heap->allocations_until_failure == 0);
}

void heap_lend(Heap *heap, HeapStore *store)
{
    ASAN_POISON_MEMORY_REGION(store->bytes, sizeof store->bytes);
    /* A huge page must start at a multiple of its size, so the small pages are placed to end at one. */
    uintptr_t start = (uintptr_t)store->bytes;
    size_t unused = align_up(start + STORE_SMALL_SIZE, HUGE_PAGE_SIZE) - STORE_SMALL_SIZE - start;
    heap->store = heap->store_cursor = store->bytes + unused;
}

void heap_skip_small_pages(Heap *heap)
{
    if (heap->store && heap->store_cursor < heap->store + STORE_SMALL_SIZE)
        heap->store_cursor = heap->store + STORE_SMALL_SIZE;
}

/* An address below the store wraps round to a huge distance, so one comparison tests both ends. */
static bool is_in_store(const Heap *heap, const void *memory)
{
    return (uintptr_t)memory - (uintptr_t)heap->store < (uintptr_t)heap->store_cursor - (uintptr_t)heap->store;
}

/* Even an empty block takes a byte, so that its address lies inside the store. */
static size_t room_in_store(size_t size)
{
    return align_up(size + 1, sizeof(StoreBlock));
}

static size_t size_in_store(const void *memory)
{
    const StoreBlock *block = (const StoreBlock *)memory - 1;
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block);
    size_t size = block->size;
    ASAN_POISON_MEMORY_REGION(block, sizeof *block);
    return size;
}

/* NULL if there is no room. */
static void *cut_from_store(Heap *heap, uint64_t size)
{
    if (!heap->store || size > LARGEST_STORE_BLOCK_SIZE)
        return NULL;
    size_t room = room_in_store(size);
    size_t start = (size_t)(heap->store_cursor - heap->store), end = start + sizeof(StoreBlock) + room;
    if (end > STORE_SMALL_SIZE + HUGE_PAGE_SIZE)
        return NULL;
    if (start <= STORE_SMALL_SIZE && end > STORE_SMALL_SIZE)
        host_prefer_huge_page(heap->store + STORE_SMALL_SIZE, HUGE_PAGE_SIZE);
    StoreBlock *block = (StoreBlock *)heap->store_cursor;
    ASAN_UNPOISON_MEMORY_REGION(block, sizeof *block + size);
    block->size = size;
    ASAN_POISON_MEMORY_REGION(block, sizeof *block);
    heap->store_cursor = heap->store + end;
    return block + 1;
}

static void return_to_store(Heap *heap, char *memory)
{
    size_t room = room_in_store(size_in_store(memory));
    ASAN_POISON_MEMORY_REGION(memory, room);
    if (memory + room == heap->store_cursor)
        heap->store_cursor = memory - sizeof(StoreBlock);
}

static void *reallocate(Heap *heap, void *memory, uint64_t size)
{
    HeapBlock *old = memory ? unlink_block(heap, memory) : NULL;
    HeapBlock *block = must_fail(heap, size) ? NULL : realloc(old, sizeof(HeapBlock) + size);
    if (!block) {
        if (old)
            link_block(heap, old);
        heap_escape(heap, OUTCOME_OUT_OF_MEMORY);
    }
    link_block(heap, block);
    return block + 1;
}

void *heap_alloc(Heap *heap, uint64_t size)
{
    void *memory = cut_from_store(heap, size);
    return memory ? memory : reallocate(heap, NULL, size);
}

void *heap_alloc_zeroed(Heap *heap, uint64_t size)
{
    HeapBlock *block = must_fail(heap, size) ? NULL : calloc(1, sizeof(HeapBlock) + size);
    if (!block)
        heap_escape(heap, OUTCOME_OUT_OF_MEMORY);
    link_block(heap, block);
    return block + 1;
}

void *heap_resize(Heap *heap, void *memory, uint64_t size)
{
    if (!memory)
        return heap_alloc(heap, size);
    if (!is_in_store(heap, memory))
        return reallocate(heap, memory, size);
    size_t old_size = size_in_store(memory);
    void *moved = memcpy(heap_alloc(heap, size), memory, MIN(size, old_size));
    ASAN_POISON_MEMORY_REGION(memory, old_size);
    return moved;
}

void *heap_alloc_huge(Heap *heap)
{
    HeapBlock *block = must_fail(heap, HUGE_PAGE_SIZE) ? NULL : host_alloc_huge_page(HUGE_PAGE_SIZE);
    if (!block)
        heap_escape(heap, OUTCOME_OUT_OF_MEMORY);
    link_block(heap, block);
    return block + 1;
}

void heap_free(Heap *heap, void *memory)
{
    if (is_in_store(heap, memory))
        return_to_store(heap, memory);
    else if (memory)
        free(unlink_block(heap, memory));
}

void heap_release(Heap *heap)
{
    while (heap->blocks) {
        HeapBlock *block = heap->blocks;
        heap->blocks = block->next;
        free(block);
    }
}
