/* runtime/engine/sub_groups.c: schedules the sub-groups of a group that runs as machine code. A sub-group can go on
 * only at the earliest region that one of its work-items waits for. Of those regions the group takes the next after the
 * last one, round and round, so that a sub-group which spins does not hold up the others. */
#include "runtime/engine/sub_groups.h"

static uint32_t least_of(const uint32_t *numbers, size_t count)
{
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        least = numbers[i] < least ? numbers[i] : least;
    return least;
}

static uint32_t places_of(uint32_t wanted, const uint32_t *numbers, size_t count)
{
    uint32_t places = 0;
    for (size_t i = 0; i < count; i++)
        places |= (uint32_t)(numbers[i] == wanted) << i;
    return places;
}

uint32_t choose_next_region(const uint32_t *awaited, size_t item_count, uint32_t masked_count, uint32_t last,
                            uint32_t *active)
{
    uint32_t earliest[MOST_SUB_GROUPS], least = UINT32_MAX, next = masked_count;
    size_t count = sub_group_count(item_count);
    for (size_t i = 0, first = 0; i < count; i++, first += SUB_GROUP_SIZE) {
        uint32_t own = earliest[i] = least_of(awaited + first, largest_sub_group(item_count - first));
        least = own < least ? own : least;
        next = own > last && own < next ? own : next;
    }
    next = next < masked_count ? next : least;
    for (size_t i = 0, first = 0; i < count; i++, first += SUB_GROUP_SIZE)
        active[i] = earliest[i] == next ? places_of(next, awaited + first, largest_sub_group(item_count - first)) : 0;
    return next;
}
