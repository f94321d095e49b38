/* support/map.c: open addressing with linear probing, at most half full. */
#include "support/map.h"

#include "support/hash.h"

static MapEntry *find_entry(const Map *map, uint64_t key)
{
    uint32_t mask = map->capacity - 1;
    uint32_t index = (uint32_t)hash_mix(0, key) & mask;
    while (map->entries[index].key != key && map->entries[index].key != 0)
        index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find_entry(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const Map *map, uint64_t key)
{
    return map->count ? find_entry(map, key)->value : NULL;
}

void **map_slot(Arena *arena, Map *map, uint64_t key)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    MapEntry *entry = find_entry(map, key);
    if (!entry->key) {
        entry->key = key;
        map->count++;
    }
    return &entry->value;
}
