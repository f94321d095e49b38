/* ir/work_group/regions.c: emits a kernel's work-group function. A region is all that a work-item can run from the
 * kernel's start, or from a barrier, until it meets a barrier or returns. Each region is copied into a loop over the
 * work-items, after which the group goes on with the region that they all came to:
 *
 *     for each work-item { restore its variables; the region's blocks; save its variables }  switch (exit) ... */
#include "ir/demote.h"
#include "ir/inline.h"
#include "ir/work_group/internal.h"
#include "support/text.h"

enum { DIMENSIONS = 3, ROW_LENGTH = 4, SIZE_ROW = 0 };
enum { ARGUMENTS_PARAMETER, VALUES_PARAMETER, LOCAL_PARAMETER, ITEMS_PARAMETER, PARAMETER_COUNT };

/* A region's entry, or, with no `start`, the function's end. */
typedef struct Stop {
    const IrBlock *start;
    IrBlock *entry;
    IrValue *number;
} Stop;

typedef struct Group {
    Item *item;
    IrKernel *kernel;
    IrModule *module;
    IrBuilder builder;
    IrValue *accesses;
    IrValue **arguments;
    IrValue *sizes[DIMENSIONS], *item_count;
    IrValue *counters[DIMENSIONS], *exit, *exits_or, *exits_and; /* variables */
    IrValue *busy_count; /* a variable: how many of a row's work-items have passed guards */
    Map local_offsets;   /* each plus 1 */
    Map stops_by_block;
    VEC(Stop *) stops;
    Stop end;
} Group;

typedef struct Exit {
    const Stop *stop;
    IrBlock *stub;
} Exit;

typedef struct Region {
    Group *group;
    IrBlock *before, *prologue; /* these stay open, and run once and for each work-item */
    IrBlock *latch;
    IrValue *ids[ROW_LENGTH], *index;
    Map copies, recipes;
    VEC(const IrBlock *) blocks;
    VEC(Exit) exits;
    VEC(Variable *) written;
} Region;

static IrValue *load(Group *group, IrValue *pointer)
{
    return ir_load(&group->builder, pointer, ir_alignment_of(group->module, pointer->type->element), 0);
}

static void store(Group *group, IrValue *value, IrValue *pointer)
{
    ir_store(&group->builder, value, pointer, ir_alignment_of(group->module, value->type), 0);
}

static IrValue *add(Group *group, IrValue *left, IrValue *right)
{
    return ir_binary(&group->builder, IR_ADD, IR_NUW | IR_NSW, left, right);
}

static IrValue *multiply(Group *group, IrValue *left, IrValue *right)
{
    return ir_binary(&group->builder, IR_MUL, IR_NUW | IR_NSW, left, right);
}

static IrValue *address_in(Group *group, unsigned parameter, IrValue *offset, IrType *pointer_type)
{
    IrBuilder *builder = &group->builder;
    return ir_pointer_cast(builder, ir_gep(builder, IR_INBOUNDS, ir_argument(builder, parameter), &offset, 1),
                           pointer_type);
}

static IrValue *load_group_value(Group *group, uint64_t row, unsigned column)
{
    IrValue *index = size_constant(group->module, row * ROW_LENGTH + column);
    return load(group, ir_gep(&group->builder, IR_INBOUNDS, ir_argument(&group->builder, VALUES_PARAMETER), &index, 1));
}

/* Gives the block that was open. */
static IrBlock *emit_into(Group *group, IrBlock *block)
{
    IrBlock *open = ir_suspend_block(&group->builder);
    ir_resume_block(&group->builder, block);
    return open;
}

static IrValue *local_variable_address(Group *group, const IrGlobal *variable)
{
    void **offset = map_slot(group->item->arena, &group->local_offsets, map_key(variable));
    if (!*offset) {
        uint64_t alignment = MAX(variable->alignment, ir_alignment_of(group->module, variable->value_type));
        uint64_t start = align_up(group->kernel->local_size, alignment);
        group->kernel->local_size = start + ir_size_of(group->module, variable->value_type);
        *offset = (void *)(uintptr_t)(start + 1);
    }
    return address_in(group, LOCAL_PARAMETER, size_constant(group->module, (uintptr_t)*offset - 1),
                      variable->value.type);
}

