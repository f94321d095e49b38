/* support/arena.h: allocation by moving a pointer. Nothing is freed singly: an arena is rewound to a mark, or dies
 * with its heap. Every allocation is aligned to 8 bytes. */
#ifndef CLEF_SUPPORT_ARENA_H
#define CLEF_SUPPORT_ARENA_H

#include <string.h>

#include "support/heap.h"

/* To the address sanitizer a chunk is one object, so it is told which bytes are in use, and they get gaps between. */
enum { ARENA_GAP = HAS_ADDRESS_SANITIZER ? 16 : 0 };

typedef struct ArenaChunk ArenaChunk;

/* `(Arena){.heap = heap}` is empty and ready. */
typedef struct Arena {
    char *cursor, *limit;
    ArenaChunk *chunk, *spare;
    Heap *heap;
} Arena;

typedef struct ArenaMark {
    ArenaChunk *chunk;
    char *cursor;
} ArenaMark;

void *arena_alloc_in_new_chunk(Arena *arena, uint64_t size);

/* Sizes have 64 bits on every host, so that one which is too large for a size_t is refused, and not cut short. */
static inline void *arena_alloc(Arena *arena, uint64_t size)
{
    uint64_t room = align_up(size, 8) + ARENA_GAP;
    char *memory = arena->cursor;
    if (UNLIKELY(room >= (size_t)(arena->limit - memory)))
        memory = arena_alloc_in_new_chunk(arena, room);
    else
        arena->cursor += room;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

static inline void *arena_zeroed(Arena *arena, uint64_t size)
{
    return memset(arena_alloc(arena, size), 0, size);
}

#define ARENA_NEW(arena, T) ((T *)arena_zeroed(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_zeroed(arena, (uint64_t)sizeof(T) * (count)))

void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy with a NUL after it. */
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

static inline ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){arena->chunk, arena->cursor};
}

/* Gives back all that was allocated since `mark`; a zeroed mark is the start. The chunks are kept for reuse. */
void arena_rewind(Arena *arena, ArenaMark mark);

#endif
