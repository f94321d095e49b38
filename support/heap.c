/* support/heap.c: malloc'd blocks on a list, so that all can be freed after a jump out of any depth. */
#include "support/heap.h"

#include <stdlib.h>
#include <sys/mman.h>

struct HeapBlock {
    HeapBlock *previous, *next;
};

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

static bool must_fail(Heap *heap, size_t size)
{
    return size > PTRDIFF_MAX - sizeof(HeapBlock) ||
           (heap->allocations_until_failure && --heap->allocations_until_failure == 0);
}

void *heap_resize(Heap *heap, void *memory, size_t size)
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

void *heap_alloc(Heap *heap, size_t size)
{
    return heap_resize(heap, NULL, size);
}

void *heap_alloc_huge(Heap *heap)
{
    size_t size = sizeof(HeapBlock) + HEAP_HUGE_SIZE;
    HeapBlock *block = must_fail(heap, size) ? NULL : aligned_alloc(size, size);
    if (!block)
        heap_escape(heap, OUTCOME_OUT_OF_MEMORY);
    madvise(block, size, MADV_HUGEPAGE); /* only advice, so it may fail */
    link_block(heap, block);
    return block + 1;
}

void heap_free(Heap *heap, void *memory)
{
    if (memory)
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
