/* support/arena.c: an arena's chunks. They start small, so that a small input touches few pages, and double; a large
 * input soon gets huge pages. */
#include "support/arena.h"

#include <stdarg.h>
#include <stdio.h>

enum { FIRST_CHUNK_SIZE = 16 << 10, LARGEST_SMALL_CHUNK_SIZE = 512 << 10 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    char bytes[];
};

/* Reuses a chunk that arena_rewind() gave back, if one is large enough. */
static ArenaChunk *take_chunk(Arena *arena, size_t needed)
{
    while (arena->spare) {
        ArenaChunk *spare = arena->spare;
        arena->spare = spare->previous;
        if (spare->size >= needed)
            return spare;
        heap_free(arena->heap, spare);
    }
    size_t usual = arena->chunk ? arena->chunk->size * 2 : FIRST_CHUNK_SIZE;
    size_t huge = HEAP_HUGE_SIZE - sizeof(ArenaChunk);
    size_t size = MAX(usual > LARGEST_SMALL_CHUNK_SIZE ? huge : usual, needed);
    ArenaChunk *chunk =
        size == huge ? heap_alloc_huge(arena->heap) : heap_alloc(arena->heap, sizeof(ArenaChunk) + size);
    chunk->size = size;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    return chunk;
}

void *arena_alloc_in_new_chunk(Arena *arena, uint64_t size)
{
    if (size > PTRDIFF_MAX)
        heap_escape(arena->heap, OUTCOME_OUT_OF_MEMORY);
    ArenaChunk *chunk = take_chunk(arena, size);
    chunk->previous = arena->chunk;
    arena->chunk = chunk;
    arena->cursor = chunk->bytes + size;
    arena->limit = chunk->bytes + chunk->size;
    return chunk->bytes;
}

void arena_rewind(Arena *arena, ArenaMark mark)
{
    const char *used_end = arena->cursor;
    while (arena->chunk != mark.chunk) {
        ArenaChunk *chunk = arena->chunk;
        arena->chunk = chunk->previous;
        chunk->previous = arena->spare;
        arena->spare = chunk;
        ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
        used_end = NULL;
    }
    arena->cursor = mark.cursor;
    arena->limit = mark.chunk ? mark.chunk->bytes + mark.chunk->size : NULL;
    ASAN_POISON_MEMORY_REGION(arena->cursor, (size_t)((used_end ? used_end : arena->limit) - arena->cursor));
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_alloc(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