/* The address of a local variable is no longer a constant, so what was folded around it becomes instructions. */
static IrValue *copy_constant(Group *group, IrValue *constant)
{
    if (!mentions_local_variable(constant))
        return constant;
    if (constant->kind == IR_VARIABLE)
        return local_variable_address(group, (IrGlobal *)constant);
    IrInstruction *copy = ir_instruction_copy(group->module, (IrInstruction *)constant);
    copy->value.kind = IR_INSTRUCTION;
    for (uint32_t i = 0; i < copy->operand_count; i++)
        copy->operands[i] = copy_constant(group, copy->operands[i]);
    return ir_emit(&group->builder, copy);
}

/* item_memory has an array for each variable, so that neighbouring work-items have neighbouring copies. */
static IrValue *item_address(Region *region, Variable *variable, unsigned address_space)
{
    Group *group = region->group;
    IrModule *module = group->module;
    IrType *type = ir_named_type(variable->alloca);
    uint64_t alignment = MAX(ir_alignment(variable->alloca), ir_alignment_of(module, type));
    uint64_t stride = align_up(ir_size_of(module, type), alignment);
    if (!variable->has_item_offset) {
        variable->has_item_offset = true;
        variable->item_offset = align_up(group->kernel->item_size, alignment);
        group->kernel->item_size = variable->item_offset + stride;
    }
    IrValue *array = multiply(group, group->item_count, size_constant(module, variable->item_offset));
    IrValue *offset = add(group, array, multiply(group, region->index, size_constant(module, stride)));
    return address_in(group, ITEMS_PARAMETER, offset, ir_pointer_type(module, type, address_space));
}

static IrValue *choose_dimension(Group *group, IrValue *const row[ROW_LENGTH], IrValue *dimension)
{
    IrBuilder *builder = &group->builder;
    IrValue *chosen = row[DIMENSIONS];
    for (int i = 0; i < DIMENSIONS; i++)
        chosen =
            ir_select(builder, ir_compare(builder, IR_ICMP_EQ, dimension, ir_i32(group->module, i)), row[i], chosen);
    return chosen;
}

/* The row is read in the prologue, from where an optimiser can lift the loads out of the loop. */
static IrValue *emit_group_value(Region *region, const IrValue *row_number, IrValue *dimension)
{
    Group *group = region->group;
    IrValue *row[ROW_LENGTH];
    IrBlock *open = emit_into(group, region->prologue);
    for (unsigned i = 0; i < ROW_LENGTH; i++)
        row[i] = load_group_value(group, row_number->kind == IR_INTEGER ? ir_unsigned_value(row_number) : 0, i);
    emit_into(group, open);
    return choose_dimension(group, row, dimension);
}

typedef IrValue *OperandCopier(Region *region, IrValue *operand);

static IrValue *copy_instruction(Region *region, const IrInstruction *instruction, OperandCopier *copy_operand)
{
    Group *group = region->group;
    IrValue **operands = ARENA_ARRAY(group->item->arena, IrValue *, instruction->operand_count);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = copy_operand(region, instruction->operands[i]);
    switch (called_primitive(instruction)) {
    case PRIMITIVE_LOCAL_ID: return choose_dimension(group, region->ids, operands[1]);
    case PRIMITIVE_GROUP_VALUE: return emit_group_value(region, operands[1], operands[2]);
    case PRIMITIVE_BARRIER: return NULL;
    case NO_PRIMITIVE: break;
    }
    IrInstruction *copy = ir_emit_copy(&group->builder, group->item->function, instruction);
    memcpy(copy->operands, operands, instruction->operand_count * sizeof *operands);
    return &copy->value;
}

static IrValue *copy_invariant(Group *group, IrValue *value)
{
    return value->kind == IR_ARGUMENT ? group->arguments[value->number] : copy_constant(group, value);
}

