/* ir/interpreter/races.c: finds data races (OpenCL API, "Memory Ordering Rules"). Two accesses to one place race if one
 * writes, one is not atomic, and nothing orders them. They are ordered if one work-item made both, if a barrier that
 * fences their address space lies between them, or if the first was released and the second has acquired it.
 *
 * Each place remembers its last write and one read, with the stamp of who made it (machine.h). Work-items run in turn,
 * so comparing that stamp with those of the group's start and of the last barrier tells most of this. ordering.c tells
 * the rest. */
#include <inttypes.h>
#include <stdlib.h>

#include "ir/interpreter/ordering.h"

/* A stamp has these in its two low bits. What the higher one means depends on the kind of access. */
enum {
    IS_ATOMIC = 1,
    IS_NARROW = 2,                      /* of an atomic: its scope is only a work-group */
    IS_SHARED = 2,                      /* of a plain read: other work-items have read it too */
    IS_AFTER_RELEASE = VM_AFTER_RELEASE /* of a plain write */
};
enum { PAGE_SHIFT = 8, PAGE_RECORDS = 1 << PAGE_SHIFT, WORD_SHIFT = 2 };
#define MOST_SHADOW ((uint64_t)2 << 30)

typedef struct Access {
    uint32_t stamp; /* 0 if there has been none */
    Loc loc;
} Access;

typedef struct VmRecord {
    Access write, read;
} VmRecord;

static uint64_t page_count(const VmObject *object)
{
    return (object->size >> object->cell_shift >> PAGE_SHIFT) + 1;
}

static void free_pages(Vm *vm, VmRecord **pages, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        if (pages[i]) {
            heap_free(vm->heap, pages[i]);
            vm->shadow_size -= PAGE_RECORDS * sizeof(VmRecord);
        }
    }
    heap_free(vm->heap, pages);
}

void vm_forget_accesses(Vm *vm, VmObject *object)
{
    free_pages(vm, object->pages, page_count(object));
    object->pages = NULL;
}

static void make_table(Vm *vm, VmObject *object, uint8_t cell_shift)
{
    object->cell_shift = cell_shift;
    object->pages = heap_alloc_zeroed(vm->heap, page_count(object) * sizeof(VmRecord *));
}

void vm_charge_shadow(Vm *vm, uint64_t size)
{
    if ((vm->shadow_size += size) > MOST_SHADOW && !vm->is_stopped)
        vm_fault(vm, VM_ALWAYS,
                 "touches more memory than can be checked for races in %" PRIu64 " MiB; leave that check out",
                 MOST_SHADOW >> 20);
}

static COLD VmRecord *make_page(Vm *vm)
{
    size_t size = PAGE_RECORDS * sizeof(VmRecord);
    vm_charge_shadow(vm, size);
    return heap_alloc_zeroed(vm->heap, size);
}

static inline VmRecord *record_at(Vm *vm, VmObject *object, uint64_t index)
{
    VmRecord **page = &object->pages[index >> PAGE_SHIFT];
    if (UNLIKELY(!*page))
        *page = make_page(vm);
    return *page + index % PAGE_RECORDS;
}

/* An object has a record for each word, until a smaller part of one is accessed. */
static COLD void refine(Vm *vm, VmObject *object)
{
    VmRecord **old = object->pages;
    uint64_t count = page_count(object);
    make_table(vm, object, 0);
    for (uint64_t page = 0; page < count && !vm->is_stopped; page++)
        for (uint64_t byte = page << PAGE_SHIFT << WORD_SHIFT;
             old[page] && byte >> WORD_SHIFT >> PAGE_SHIFT == page && byte < object->size; byte++)
            *record_at(vm, object, byte) = old[page][(byte >> WORD_SHIFT) % PAGE_RECORDS];
    free_pages(vm, old, count);
}

static const VmGroup *group_of(const Vm *vm, uint32_t stamp)
{
    uint32_t count;
    COUNT_BEFORE(count, vm->groups.count, vm->groups.items[i].first_stamp <= stamp);
    return &vm->groups.items[count - 1];
}

