/* runtime/library/group.h: what a running work-group knows of itself. The engine fills in a table with a row for each
 * GroupValue, and the library reads it through the primitives of ir/passes/work_group/work_group.h. This is both C and
 * OpenCL C. */
#ifndef CLEF_RUNTIME_LIBRARY_GROUP_H
#define CLEF_RUNTIME_LIBRARY_GROUP_H

enum { LARGEST_GROUP = 1024 };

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
    GROUP_SCRATCH,         /* the address of LARGEST_GROUP + 1 words of 8 bytes, for the work-group functions */
    GROUP_VALUE_COUNT
} GroupValue;

#ifdef __OPENCL_C_VERSION__
size_t __local_id(uint dimension);
size_t __group_value(uint row, uint dimension);
void __barrier(void);

#define IS_LEADER (get_local_linear_id() == 0)
#define ITEM_COUNT (get_local_size(0) * get_local_size(1) * get_local_size(2))

/* A place for each work-item, and one for a value that all will read. Only the leader writes that one, and only between
 * two barriers, so no work-item can still be waiting to read what it held before. */
#define SCRATCH ((local ulong *)__group_value(GROUP_SCRATCH, 0))
#define SHARED(type) (*(local type *)(SCRATCH + LARGEST_GROUP))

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