static IrValue *follow_recipe(Region *region, IrValue *value)
{
    const Item *item = region->group->item;
    if (value->kind != IR_INSTRUCTION)
        return copy_invariant(region->group, value);
    const IrInstruction *instruction = (IrInstruction *)value;
    if (value->opcode == IR_LOAD)
        return follow_recipe(region, variable_of(item, instruction->operands[0])->recipe);
    IrValue *copy = map_get(&region->recipes, map_key(value));
    if (!copy) {
        copy = copy_instruction(region, instruction, follow_recipe);
        *map_slot(item->arena, &region->recipes, map_key(value)) = copy;
    }
    return copy;
}

static IrValue *load_shared_copy(Region *region, Variable *variable)
{
    Group *group = region->group;
    if (!variable->shared)
        variable->shared = ir_alloca(&group->builder, ir_named_type(variable->alloca), 0);
    IrBlock *open = emit_into(group, region->before);
    IrValue *value = load(group, variable->shared);
    emit_into(group, open);
    return value;
}

/* What a work-item finds in a variable at the start of the region. Saying that this is undefined keeps the loop from
 * carrying the last work-item's value. */
static IrValue *restored_value(Region *region, Variable *variable)
{
    switch (variable->keeping) {
    case KEEP_RECIPE: return follow_recipe(region, variable->recipe);
    case KEEP_ONE_COPY: return load_shared_copy(region, variable);
    case KEEP_COPY_PER_ITEM: return load(region->group, item_address(region, variable, IR_GLOBAL));
    default: return ir_undef(region->group->module, ir_named_type(variable->alloca));
    }
}

static IrValue *restore_variable(Region *region, Variable *variable)
{
    if (variable->keeping == KEEP_IN_PLACE)
        return item_address(region, variable, IR_PRIVATE);
    IrBuilder *builder = &region->group->builder;
    IrType *type = ir_named_type(variable->alloca);
    if (!variable->own)
        variable->own = ir_alloca(builder, type, ir_alignment(variable->alloca));
    bool is_set_first = variable->accesses.count == 1 && variable->accesses.items[0].overwrites;
    if (variable->keeping != KEEP_NOTHING || (!ir_is_aggregate(type) && !is_set_first))
        ir_store(builder, restored_value(region, variable), variable->own, ir_alignment(variable->alloca), 0);
    return variable->own;
}

static void save_variable(Region *region, Variable *variable)
{
    Group *group = region->group;
    if (variable->keeping != KEEP_ONE_COPY && variable->keeping != KEEP_COPY_PER_ITEM)
        return;
    IrValue *value = ir_load(&group->builder, variable->own, ir_alignment(variable->alloca), 0);
    store(group, value,
          variable->keeping == KEEP_ONE_COPY ? variable->shared : item_address(region, variable, IR_GLOBAL));
}

static const Stop *stop_at(Group *group, const IrBlock *block)
{
    Arena *arena = group->item->arena;
    void **slot = map_slot(arena, &group->stops_by_block, map_key(block));
    if (!*slot) {
        Stop stop = {block, ir_block(&group->builder, "region"),
                     ir_i32(group->module, (int32_t)group->stops.count + 1)};
        *slot = arena_copy(arena, &stop, sizeof stop);
        VEC_PUSH(arena, group->stops, *slot);
    }
    return *slot;
}

static IrBlock *exit_to(Region *region, const Stop *stop)
{
    VEC_FOR_EACH (exit, region->exits)
        if (exit->stop == stop)
            return exit->stub;
    VEC_PUSH(region->group->item->arena, region->exits, (Exit){stop, ir_block(&region->group->builder, "exit")});
    return VEC_LAST(region->exits).stub;
}

static IrBlock *add_block(Region *region, const IrBlock *block)
{
    Arena *arena = region->group->item->arena;
    void **copy = map_slot(arena, &region->copies, map_key(block));
    if (!*copy) {
        *copy = ir_block(&region->group->builder, "item");
        VEC_PUSH(arena, region->blocks, block);
    }
    return *copy;
}