static uint32_t item_of(const VmGroup *group, uint32_t stamp)
{
    return (stamp - group->first_stamp) / VM_STAMP_STEP %
           (group->local_size[0] * group->local_size[1] * group->local_size[2]);
}

static bool is_own(const Vm *vm, uint32_t stamp)
{
    return stamp >= vm->group_stamp && item_of(&VEC_LAST(vm->groups), stamp) == vm->item->index;
}

/* Local memory starts afresh with each group. */
static inline bool is_before_fence(const Vm *vm, const VmObject *object, uint32_t stamp)
{
    if (object->space == IR_LOCAL)
        return stamp < vm->local_fence_stamp;
    return stamp == 0 ||
           (stamp >= vm->group_stamp && stamp < (object->image ? vm->image_fence_stamp : vm->global_fence_stamp));
}

/* sub_group_barrier() orders the accesses of one sub-group. */
static inline bool is_before_sub_group_fence(const Vm *vm, const VmObject *object, uint32_t stamp)
{
    const VmItem *item = vm->item;
    uint32_t fence = object->space == IR_LOCAL ? item->local_fence_stamp
                     : object->image           ? item->image_fence_stamp
                                               : item->global_fence_stamp;
    return UNLIKELY(stamp < fence) && stamp >= vm->group_stamp &&
           item_of(&VEC_LAST(vm->groups), stamp) / SUB_GROUP_SIZE == item->index / SUB_GROUP_SIZE;
}

static bool is_ordered(Vm *vm, unsigned space, Access earlier, bool was_write)
{
    uint32_t stamp = earlier.stamp & -(uint32_t)VM_STAMP_STEP;
    bool is_plain = !(earlier.stamp & IS_ATOMIC);
    if (is_own(vm, stamp)) /* who else has read it is not known, so any acquire may have ordered that */
        return was_write || !is_plain || !(earlier.stamp & IS_SHARED) || vm_has_acquired(vm, space, 0, UINT32_MAX);
    stamp |= was_write && is_plain ? earlier.stamp & IS_AFTER_RELEASE : 0;
    return vm_has_acquired(vm, space, stamp, stamp);
}

static const char *reason_for_race(Vm *vm, const VmObject *object, unsigned access, Access earlier)
{
    if (access & VM_IS_ATOMIC && earlier.stamp & IS_ATOMIC)
        return "they are in different work-groups, but the atomic's scope is only a work-group";
    if (earlier.stamp < vm->group_stamp)
        return vm->ordering ? "they are in different work-groups, and no release and acquire of global memory with "
                              "the device's scope lie between them"
                            : "they are in different work-groups, which no barrier can order";
    if (earlier.stamp < (object->space == IR_LOCAL ? vm->item->local_fence_stamp : vm->item->global_fence_stamp))
        return "they are in different sub-groups, which sub_group_barrier does not order";
    return object->space == IR_LOCAL ? "no barrier with CLK_LOCAL_MEM_FENCE lies between them"
           : object->image           ? "no barrier with CLK_IMAGE_MEM_FENCE lies between them"
                                     : "no barrier with CLK_GLOBAL_MEM_FENCE lies between them";
}

/* Called for an earlier access that no barrier puts before this one. */
static COLD void judge(Vm *vm, const VmObject *object, uint64_t offset, unsigned access, Access earlier, bool was_write)
{
    if (is_before_sub_group_fence(vm, object, earlier.stamp) || is_ordered(vm, object->space, earlier, was_write))
        return;
    vm->has_local_race |= object->space == IR_LOCAL;
    if (vm_count_known_race(vm, earlier.loc))
        return;
    uint32_t stamp = earlier.stamp & -(uint32_t)VM_STAMP_STEP;
    const VmGroup *group = group_of(vm, stamp);
    const char *other = is_own(vm, stamp) ? "another work-item" : vm_item_name(vm, group, item_of(group, stamp));
    const char *verb = was_write ? "writes" : "reads", *place = vm_place_name(vm, object, (int64_t)offset);
    vm_race_fault(vm,
                  arena_format(&vm->launch_arena, "%s %s, which %s %s; %s", access & VM_WRITES ? "writes" : "reads",
                               place, other, verb, reason_for_race(vm, object, access, earlier)),
                  earlier.loc, arena_format(&vm->launch_arena, "%s %s it here", other, verb));
}

