/* support/map.h: a hash table from a non-zero word, usually an interned pointer, to a pointer. It lives in an arena,
 * and a zeroed Map is empty. It cannot be walked, so no output can come to depend on addresses. */
#ifndef CLEF_SUPPORT_MAP_H
#define CLEF_SUPPORT_MAP_H

#include "support/arena.h"

typedef struct MapEntry {
    uint64_t key;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

static inline uint64_t map_key(const void *pointer)
{
    return (uintptr_t)pointer;
}

/* NULL if the key is absent. */
void *map_get(const Map *map, uint64_t key);
/* The place of the key's value, which is NULL for a new key. It is valid until the next key is added. */
void **map_slot(Arena *arena, Map *map, uint64_t key);

#endif