static IrValue *copy_of(Region *region, IrValue *value)
{
    Group *group = region->group;
    if (value->kind == IR_BLOCK) {
        const IrBlock *block = (IrBlock *)value;
        return &(starts_with_barrier(block) ? exit_to(region, stop_at(group, block)) : add_block(region, block))->value;
    }
    if (value->kind != IR_INSTRUCTION)
        return copy_invariant(group, value);
    IrValue *copy = map_get(&region->copies, map_key(value));
    if (!copy) { /* a variable that the region has not yet used */
        IrBlock *open = emit_into(group, region->prologue);
        copy = restore_variable(region, variable_of(group->item, value));
        emit_into(group, open);
        *map_slot(group->item->arena, &region->copies, map_key(value)) = copy;
    }
    return copy;
}

static IrValue *choose(Group *group, IrPredicate predicate, IrValue *left, IrValue *right)
{
    return ir_select(&group->builder, ir_compare(&group->builder, predicate, left, right), left, right);
}

/* A negative bound becomes a very large one, which does no harm. */
static void count_busy_items(Region *region, const IrInstruction *guard)
{
    Group *group = region->group;
    IrValue *count =
        ir_integer_cast(&group->builder, copy_of(region, guard->operands[1]), group->item_count->type, false);
    count = ir_binary(&group->builder, IR_ADD, 0, count, size_constant(group->module, guard->detail == IR_ICMP_EQ));
    store(group, choose(group, IR_ICMP_UGT, count, load(group, group->busy_count)), group->busy_count);
}

static void copy_block(Region *region, const IrBlock *block)
{
    Group *group = region->group;
    Arena *arena = group->item->arena;
    ir_start_block(&group->builder, add_block(region, block));
    IR_FOR_EACH_INSTRUCTION (instruction, block) {
        Variable *written = written_variable(group->item, instruction);
        if (written && written->written_in != region->latch) {
            written->written_in = region->latch;
            VEC_PUSH(arena, region->written, written);
        }
        if (instruction == block->last && guard_of(group->item, block))
            count_busy_items(region, guard_of(group->item, block));
        if (instruction->value.opcode == IR_RET) {
            ir_br(&group->builder, exit_to(region, &group->end));
        } else if (!ir_is_variable(&instruction->value)) {
            IrValue *copy = copy_instruction(region, instruction, copy_of);
            if (ir_has_result(instruction))
                *map_slot(arena, &region->copies, map_key(instruction)) = copy;
        }
    }
}

/* Leaves the innermost header open, as the prologue. */
static void open_loops(Region *region, IrBlock *headers[DIMENSIONS])
{
    Group *group = region->group;
    IrValue *zero = size_constant(group->module, 0);
    region->ids[DIMENSIONS] = region->index = zero;
    for (int i = DIMENSIONS - 1; i >= 0; i--) {
        store(group, zero, group->counters[i]);
        headers[i] = ir_block(&group->builder, "items");
        ir_start_block(&group->builder, headers[i]);
        region->ids[i] = load(group, group->counters[i]);
        region->index = add(group, multiply(group, region->index, group->sizes[i]), region->ids[i]);
    }
    store(group, size_constant(group->module, 1), group->busy_count);
    region->prologue = ir_suspend_block(&group->builder);
}

static IrValue *loop_property(IrModule *module, const char *name, IrValue *value)
{
    IrValue *items[] = {ir_metadata_string(module, name, strlen(name)), value};
    return ir_tuple(module, items, value ? 2 : 1);
}

/* Groups are small, so a loop that was unrolled as well as vectorised would leave most work-items to its remainder. */
static IrValue *describe_loop(Group *group, bool is_innermost)
{
    IrModule *module = group->module;
    IrValue *properties[] = {loop_property(module, "llvm.loop.unroll.disable", NULL),
                             loop_property(module, "llvm.loop.parallel_accesses", group->accesses),
                             loop_property(module, "llvm.loop.interleave.count", ir_i32(module, 1))};
    return ir_loop_node(module, properties, is_innermost ? COUNT_OF(properties) : 1);
}

static void close_loops(Region *region, IrBlock *const headers[DIMENSIONS], IrValue *row_length)
{
    Group *group = region->group;
    IrBuilder *builder = &group->builder;
    for (int i = 0; i < DIMENSIONS; i++) {
        IrValue *next = add(group, region->ids[i], size_constant(group->module, 1));
        store(group, next, group->counters[i]);
        IrBlock *after = ir_block(builder, "done");
        IrValue *branch = ir_cond_br(
            builder, ir_compare(builder, IR_ICMP_ULT, next, i == 0 ? row_length : group->sizes[i]), headers[i], after);
        ir_annotate(builder, branch, "llvm.loop", describe_loop(group, i == 0));
        ir_start_block(builder, after);
    }
}

