/* ir/interpreter/races.c: finds data races (OpenCL API, "Memory Ordering Rules"). Two accesses to one place race if one
 * writes, one is not atomic, and nothing orders them. They are ordered if one work-item made both, if a barrier that
 * fences their address space lies between them, or if the first was released and the second has acquired it.
 *
 * Each place remembers its last write and one read, with the stamp of who made it (machine.h). Work-items run in turn,
 * so comparing that stamp with those of the group's start and of the last barrier tells most of this. An acquire is
 * taken to order all that was released before it, at any address: so a race may be missed there, but none is made up.
 */
#include <inttypes.h>

#include "ir/interpreter/memory.h"

/* A stamp has these in its low bits. */
enum { IS_ATOMIC = 1, IS_SHARED = 2 /* other work-items have read it too */, IS_RELEASED = 2 /* of a write */ };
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
    size_t size = page_count(object) * sizeof(VmRecord *);
    object->pages = memset(heap_alloc(vm->heap, size), 0, size);
}

static COLD VmRecord *make_page(Vm *vm)
{
    size_t size = PAGE_RECORDS * sizeof(VmRecord);
    if ((vm->shadow_size += size) > MOST_SHADOW && !vm->is_stopped)
        vm_fault(vm, VM_ALWAYS,
                 "touches more memory than can be checked for races in %" PRIu64 " MiB; leave that check out",
                 MOST_SHADOW >> 20);
    return memset(heap_alloc(vm->heap, size), 0, size);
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

static bool is_acquired(const Vm *vm, uint32_t stamp)
{
    return stamp <= vm->item->acquired && stamp <= group_of(vm, stamp)->last_release;
}

/* Called for an earlier access that no barrier puts before this one. */
static COLD void judge(Vm *vm, const VmObject *object, uint64_t offset, unsigned access, Access earlier, bool was_write)
{
    uint32_t stamp = earlier.stamp & -(uint32_t)VM_STAMP_STEP;
    bool is_same_item = is_own(vm, stamp);
    if ((is_same_item && (was_write || !(earlier.stamp & IS_SHARED))) || is_acquired(vm, stamp))
        return;
    vm->has_local_race |= object->space == IR_LOCAL;
    if (vm_count_known_race(vm, earlier.loc))
        return;
    const VmGroup *group = group_of(vm, stamp);
    const char *other = is_same_item ? "another work-item" : vm_item_name(vm, group, item_of(group, stamp));
    const char *verb = was_write ? "writes" : "reads", *place = vm_place_name(vm, object, (int64_t)offset);
    const char *why = stamp < vm->group_stamp     ? "they are in different work-groups, which no barrier can order"
                      : object->space == IR_LOCAL ? "no barrier with CLK_LOCAL_MEM_FENCE lies between them"
                      : object->image             ? "no barrier with CLK_IMAGE_MEM_FENCE lies between them"
                                                  : "no barrier with CLK_GLOBAL_MEM_FENCE lies between them";
    vm_race_fault(vm,
                  arena_format(&vm->launch_arena, "%s %s, which %s %s; %s", access & VM_WRITES ? "writes" : "reads",
                               place, other, verb, why),
                  earlier.loc, arena_format(&vm->launch_arena, "%s %s it here", other, verb));
}

static inline bool may_race(const Vm *vm, const VmObject *object, Access earlier, Access now)
{
    return (earlier.stamp ^ now.stamp) >= VM_STAMP_STEP && !(earlier.stamp & now.stamp & IS_ATOMIC) &&
           !is_before_fence(vm, object, earlier.stamp);
}

/* A read-modify-write passes on what was released before it. */
static uint32_t synchronize(Vm *vm, const VmRecord *record, unsigned access)
{
    VmItem *item = vm->item;
    uint32_t released = record->write.stamp & IS_RELEASED;
    if (released)
        item->observed = MAX(item->observed, record->write.stamp);
    if (item->order & VM_ACQUIRES)
        item->acquired = MAX(item->acquired, item->observed);
    if (!(access & VM_WRITES) || !(item->order & VM_RELEASES || item->has_fenced))
        return access & VM_WRITES ? released : 0;
    VEC_LAST(vm->groups).last_release = vm->stamp;
    return IS_RELEASED;
}

void vm_note_fence(Vm *vm)
{
    vm->item->has_fenced = true;
    vm->item->acquired = MAX(vm->item->acquired, vm->item->observed);
}

/* Of the reads that are not ordered, the first is kept: it is the likeliest not to be the next writer's own. */
static inline void note_read(const Vm *vm, const VmObject *object, VmRecord *record, Access now)
{
    Access *kept = &record->read;
    if (is_before_fence(vm, object, kept->stamp) || (kept->stamp & ~now.stamp & IS_ATOMIC))
        *kept = now;
    else if (!(kept->stamp & IS_SHARED) && (kept->stamp ^ now.stamp) >= VM_STAMP_STEP && !is_own(vm, kept->stamp) &&
             !(now.stamp & IS_ATOMIC))
        kept->stamp |= IS_SHARED;
}

void vm_note_access(Vm *vm, VmObject *object, uint64_t offset, uint64_t size, unsigned access, const void *written)
{
    if (UNLIKELY(!vm->values))
        return;
    if (UNLIKELY(!object->pages))
        make_table(vm, object, WORD_SHIFT);
    if (UNLIKELY((offset | size) & ((1U << object->cell_shift) - 1)))
        refine(vm, object);
    Loc loc = VEC_LAST(vm->item->frames).op->loc;
    Access now = {vm->stamp | (access & VM_IS_ATOMIC ? IS_ATOMIC : 0), loc != NO_LOC ? loc : vm->item->user_loc};
    bool is_same_value = written && memcmp(written, object->bytes + offset, size) == 0;
    for (uint64_t at = offset; at < offset + size && !vm->is_stopped; at += 1U << object->cell_shift) {
        VmRecord *record = record_at(vm, object, at >> object->cell_shift);
        uint32_t released = UNLIKELY(access & VM_IS_ATOMIC) ? synchronize(vm, record, access) : 0;
        if (UNLIKELY(may_race(vm, object, record->write, now)) && !is_same_value)
            judge(vm, object, at, access, record->write, true);
        if (!(access & VM_WRITES)) {
            note_read(vm, object, record, now);
            continue;
        }
        if (UNLIKELY(may_race(vm, object, record->read, now)))
            judge(vm, object, at, access, record->read, false);
        record->write = (Access){now.stamp | released, now.loc};
    }
}
