/* ir/interpreter/meetings.c: sub-groups. A work-item that calls __sub_group_meet() waits as it does at a barrier. Of a
 * sub-group's waiting work-items, those at the earliest place in the code go on; ir/passes/sub_groups.c says why that
 * brings them together again after a branch or a loop. */
#include <inttypes.h>

#include "ir/interpreter/machine.h"

/* A place in a function that was called is at that call. */
int vm_compare_places(const VmItem *a, const VmItem *b)
{
    for (uint32_t i = 0; i < MIN(a->frames.count, b->frames.count); i++) {
        const VmFrame *one = &a->frames.items[i], *other = &b->frames.items[i];
        if (one->function != other->function)
            return one->function->source->global.index < other->function->source->global.index ? -1 : 1;
        if (one->op != other->op)
            return one->op < other->op ? -1 : 1;
    }
    return 0;
}

static VmCell *cells_of(const VmItem *item)
{
    return item->cells + VEC_LAST(item->frames).base;
}

static uint32_t rules_of(const VmItem *item)
{
    return (uint32_t)cells_of(item)[VEC_LAST(item->frames).op->a].bits;
}

static uint64_t alike_of(const VmItem *item)
{
    return cells_of(item)[VEC_LAST(item->frames).op->b].bits;
}

static COLD void report_absence(Vm *vm, VmItem *first, uint32_t count, uint32_t size, bool have_others_ended)
{
    vm->item = first;
    vm_fault(vm, VM_BARRIERS,
             "makes this call, but only %" PRIu32 " of the %" PRIu32 " work-items of its sub-group do%s", count, size,
             have_others_ended ? "; the others have ended" : "");
}

static COLD void report_difference(Vm *vm, const VmItem *first, VmItem *other)
{
    vm->item = other;
    if (vm_checks(vm, VM_BARRIERS))
        vm_fault(vm, VM_BARRIERS, "differs from %s in an argument that must be the same throughout their sub-group",
                 vm_item_name(vm, &VEC_LAST(vm->groups), first->index));
}

/* NULL if none of them is at a meeting. */
static VmItem *find_earliest(VmItem *const *items, uint32_t count)
{
    VmItem *earliest = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (vm_is_at_meeting(items[i]) && (!earliest || vm_compare_places(items[i], earliest) < 0))
            earliest = items[i];
    return earliest;
}

static void leave_meeting(const Vm *vm, VmItem *item, uint32_t active)
{
    uint32_t fences = rules_of(item) & MEET_FENCES;
    if (fences & VM_LOCAL_FENCE)
        item->local_fence_stamp = vm->stamp;
    if (fences & VM_GLOBAL_FENCE)
        item->global_fence_stamp = vm->stamp;
    if (fences & VM_IMAGE_FENCE)
        item->image_fence_stamp = vm->stamp;
    cells_of(item)[VEC_LAST(item->frames).op->to] = (VmCell){active, 0};
}

/* The work-items are those of one sub-group that have not ended. */
static void end_earliest_meeting(Vm *vm, VmItem *const *items, uint32_t count)
{
    VmItem *first = find_earliest(items, count), *different = NULL;
    uint32_t active = 0, active_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        items[i]->is_held = !first || vm_compare_places(items[i], first) != 0;
        if (items[i]->is_held)
            continue;
        active |= 1U << items[i]->index % SUB_GROUP_SIZE;
        active_count++;
        different = different || alike_of(items[i]) == alike_of(first) ? different : items[i];
    }
    if (!first)
        return;
    uint32_t size = MIN(vm->item_count - first->index / SUB_GROUP_SIZE * SUB_GROUP_SIZE, SUB_GROUP_SIZE);
    if (rules_of(first) & MEET_WITH_ALL && active_count < size)
        report_absence(vm, first, active_count, size, active_count == count);
    else if (different)
        report_difference(vm, first, different);
    for (uint32_t i = 0; i < count; i++)
        if (!items[i]->is_held)
            leave_meeting(vm, items[i], active);
}

void vm_end_meetings(Vm *vm, uint32_t waiting_count)
{
    VmItem *const *items = vm->items.items;
    for (uint32_t start = 0, end = 0; start < waiting_count; start = end) {
        while (end < waiting_count && items[end]->index / SUB_GROUP_SIZE == items[start]->index / SUB_GROUP_SIZE)
            end++;
        end_earliest_meeting(vm, items + start, end - start);
    }
}