/* A barrier that some work-items may come to while others leave the region elsewhere; or NULL. */
static const IrBlock *doubtful_barrier(const Region *region)
{
    VEC_FOR_EACH (exit, region->exits) {
        const IrBlock *barrier = exit->stop->start;
        if (region->exits.count > 1 && barrier && region->group->item->facts[barrier->value.number].is_varying)
            return barrier;
    }
    return NULL;
}

static void accumulate(Group *group, IrOpcode opcode, IrValue *variable)
{
    store(group, ir_binary(&group->builder, opcode, 0, load(group, variable), load(group, group->exit)), variable);
}

/* A line of IR would mean nothing to the kernel's author. */
static int32_t source_line(const IrModule *module, Loc loc)
{
    if (loc == NO_LOC)
        return -1;
    Position position = sources_position(&module->context->sources, loc);
    return text_is(path_extension(position.path), ".ll") ? -1 : (int32_t)position.line;
}

/* All took the same exit if the bits that any of their numbers has are those that all have. */
static void check_exits_agree(Group *group, const IrBlock *barrier)
{
    IrBuilder *builder = &group->builder;
    IrBlock *agreed = ir_block(builder, "agreed"), *diverged = ir_block(builder, "diverged");
    ir_cond_br(builder, ir_compare(builder, IR_ICMP_EQ, load(group, group->exits_or), load(group, group->exits_and)),
               agreed, diverged);
    ir_start_block(builder, diverged);
    ir_ret(builder, ir_i32(group->module, source_line(group->module, barrier->first->loc)));
    ir_start_block(builder, agreed);
}

static void go_to_next_region(Region *region)
{
    Group *group = region->group;
    IrCase *cases = ARENA_ARRAY(group->item->arena, IrCase, region->exits.count + 1);
    cases[0].target = group->end.entry; /* if the region is an endless loop */
    for (uint32_t i = 0; i < region->exits.count; i++)
        cases[i] = (IrCase){region->exits.items[i].stop->number, region->exits.items[i].stop->entry};
    ir_switch(&group->builder, load(group, group->exit), cases[0].target, cases + 1, MAX(region->exits.count, 1) - 1);
}

static void emit_region(Group *group, const Stop *stop)
{
    IrBuilder *builder = &group->builder;
    Region region = {.group = group, .latch = ir_block(builder, "next")};
    ir_start_block(builder, stop->entry);
    region.before = ir_suspend_block(builder);
    IrBlock *loops = ir_block(builder, "loops"), *headers[DIMENSIONS];
    ir_start_block(builder, loops);
    store(group, ir_i32(group->module, 0), group->exits_or);
    store(group, ir_i32(group->module, -1), group->exits_and);
    open_loops(&region, headers);

    IrBlock *body = add_block(&region, stop->start);
    for (uint32_t i = 0; i < region.blocks.count; i++)
        copy_block(&region, region.blocks.items[i]);
    ir_resume_block(builder, region.before);
    ir_br(builder, loops);
    ir_resume_block(builder, region.prologue);
    ir_br(builder, body);
    VEC_FOR_EACH (exit, region.exits) {
        ir_start_block(builder, exit->stub);
        store(group, exit->stop->number, group->exit);
        ir_br(builder, region.latch);
    }

    ir_start_block(builder, region.latch);
    bool is_last = region.exits.count == 1 && region.exits.items[0].stop == &group->end;
    for (uint32_t i = 0; i < region.written.count && !is_last; i++)
        save_variable(&region, region.written.items[i]);
    const IrBlock *doubtful = doubtful_barrier(&region);
    if (doubtful) {
        accumulate(group, IR_OR, group->exits_or);
        accumulate(group, IR_AND, group->exits_and);
    }
    IrValue *row_length = group->sizes[0];
    if (!doubtful && is_idle_past_guards(group->item, stop->start))
        row_length = choose(group, IR_ICMP_ULT, load(group, group->busy_count), row_length);
    close_loops(&region, headers, row_length);
    if (doubtful)
        check_exits_agree(group, doubtful);
    go_to_next_region(&region);
}

