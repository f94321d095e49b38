/* support/config/prefix_map.h: -ffile-prefix-map= and its kin, which keep the build's folder out of what is built. */
#ifndef CLEF_SUPPORT_CONFIG_PREFIX_MAP_H
#define CLEF_SUPPORT_CONFIG_PREFIX_MAP_H

#include "support/arena.h"
#include "support/text.h"

/* A list, whose first item is the last flag. NULL is the empty one. */
typedef struct PrefixMap {
    const char *from, *to;
    const struct PrefixMap *earlier;
} PrefixMap;

/* As in GCC, the last flag that fits counts, and a prefix may end within a name. If none fits, this is `path`. */
static inline const char *prefix_map_apply(const PrefixMap *map, Arena *arena, const char *path)
{
    for (; map; map = map->earlier)
        if (text_starts_with(path, map->from))
            return arena_format(arena, "%s%s", map->to, path + strlen(map->from));
    return path;
}

#endif
