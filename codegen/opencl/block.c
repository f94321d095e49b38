/* codegen/opencl/block.c: block literals, their invoke functions, and the kernels that run them from a device queue
 * (OpenCL C, "Blocks" and "Enqueuing Kernels"). The header and the names are Clang 14's. */
#include "codegen/opencl/block.h"

#include "codegen/debug/debug.h"
#include "codegen/expr/call.h"
#include "codegen/expr/expr.h"
#include "codegen/global.h"

enum { SIZE_FIELD, ALIGN_FIELD, INVOKE_FIELD, HEADER_FIELDS };

struct LoweredBlock {
    const Function *literal;
    const Name *owner;
    const AbiPlan *plan;
    IrFunction *invoke, *kernel;
    IrType *layout;
    uint32_t align;
    uint32_t *fields;  /* of each capture */
    IrValue *constant; /* the literal itself, if it captures nothing */
    IrValue *variable; /* otherwise where it is, in the function `maker` */
    const IrFunction *maker;
};

IrType *block_value_type(Codegen *gen)
{
    IrModule *module = gen->module;
    const Name *name = ir_name(module, "struct.__opencl_block_literal_generic");
    IrType *header = ir_find_struct(module, name);
    if (!header) {
        IrType *fields[] = {module->i32, module->i32, byte_pointer_type(gen, IR_GENERIC)};
        header = ir_named_struct(module, name);
        ir_set_fields(module, header, fields, HEADER_FIELDS, false);
    }
    return ir_pointer_type(module, header, IR_GENERIC);
}

/* The type of the invoke function: the block's own, with a pointer to the literal as a new first parameter. */
static const Type *invoke_type(Codegen *gen, const Type *function)
{
    Types *types = gen->types;
    const Type **parameters = ARENA_ARRAY(&gen->scratch, const Type *, function->parameter_count + 1);
    parameters[0] = type_pointer(types, type_qualified(types, type_basic(types, TYPE_VOID), 0, SPACE_GENERIC));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        parameters[i + 1] = function->parameters[i];
    return type_function(types, function->base, parameters, function->parameter_count + 1, false);
}

/* The most aligned captures come first, which leaves the least padding. */
static void lay_out_captures(Codegen *gen, LoweredBlock *block)
{
    IrModule *module = gen->module;
    IrType *header = block_value_type(gen)->element;
    VEC(IrType *) fields = {0};
    for (unsigned i = 0; i < HEADER_FIELDS; i++)
        VEC_PUSH(&gen->scratch, fields, header->members[i]);
    uint64_t size = ir_size_of(module, header);
    block->align = gen->target->pointer_size;
    VEC_FOR_EACH (capture, block->literal->captures)
        block->align = MAX(block->align, capture->inner->type->align);

    for (uint32_t align = block->align; align; align /= 2) {
        for (uint32_t i = 0; i < block->literal->captures.count; i++) {
            const Type *type = block->literal->captures.items[i].inner->type;
            if (type->align != align)
                continue;
            if (size % align)
                VEC_PUSH(&gen->scratch, fields, ir_array_type(module, module->i8, align - size % align));
            block->fields[i] = fields.count;
            VEC_PUSH(&gen->scratch, fields, memory_type(gen, type));
            size = align_up(size, align) + type->size;
        }
    }
    if (fields.count == HEADER_FIELDS) {
        block->layout = ir_struct_type(module, fields.items, fields.count, false);
    } else { /* named, or LLVM's text would list all of the captures at the use of each */
        block->layout = ir_named_struct(module, ir_name(module, "struct.__block_literal"));
        ir_set_fields(module, block->layout, fields.items, fields.count, true);
    }
}

/* __f_block_invoke, __f_block_invoke_2, and so on. */
static const Name *invoke_name(Codegen *gen, const Name *owner)
{
    void **count = map_slot(gen->arena, &gen->block_counts, map_key(owner));
    uintptr_t number = (uintptr_t)*count + 1;
    *count = (void *)number;
    buffer_format(&gen->text, number == 1 ? "__%s_block_invoke" : "__%s_block_invoke_%zu", owner->text, (size_t)number);
    return take_name(gen);
}

static LoweredBlock *lowered_block(Codegen *gen, const Function *literal)
{
    if (literal->symbol->lowered)
        return literal->symbol->lowered;
    LoweredBlock *block = ARENA_NEW(gen->arena, LoweredBlock);
    literal->symbol->lowered = block;
    block->literal = literal;
    block->owner = gen->frame.owner ? gen->frame.owner : ir_name(gen->module, "global");
    block->plan = abi_plan(gen, invoke_type(gen, literal->symbol->type));
    block->fields = ARENA_ARRAY(gen->arena, uint32_t, literal->captures.count);
    lay_out_captures(gen, block);
    block->invoke = new_function(gen, invoke_name(gen, block->owner), block->plan);
    block->invoke->global.loc = literal->symbol->loc;
    block->invoke->global.linkage = IR_LINKAGE_INTERNAL;
    attributes_of(block->invoke)->function = definition_attributes(gen);
    VEC_PUSH(gen->arena, gen->pending_blocks, block);
    return block;
}