/* Two atomics do not race if each is in the other's scope. */
static inline bool may_race(const Vm *vm, const VmObject *object, Access earlier, Access now)
{
    if ((earlier.stamp ^ now.stamp) < VM_STAMP_STEP || is_before_fence(vm, object, earlier.stamp))
        return false;
    return !(earlier.stamp & now.stamp & IS_ATOMIC) ||
           ((earlier.stamp | now.stamp) & IS_NARROW && earlier.stamp < vm->group_stamp);
}

/* Of the reads that are not ordered, the first is kept: it is the likeliest not to be the next writer's own. */
static inline void note_read(const Vm *vm, const VmObject *object, VmRecord *record, Access now)
{
    Access *kept = &record->read;
    if (is_before_fence(vm, object, kept->stamp) || (kept->stamp & ~now.stamp & IS_ATOMIC) ||
        is_before_sub_group_fence(vm, object, kept->stamp))
        *kept = now;
    else if (!(kept->stamp & IS_SHARED) && (kept->stamp ^ now.stamp) >= VM_STAMP_STEP && !is_own(vm, kept->stamp) &&
             !(now.stamp & IS_ATOMIC))
        kept->stamp |= IS_SHARED;
}

/* Buffers that overlap keep their records in the largest of them, which covers them all. */
static COLD VmObject *keeper_of_records(Vm *vm, VmObject *object)
{
    VmObject *keeper = object;
    for (uint32_t i = 0; object->kind == VM_BUFFER && i < vm->buffer_slots.count; i++) {
        VmObject *other = &vm->objects.items[vm->buffer_slots.items[i]];
        if ((uintptr_t)object->bytes - (uintptr_t)other->bytes < other->size &&
            (other->size > keeper->size || (other->size == keeper->size && other < keeper)))
            keeper = other;
    }
    return keeper;
}

typedef struct Extent {
    uintptr_t start, end;
    uint32_t slot;
} Extent;

static int compare_extents(const void *left, const void *right)
{
    const Extent *a = left, *b = right;
    return a->start < b->start ? -1 : a->start > b->start;
}

/* Each set of overlapping buffers gets a new buffer that covers them all, to keep their records. Even a read-only one
 * is then checked, since its bytes may change through another. */
void vm_join_buffers(Vm *vm)
{
    uint32_t count = vm_checks(vm, VM_RACES) ? vm->buffer_slots.count : 0;
    Extent *extents = ARENA_ARRAY(&vm->launch_arena, Extent, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const VmObject *buffer = &vm->objects.items[vm->buffer_slots.items[i]];
        extents[i] =
            (Extent){(uintptr_t)buffer->bytes, (uintptr_t)buffer->bytes + buffer->size, vm->buffer_slots.items[i]};
    }
    qsort(extents, count, sizeof *extents, compare_extents);
    vm->has_overlapping_buffers = false;
    for (uint32_t first = 0, next; first < count; first = next) {
        uintptr_t start = extents[first].start, end = extents[first].end;
        for (next = first + 1; next < count && extents[next].start < end; next++)
            end = MAX(end, extents[next].end);
        if (next == first + 1)
            continue;
        vm->has_overlapping_buffers = true;
        vm_add_buffer(vm, (VmBuffer){vm->objects.items[extents[first].slot].bytes, end - start, .is_read_only = true});
        for (uint32_t i = first; i < next; i++)
            vm->objects.items[extents[i].slot].has_races_checked = true;
    }
}

