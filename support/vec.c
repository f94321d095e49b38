/* support/vec.c: the growth of a VEC. */
#include "support/vec.h"

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, uint64_t needed, size_t item_size)
{
    size_t old_size = *capacity * item_size;
    uint64_t room = MAX(needed, MAX((uint64_t)*capacity * 2, (uint64_t)4));
    if (room > UINT32_MAX)
        heap_escape(arena->heap, OUTCOME_OUT_OF_MEMORY);
    void *grown = arena_alloc(arena, room * item_size);
    *capacity = (uint32_t)room;
    return old_size ? memcpy(grown, items, old_size) : grown;
}
