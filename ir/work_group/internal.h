/* ir/work_group/internal.h: what the steps of ir_lower_to_work_groups() share. */
#ifndef CLEF_IR_WORK_GROUP_INTERNAL_H
#define CLEF_IR_WORK_GROUP_INTERNAL_H

#include "ir/builder.h"
#include "ir/flow.h"
#include "ir/work_group.h"

typedef enum Primitive { NO_PRIMITIVE, PRIMITIVE_LOCAL_ID, PRIMITIVE_GROUP_VALUE, PRIMITIVE_BARRIER } Primitive;

/* What becomes of a variable when one loop over the work-items ends and the next begins. */
typedef enum Keeping {
    KEEP_NOTHING,       /* no value of it outlives a barrier */
    KEEP_RECIPE,        /* it is worked out again, from ids and arguments */
    KEEP_ONE_COPY,      /* all work-items agree on it */
    KEEP_COPY_PER_ITEM, /* it is saved in item_memory, and restored */
    KEEP_IN_PLACE,      /* it lives in item_memory, since it is large or has its address taken */
} Keeping;

/* The first access of a variable in a block. */
typedef struct Access {
    IrFlowNode *node;
    bool overwrites;
} Access;

typedef struct Variable {
    const IrInstruction *alloca;
    VEC(Access) accesses;
    uint32_t write_count;
    IrValue *recipe; /* what its only write stores, if that can be worked out anywhere */
    bool escapes, is_varying;
    Keeping keeping;

    /* For regions.c. */
    IrValue *own, *shared; /* allocas of the work-group function */
    uint64_t item_offset;
    bool has_item_offset;
    const void *written_in; /* the last region that did so */
} Variable;

typedef struct ValueFacts {
    Variable *variable;   /* that it points into */
    bool is_varying;      /* between work-items; for a block, that only some of them may run it */
    uint8_t recipe_depth; /* 0 unless it can be worked out anywhere */
} ValueFacts;

/* A kernel with all that concerns the group inlined, its values demoted, and each barrier at the start of a block. */
typedef struct Item {
    IrModule *module;
    Arena *arena;
    IrFunction *function;
    uint32_t value_count;
    IrFlow flow;
    ValueFacts *facts; /* by number */
    VEC(Variable *) variables;
} Item;

/* work_group.c */
Primitive called_primitive(const IrInstruction *instruction);
/* Whether a constant is, or is worked out from, the address of a `local` variable. */
bool mentions_local_variable(const IrValue *value);

static inline bool starts_with_barrier(const IrBlock *block)
{
    return called_primitive(block->first) == PRIMITIVE_BARRIER;
}

static inline Variable *variable_of(const Item *item, const IrValue *pointer)
{
    return pointer->kind == IR_INSTRUCTION ? item->facts[pointer->number].variable : NULL;
}

/* variables.c: fills in the rest of an Item that has its function. */
void analyze_item(Item *item);
/* The variable that an instruction may change without taking its address; otherwise NULL. */
Variable *written_variable(const Item *item, const IrInstruction *instruction);

/* divergence.c: sets each `is_varying`. */
void find_varying_values(Item *item);

/* guards.c. A guard is the comparison in `if (get_local_id(0) < bound)` or `== bound`, where all work-items come to it
 * with the same bound. NULL if the block does not end with one. */
const IrInstruction *guard_of(const Item *item, const IrBlock *block);
/* Whether a work-item that passes no guard of the region leaves no trace. */
bool is_idle_past_guards(const Item *item, const IrBlock *start);

/* regions.c: makes NAME.group, and sets the kernel's sizes. `accesses` is the group of those that loops may reorder. */
IrFunction *emit_work_group_function(Item *item, IrKernel *kernel, IrValue *accesses);

/* description.c */
IrKernel describe_kernel(IrModule *module, IrFunction *function, bool is_block);
/* A variable whose fields are a lowered kernel's description. It takes the place of `block`, if that is given. */
IrValue *emit_kernel_description(IrModule *module, const IrKernel *kernel, IrFunction *block);
/* @clef_program. Its first field is for the address of the table of services. */
IrVariable *emit_program_description(IrModule *module, IrValue *const *kernels, size_t count, uint64_t variables_size);

/* services.c */
void pack_printf_arguments(IrModule *module);
void define_services(IrModule *module, IrVariable *program, const char *const *names, size_t count);

static inline IrValue *size_constant(IrModule *module, uint64_t number)
{
    return ir_integer(module, ir_size_type(module, IR_PRIVATE), (int64_t)number);
}

static inline IrFunction *as_definition(IrGlobal *global)
{
    return global->value.kind == IR_FUNCTION && !ir_is_declaration(global) ? (IrFunction *)global : NULL;
}

#endif
