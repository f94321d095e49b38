/* runtime/library/work_group.cl: OpenCL C, "Work-group Collective Functions" and "Async Copies". Each work-item leaves
 * its value in the scratch memory, and the leader goes through them. */
#include "runtime/library/group.h"

#define OWN_PLACE PLACE(get_local_linear_id())

/* Leaves at each place what the values before it come to, and gives what they all do. */
#define SCAN(value, combine, identity)                                                                                 \
    (OWN_PLACE = (value), ONCE_FOR_GROUP(gentype, ({                                                                   \
         gentype total = (identity);                                                                                   \
         for (size_t i = 0, count = ITEM_COUNT; i < count; i++) {                                                      \
             gentype next = PLACE(i);                                                                                  \
             PLACE(i) = total;                                                                                         \
             total = combine(total, next);                                                                             \
         }                                                                                                             \
         total;                                                                                                        \
     })))
#define EXCLUSIVE_SCAN(...) (SCAN(__VA_ARGS__), OWN_PLACE)

BUILTIN(work_group_reduce_add)(x) { return SCAN(x, ADD, 0); }

BUILTIN(work_group_reduce_min)(x) { return SCAN(x, min, GREATEST); }

BUILTIN(work_group_reduce_max)(x) { return SCAN(x, max, LEAST); }

BUILTIN(work_group_scan_exclusive_add)(x) { return EXCLUSIVE_SCAN(x, ADD, 0); }

BUILTIN(work_group_scan_exclusive_min)(x) { return EXCLUSIVE_SCAN(x, min, GREATEST); }

BUILTIN(work_group_scan_exclusive_max)(x) { return EXCLUSIVE_SCAN(x, max, LEAST); }

BUILTIN(work_group_scan_inclusive_add)(x)
{
    gentype before = work_group_scan_exclusive_add(x);
    return ADD(before, x);
}

BUILTIN(work_group_scan_inclusive_min)(x) { return min(work_group_scan_exclusive_min(x), x); }

BUILTIN(work_group_scan_inclusive_max)(x) { return max(work_group_scan_exclusive_max(x), x); }

BUILTIN(work_group_all)(predicate) { return work_group_reduce_min(predicate != 0); }

BUILTIN(work_group_any)(predicate) { return work_group_reduce_max(predicate != 0); }

BUILTIN(work_group_broadcast)(value, x, y, z)
{
    size_t source = x;
#if ARITY >= 3
    source += y * get_local_size(0);
#endif
#if ARITY == 4
    source += z * get_local_size(0) * get_local_size(1);
#endif
    OWN_PLACE = value;
    return ONCE_FOR_GROUP(gentype, PLACE(source % LARGEST_GROUP));
}

/* A copy is made at once, by the leader. Three lanes are copied as four. */
#define COPIED(pointer) ((JOIN(element, JOIN(COPIED_SUFFIX_, WIDTH)) *)(pointer))
#define COPIED_SUFFIX_1
#define COPIED_SUFFIX_2 2
#define COPIED_SUFFIX_3 4
#define COPIED_SUFFIX_4 4
#define COPIED_SUFFIX_8 8
#define COPIED_SUFFIX_16 16
#define GATHERS_local 1
#define GATHERS_global 0

BUILTIN(async_work_group_strided_copy)(destination, source, count, stride, event)
{
    const bool gathers = JOIN(GATHERS_, pointer_space);
    if (IS_LEADER)
        for (size_t i = 0; i < count; i++)
            COPIED(destination)[gathers ? i : i * stride] = COPIED(source)[gathers ? i * stride : i];
    return event;
}

BUILTIN(async_work_group_copy)(destination, source, count, event)
{
    return async_work_group_strided_copy(destination, source, count, 1, event);
}

BUILTIN(wait_group_events)(count, events) { __barrier(); }

/* It is only a hint, and a CPU fetches ahead unasked. */
BUILTIN(prefetch)(pointer, count) {}
