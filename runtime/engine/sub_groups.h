/* runtime/engine/sub_groups.h: how a group falls into sub-groups, and whose turn it is when they go different ways. */
#ifndef CLEF_RUNTIME_ENGINE_SUB_GROUPS_H
#define CLEF_RUNTIME_ENGINE_SUB_GROUPS_H

#include <stdint.h>

#include "runtime/engine/program.h"

static inline size_t sub_group_count(size_t item_count)
{
    return item_count / SUB_GROUP_SIZE + (item_count % SUB_GROUP_SIZE != 0);
}

static inline size_t largest_sub_group(size_t item_count)
{
    return item_count < SUB_GROUP_SIZE ? item_count : SUB_GROUP_SIZE;
}

/* For a work-group function (ir/passes/work_group/meetings.c). `awaited` has the number of the region that each
 * work-item waits for. The regions below `masked_count` may run for only some work-items, and are numbered in the order
 * of the code. Gives the region to run after `last`. If that is a masked one, `active` says which work-items of each
 * sub-group are to run it, with a bit for each. */
uint32_t choose_next_region(const uint32_t *awaited, size_t item_count, uint32_t masked_count, uint32_t last,
                            uint32_t *active);

#endif
