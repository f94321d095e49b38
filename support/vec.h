/* support/vec.h: growable arrays in an arena. A zeroed VEC is empty. Growing moves the items. */
#ifndef CLEF_SUPPORT_VEC_H
#define CLEF_SUPPORT_VEC_H

#include "support/arena.h"

#define VEC(T)                                                                                                         \
    struct {                                                                                                           \
        T *items;                                                                                                      \
        uint32_t count, capacity;                                                                                      \
    }

/* Returns room for at least `needed` items that starts with the old ones, and updates `capacity`. */
void *vec_grow(Arena *arena, void *items, uint32_t *capacity, uint64_t needed, size_t item_size);

/* These evaluate `vec` more than once, and `item` must not change the same VEC. */
#define VEC_RESERVE(arena, vec, needed)                                                                                \
    (UNLIKELY((needed) > (vec).capacity)                                                                               \
         ? (void)((vec).items = vec_grow(arena, (void *)(vec).items, &(vec).capacity, needed, sizeof *(vec).items))    \
         : (void)0)
#define VEC_PUSH(arena, vec, ...)                                                                                      \
    (VEC_RESERVE(arena, vec, (size_t)(vec).count + 1), (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)
#define VEC_POP(vec) ((vec).items[--(vec).count])
#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
/* `item` points at each item in turn. The body must not push to `vec`. */
#define VEC_FOR_EACH(item, vec)                                                                                        \
    for (__typeof__((vec).items[0]) *item = (vec).items; item && item != (vec).items + (vec).count; item++)

/* A binary search. `is_before` is a condition on the index `i` that holds for the first items and for none after them;
 * `found` is set to how many those are. COUNT_BEFORE(n, 3, sorted[i] < 5) gives 2 for {1, 4, 9}. */
#define COUNT_BEFORE(found, count, is_before)                                                                          \
    do {                                                                                                               \
        uint32_t end = (count);                                                                                        \
        for ((found) = 0; (found) < end;) {                                                                            \
            uint32_t i = (found) + (end - (found)) / 2;                                                                \
            if (is_before)                                                                                             \
                (found) = i + 1;                                                                                       \
            else                                                                                                       \
                end = i;                                                                                               \
        }                                                                                                              \
    } while (0)

#endif