static IrValue *unpack_argument(Group *group, const IrKernelArgument *argument, IrType *parameter)
{
    IrModule *module = group->module;
    bool is_offset = argument->address_space == IR_LOCAL;
    IrType *stored = is_offset ? ir_size_type(module, IR_PRIVATE) : argument->type;
    IrValue *address = address_in(group, ARGUMENTS_PARAMETER, size_constant(module, argument->offset),
                                  ir_pointer_type(module, stored, IR_PRIVATE));
    if (argument->type != parameter) /* byval */
        return address;
    IrValue *value = ir_load(&group->builder, address, 1, 0);
    return is_offset ? address_in(group, LOCAL_PARAMETER, value, parameter) : value;
}

static void emit_setup(Group *group)
{
    IrBuilder *builder = &group->builder;
    const IrKernel *kernel = group->kernel;
    group->arguments = ARENA_ARRAY(group->item->arena, IrValue *, kernel->argument_count);
    for (uint32_t i = 0; i < kernel->argument_count; i++)
        group->arguments[i] =
            unpack_argument(group, &kernel->arguments[i], group->item->function->arguments[i].value.type);
    group->item_count = size_constant(group->module, 1);
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        bool is_known = kernel->required_size[i] == 1 || (kernel->required_size[i] && kernel->needs_uniform_groups);
        group->sizes[i] =
            is_known ? size_constant(group->module, kernel->required_size[i]) : load_group_value(group, SIZE_ROW, i);
        group->item_count = multiply(group, group->item_count, group->sizes[i]);
        group->counters[i] = ir_alloca(builder, group->item_count->type, 0);
    }
    group->busy_count = ir_alloca(builder, group->item_count->type, 0);
    group->exit = ir_alloca(builder, group->module->i32, 0);
    group->exits_or = ir_alloca(builder, group->module->i32, 0);
    group->exits_and = ir_alloca(builder, group->module->i32, 0);
}

static IrFunction *declare_work_group_function(IrModule *module, const IrKernel *kernel)
{
    IrType *parameters[PARAMETER_COUNT] = {
        [ARGUMENTS_PARAMETER] = ir_pointer_type(module, module->i8, IR_PRIVATE),
        [VALUES_PARAMETER] = ir_pointer_type(module, ir_size_type(module, IR_PRIVATE), IR_CONSTANT),
        [LOCAL_PARAMETER] = ir_pointer_type(module, module->i8, IR_LOCAL),
        [ITEMS_PARAMETER] = ir_pointer_type(module, module->i8, IR_GLOBAL),
    };
    IrFunction *function =
        ir_function_new(module, ir_name(module, arena_format(module->arena, "%s.group", kernel->name)),
                        ir_function_type(module, module->i32, parameters, PARAMETER_COUNT, false));
    IrAttributes *attributes = ir_attributes_new(module, PARAMETER_COUNT);
    attributes->function = ir_function_attributes(kernel->function->attributes);
    for (unsigned i = 0; i < PARAMETER_COUNT; i++)
        attributes->parameters[i] = IR_WITH(module, NULL, NOALIAS);
    function->attributes = attributes;
    return function;
}

IrFunction *emit_work_group_function(Item *item, IrKernel *kernel, IrValue *accesses)
{
    IrModule *module = item->module;
    IrFunction *function = declare_work_group_function(module, kernel);
    Group group = {item, kernel, module, ir_begin_function(module, function), .accesses = accesses};
    group.end = (Stop){NULL, ir_block(&group.builder, "end"), ir_i32(module, 0)};
    emit_setup(&group);
    stop_at(&group, item->function->first_block);
    for (uint32_t i = 0; i < group.stops.count; i++)
        emit_region(&group, group.stops.items[i]);
    ir_start_block(&group.builder, group.end.entry);
    ir_ret(&group.builder, ir_i32(module, 0));
    return function;
}