static inline uint32_t stamp_for(const Vm *vm, unsigned access)
{
    const VmItem *item = vm->item;
    if (UNLIKELY(access & VM_IS_ATOMIC))
        return vm->stamp | IS_ATOMIC | (item->order & VM_IS_NARROW ? IS_NARROW : 0);
    return vm->stamp | (access & VM_WRITES && UNLIKELY(item->release_stamp == vm->stamp) ? IS_AFTER_RELEASE : 0);
}

static void note_atomic(Vm *vm, const VmObject *object, uint64_t offset, unsigned access, Access last_write)
{
    bool is_left_over = object->space == IR_LOCAL && last_write.stamp < vm->group_stamp;
    vm_synchronize(vm, object->bytes + offset, access & VM_WRITES, last_write.stamp & IS_ATOMIC && !is_left_over);
}

static NOINLINE void record_access(Vm *vm, VmObject *object, uint64_t offset, uint64_t size, unsigned access,
                                   const void *written)
{
    if (UNLIKELY(!vm->values))
        return;
    VmObject *keeper = object;
    uint64_t start = offset;
    if (UNLIKELY(!object->pages)) {
        keeper = vm->has_overlapping_buffers ? keeper_of_records(vm, object) : object;
        start += (uintptr_t)object->bytes - (uintptr_t)keeper->bytes;
        if (!keeper->pages)
            make_table(vm, keeper, WORD_SHIFT);
    }
    if (UNLIKELY((start | size) & ((1U << keeper->cell_shift) - 1)))
        refine(vm, keeper);
    Loc loc = VEC_LAST(vm->item->frames).op->loc;
    Access now = {stamp_for(vm, access), loc != NO_LOC ? loc : vm->item->user_loc};
    if (UNLIKELY(access & VM_IS_ATOMIC) && size > 0)
        note_atomic(vm, object, offset, access, record_at(vm, keeper, start >> keeper->cell_shift)->write);
    for (uint64_t done = 0; done < size && !vm->is_stopped; done += 1U << keeper->cell_shift) {
        VmRecord *record = record_at(vm, keeper, (start + done) >> keeper->cell_shift);
        if (UNLIKELY(may_race(vm, object, record->write, now)) &&
            !(written && memcmp(written, object->bytes + offset, size) == 0))
            judge(vm, object, offset + done, access, record->write, true);
        if (!(access & VM_WRITES)) {
            note_read(vm, object, record, now);
            continue;
        }
        if (UNLIKELY(may_race(vm, object, record->read, now)))
            judge(vm, object, offset + done, access, record->read, false);
        record->write = now;
    }
}

/* Most reads are of words that this work-item, or several others, have read since they were last written. */
static inline bool is_known_read(const Vm *vm, const VmObject *object, uint64_t offset, uint64_t size)
{
    if (!object->pages || object->cell_shift != WORD_SHIFT || (offset | size) % (1 << WORD_SHIFT) != 0)
        return false;
    for (uint64_t word = offset >> WORD_SHIFT; word < (offset + size) >> WORD_SHIFT; word++) {
        const VmRecord *page = object->pages[word >> PAGE_SHIFT];
        if (!page)
            return false;
        uint32_t write = page[word % PAGE_RECORDS].write.stamp, read = page[word % PAGE_RECORDS].read.stamp;
        if (((read & (IS_SHARED | IS_ATOMIC)) != IS_SHARED && read != vm->stamp) || is_before_fence(vm, object, read) ||
            is_before_sub_group_fence(vm, object, read) || (!is_before_fence(vm, object, write) && write != vm->stamp))
            return false;
    }
    return true;
}

void vm_note_access(Vm *vm, VmObject *object, uint64_t offset, uint64_t size, unsigned access, const void *written)
{
    if (access & (VM_WRITES | VM_IS_ATOMIC) || !is_known_read(vm, object, offset, size))
        record_access(vm, object, offset, size, access, written);
}
