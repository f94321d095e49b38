/* runtime/library/group.h: what a running work-group knows of itself. The engine fills in a table with a row for each
 * GroupValue, and the library reads it through the primitives below. This is both C and OpenCL C. */
#ifndef CLEF_RUNTIME_LIBRARY_GROUP_H
#define CLEF_RUNTIME_LIBRARY_GROUP_H

enum { LARGEST_GROUP = 1024, SUB_GROUP_SIZE = 16, MOST_SUB_GROUPS = LARGEST_GROUP / SUB_GROUP_SIZE };

/* The scratch memory, in words of 8 bytes. It starts with one for each work-item. */
enum {
    SCRATCH_SHARED = LARGEST_GROUP,
    SCRATCH_RESULTS, /* of a sub-group function: one for each work-item of a sub-group, and one for all */
    SCRATCH_NEVER_SET = SCRATCH_RESULTS + SUB_GROUP_SIZE + 1,
    SCRATCH_WORDS
};

/* What a meeting of a sub-group's work-items is for. */
typedef enum MeetingRule {
    MEET_FENCES = 7,             /* these bits are cl_mem_fence_flags */
    MEET_WITH_ALL = 1 << 3,      /* the whole sub-group must come */
    MEET_WHILE_POLLING = 1 << 4, /* they may be waiting for another sub-group */
} MeetingRule;

/* A row has a column for each dimension, and a fourth for any beyond them. */
typedef enum GroupValue {
    GROUP_LOCAL_SIZE, /* the work-group loops expect it first */
    GROUP_ENQUEUED_LOCAL_SIZE,
    GROUP_GLOBAL_SIZE,
    GROUP_GLOBAL_OFFSET,
    GROUP_COUNT,
    GROUP_ID,
    GROUP_FIRST_GLOBAL_ID,
    GROUP_WORK_DIMENSIONS, /* this and the next have one value, in the first column */
    GROUP_SCRATCH,         /* the address of the scratch memory, for the work-group and sub-group functions */
    GROUP_VALUE_COUNT
} GroupValue;

#ifdef __OPENCL_C_VERSION__
/* The primitives, which both engines provide (ir/primitives.h). */
size_t __local_id(uint dimension);              /* 0 beyond the third */
size_t __group_value(uint row, uint dimension); /* the row is a constant */
void __barrier(void);
/* Waits until no work-item of the sub-group waits at an earlier place in the code, or is on its way. Those that are
 * here then go on one after another, the lowest id first, before any other of the group. The result has a bit for each
 * of them. `rules` are MeetingRules, and all must give the same `alike`; only the interpreter checks that. */
uint __sub_group_meet(uint rules, uint alike);

#define IS_LEADER (get_local_linear_id() == 0)
#define ITEM_COUNT (get_local_size(0) * get_local_size(1) * get_local_size(2))

/* A place for each work-item, and one for a value that all will read. Only the leader writes that one, and only between
 * two barriers, so no work-item can still be waiting to read what it held before. */
#define SCRATCH ((local ulong *)__group_value(GROUP_SCRATCH, 0))
#define SHARED(type) (*(local type *)(SCRATCH + SCRATCH_SHARED))

/* A work-item has the same place whatever the type, so it cannot spoil what another has yet to read. */
#define PLACE(index) (*(local gentype *)(SCRATCH + (index)))

#define ADD(a, b) (IS_REAL(element) ? (a) + (b) : (gentype)((ugentype)(a) + (ugentype)(b)))
#define MULTIPLY(a, b) (IS_REAL(element) ? (gentype)((a) * (b)) : (gentype)((ulong)(a) * (ulong)(b)))
#define AND(a, b) ((a) & (b))
#define OR(a, b) ((a) | (b))
#define XOR(a, b) ((a) ^ (b))
#define LEAST (IS_REAL(element) ? (gentype)-INFINITY : (gentype)LEAST_OF(element))
#define GREATEST (IS_REAL(element) ? (gentype)INFINITY : (gentype)GREATEST_OF(element))

/* Has the leader evaluate `expression` once all have arrived, and gives the result to each. */
#define ONCE_FOR_GROUP(type, expression)                                                                               \
    ({                                                                                                                 \
        __barrier();                                                                                                   \
        if (IS_LEADER)                                                                                                 \
            SHARED(type) = (expression);                                                                               \
        __barrier();                                                                                                   \
        SHARED(type);                                                                                                  \
    })
#endif

#endif
