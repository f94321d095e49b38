/* ir/passes/work_group/emit.h: what the files that emit a kernel's work-group function share. */
#ifndef CLEF_IR_PASSES_WORK_GROUP_EMIT_H
#define CLEF_IR_PASSES_WORK_GROUP_EMIT_H

#include "ir/passes/work_group/internal.h"

enum { DIMENSIONS = 3, ROW_LENGTH = 4 };

/* The work-group function, while it is being made. */
typedef struct Group {
    Item *item;
    IrKernel *kernel;
    IrModule *module;
    IrBuilder builder;
    IrValue **arguments; /* of the kernel */
    IrValue *sizes[DIMENSIONS], *item_count;
    Map local_offsets; /* for each `local` variable, its offset plus 1 */

    /* Variables of the function. */
    IrValue *exit;       /* the number of the region that the work-item has come to */
    IrValue *busy_count; /* how many of a row's work-items have passed guards */
    /* What the engine chose last, if masked regions and sub-groups make it choose; otherwise NULL. */
    IrValue *last_chosen, *active_items;
} Group;

/* One turn of a loop over the work-items. */
typedef struct Turn {
    Group *group;
    const Region *region;
    IrValue *ids[ROW_LENGTH], *index; /* the local ids, and the linear one */
    IrBlock *before_loop;             /* it stays open, for what is loaded once */
    IrValue *active_items;            /* those of its sub-group that run the region; NULL if all do */
} Turn;

/* copy_region.c: emits the region for one work-item, from the open block on. The block that is open afterwards is
 * reached with the work-item's variables saved and `exit` set. */
void copy_region(const Turn *turn);

/* meetings.c */
void begin_meetings(Group *group);
/* Has the engine choose a region, and gives its number. `awaited` points to what the first work-item waits for. */
IrValue *ask_for_next_region(Group *group, IrValue *awaited);
/* Whether the work-item is to run this masked region. All are, if they came `together`. */
IrValue *is_chosen(Turn *turn, IrValue *together);
IrValue *meeting_result(const Turn *turn);

/* group_memory.c: the function's parameters, and where things lie in the memory that they point to. */
IrFunction *declare_work_group_function(IrModule *module, const IrKernel *kernel);
IrValue *unpack_argument(Group *group, const IrKernelArgument *argument, IrType *parameter);
IrValue *load_group_value(Group *group, uint64_t row, unsigned column);
IrValue *local_variable_address(Group *group, const IrGlobal *variable);
/* Makes room in item_memory for an array with a `type` for each work-item, and gives its offset. */
uint64_t reserve_item_array(Group *group, IrType *type, uint64_t alignment);
IrValue *item_array_element(const Turn *turn, uint64_t offset, IrType *pointer_type, uint64_t alignment);

static inline IrValue *load(Group *group, IrValue *pointer)
{
    return ir_load(&group->builder, pointer, ir_alignment_of(group->module, pointer->type->element), 0);
}

static inline void store(Group *group, IrValue *value, IrValue *pointer)
{
    ir_store(&group->builder, value, pointer, ir_alignment_of(group->module, value->type), 0);
}

static inline IrValue *add(Group *group, IrValue *left, IrValue *right)
{
    return ir_binary(&group->builder, IR_ADD, IR_NUW | IR_NSW, left, right);
}

static inline IrValue *multiply(Group *group, IrValue *left, IrValue *right)
{
    return ir_binary(&group->builder, IR_MUL, IR_NUW | IR_NSW, left, right);
}

/* The lesser with IR_ICMP_ULT, and the greater with IR_ICMP_UGT. */
static inline IrValue *choose(Group *group, IrPredicate predicate, IrValue *left, IrValue *right)
{
    return ir_select(&group->builder, ir_compare(&group->builder, predicate, left, right), left, right);
}

static inline IrValue *number_of(const Group *group, const Region *region)
{
    return ir_i32(group->module, (int32_t)region->number);
}

#endif