static void header_values(Codegen *gen, const LoweredBlock *block, IrValue *values[HEADER_FIELDS])
{
    IrModule *module = gen->module;
    IrValue *code = ir_fold_pointer_cast(module, &block->invoke->global.value, byte_pointer_type(gen, IR_PRIVATE));
    values[SIZE_FIELD] = ir_i32(module, (int32_t)ir_size_of(module, block->layout));
    values[ALIGN_FIELD] = ir_i32(module, (int32_t)block->align);
    values[INVOKE_FIELD] = ir_fold_pointer_cast(module, code, byte_pointer_type(gen, IR_GENERIC));
}

static IrValue *constant_literal(Codegen *gen, LoweredBlock *block)
{
    if (!block->constant) {
        IrValue *header[HEADER_FIELDS];
        header_values(gen, block, header);
        const Name *name = ir_name(gen->module, "__block_literal_global");
        IrVariable *variable = ir_variable_new(gen->module, name, block->layout, IR_GLOBAL);
        variable->initializer = ir_aggregate(gen->module, block->layout, header);
        variable->is_constant = true;
        variable->global.linkage = IR_LINKAGE_INTERNAL;
        variable->global.alignment = block->align;
        block->constant = ir_fold_pointer_cast(gen->module, &variable->global.value, block_value_type(gen));
    }
    return block->constant;
}

IrValue *emit_block_literal(Codegen *gen, const Function *literal)
{
    LoweredBlock *block = lowered_block(gen, literal);
    if (!literal->captures.count)
        return constant_literal(gen, block);

    Address object = {ir_alloca(&gen->builder, block->layout, block->align), block->align, false};
    block->variable = object.pointer;
    block->maker = gen->builder.function;
    IrValue *header[HEADER_FIELDS];
    header_values(gen, block, header);
    for (unsigned i = 0; i < HEADER_FIELDS; i++)
        store_whole(gen, header[i], address_of_part(gen, object, i));
    for (uint32_t i = 0; i < literal->captures.count; i++) {
        Symbol *outer = literal->captures.items[i].outer;
        const void *origin = set_origin(gen, literal->captures.items[i].inner);
        IrValue *value = emit_load(gen, variable_address(gen, outer), outer->type);
        emit_store(gen, value, address_of_part(gen, object, block->fields[i]), outer->type);
        set_origin(gen, origin);
    }
    return ir_pointer_cast(&gen->builder, object.pointer, block_value_type(gen));
}

IrValue *block_origin(Codegen *gen, const Function *literal, IrValue *value)
{
    LoweredBlock *block = lowered_block(gen, literal);
    if (!literal->captures.count)
        return constant_literal(gen, block);
    return block->maker == gen->builder.function ? block->variable : value;
}

/* The captures are copied out, since the body takes them to be in private memory. */
void define_block(Codegen *gen, const LoweredBlock *block)
{
    const Function *literal = block->literal;
    unsigned index = begin_body(gen, literal, block->owner, block->invoke, block->plan);
    Address object = {ir_argument(&gen->builder, index), block->align, false};
    for (uint32_t i = 0; i < literal->captures.count; i++) {
        Symbol *inner = literal->captures.items[i].inner;
        set_origin(gen, inner);
        object = address_as(gen, object, block->layout);
        IrValue *value = emit_load(gen, address_of_part(gen, object, block->fields[i]), inner->type);
        emit_store(gen, value, variable_address(gen, inner), inner->type);
        if (gen->debug)
            debug_declare_local(gen, inner, inner->lowered, 0);
    }
    finish_body(gen);
}

/* If the literal is known, the call goes straight to its invoke function, which matters because devices need not
 * have function pointers. Otherwise the function's address is read from the literal. */
IrValue *emit_block_call(Codegen *gen, const Expr *call)
{
    const Expr *callee = call->call.callee;
    const ExprList *given = &call->call.arguments;
    IrValue **arguments = ARENA_ARRAY(&gen->scratch, IrValue *, given->count + 1);
    IrValue *value = emit_value(gen, callee);
    arguments[0] = ir_pointer_cast(&gen->builder, value, byte_pointer_type(gen, IR_GENERIC));
    IrValue **values = emit_arguments(gen, given);
    for (uint32_t i = 0; i < given->count; i++)
        arguments[i + 1] = values[i];

    set_location(gen, call->loc);
    const Function *literal = expr_block_literal(callee);
    if (literal) {
        const LoweredBlock *block = lowered_block(gen, literal);
        return emit_planned_call(gen, block->plan, &block->invoke->global.value, arguments, NULL);
    }
    const AbiPlan *plan = abi_plan(gen, invoke_type(gen, callee->type->base));
    IrValue *field = ir_field_address(&gen->builder, value, INVOKE_FIELD);
    IrValue *invoke = ir_load(&gen->builder, field, gen->target->pointer_size, 0);
    invoke = ir_pointer_cast(&gen->builder, invoke, ir_pointer_type(gen->module, plan->ir_type, IR_PRIVATE));
    return emit_planned_call(gen, plan, invoke, arguments, NULL);
}

IrFunction *block_kernel(Codegen *gen, const Function *literal)
{
    LoweredBlock *block = lowered_block(gen, literal);
    if (!block->kernel) {
        const AbiPlan *plan = abi_kernel_plan(gen, invoke_type(gen, literal->symbol->type));
        buffer_format(&gen->text, "%s_kernel", block->invoke->global.name->text);
        block->kernel = new_function(gen, take_name(gen), plan);
        block->kernel->global.loc = literal->symbol->loc;
        attributes_of(block->kernel)->function = definition_attributes(gen);
        define_wrapper(gen, block->kernel, block->invoke);
    }
    return block->kernel;
}
