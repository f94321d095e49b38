/* ir/link/copy.c: copies constants, metadata, attributes and bodies from an input into the linked module. */
#include "ir/fold.h"
#include "ir/link/linker.h"

/* Nodes are interned down to this depth, so that equal ones of different inputs become one. */
enum { DEEPEST_INTERNED_NODE = 64 };

static bool shares_context(const IrLinkUnit *unit)
{
    return unit->input.module->context == unit->linker->module->context;
}

const Name *ir_link_name(const IrLinkUnit *unit, const Name *name)
{
    if (!name || shares_context(unit))
        return name;
    return name_intern(&unit->linker->module->context->names, name->text, name->length);
}

static const IrAttributeSet *copy_set(IrLinkUnit *unit, const IrAttributeSet *set)
{
    if (!set)
        return NULL;
    if (!unit->attribute_sets[set->index]) {
        IrAttribute *items = arena_copy(unit->linker->arena, set->items, set->count * sizeof *items);
        for (IrAttribute *item = items; item < items + set->count; item++) {
            item->type = item->type ? ir_link_type(unit, item->type) : NULL;
            item->key = ir_link_name(unit, item->key);
            item->text = ir_link_name(unit, item->text);
        }
        unit->attribute_sets[set->index] = ir_attribute_set(unit->linker->module, items, set->count);
    }
    return unit->attribute_sets[set->index];
}

static const IrAttributes *copy_attributes(IrLinkUnit *unit, const IrAttributes *list)
{
    if (!list)
        return NULL;
    IrAttributes *copy = ir_attributes_new(unit->linker->module, list->parameter_count);
    copy->function = copy_set(unit, list->function);
    copy->result = copy_set(unit, list->result);
    for (size_t i = 0; i < list->parameter_count; i++)
        copy->parameters[i] = copy_set(unit, list->parameters[i]);
    return copy;
}

static void **copy_slot(IrLinkUnit *unit, const void *source)
{
    return map_slot(unit->linker->arena, &unit->values, map_key(source));
}

static IrValue *copy_node(IrLinkUnit *unit, const IrMetadata *node, unsigned depth);

static IrField *copy_fields(IrLinkUnit *unit, Arena *arena, const IrMetadata *node, unsigned depth)
{
    IrField *fields = ARENA_ARRAY(arena, IrField, node->count);
    for (size_t i = 0; i < node->count; i++) {
        const IrValue *value = node->fields[i].value;
        fields[i].label = ir_link_name(unit, node->fields[i].label);
        fields[i].value = value && ir_is_metadata(value) ? copy_node(unit, (const IrMetadata *)value, depth + 1)
                                                         : ir_link_value(unit, value);
    }
    return fields;
}

/* A node that is distinct, lies deep, or is met again inside itself, is made at once and filled in later. */
static IrValue *copy_node(IrLinkUnit *unit, const IrMetadata *node, unsigned depth)
{
    IrLinker *linker = unit->linker;
    void *known = *copy_slot(unit, node);
    void *in_progress = unit;
    if (known && known != in_progress)
        return known;
    IrMetadata shape = {node->value, ir_link_name(unit, node->text), NULL, 0};
    shape.value.type = linker->module->metadata_type;
    if (known || node->value.flags & IR_DISTINCT || (depth > DEEPEST_INTERNED_NODE && node->count)) {
        IrMetadata *copy = *copy_slot(unit, node) = arena_copy(linker->module->arena, &shape, sizeof shape);
        VEC_PUSH(linker->arena, linker->pending_nodes, (IrPendingNode){unit, node, copy});
        return &copy->value;
    }
    *copy_slot(unit, node) = in_progress;
    shape.fields = copy_fields(unit, linker->arena, node, depth);
    shape.count = node->count;
    if (*copy_slot(unit, node) == in_progress)
        *copy_slot(unit, node) = ir_metadata_like(linker->module, &shape);
    return *copy_slot(unit, node);
}

static IrValue *copy_aggregate(IrLinkUnit *unit, IrType *type, const IrAggregate *aggregate)
{
    IrValue **elements = ARENA_ARRAY(unit->linker->arena, IrValue *, type->count);
    for (size_t i = 0; i < type->count; i++)
        elements[i] = ir_link_value(unit, aggregate->elements[i]);
    return ir_aggregate(unit->linker->module, type, elements);
}

static void copy_call_details(IrLinkUnit *unit, IrCall *call)
{
    call->function_type = ir_link_type(unit, call->function_type);
    call->attributes = copy_attributes(unit, call->attributes);
    IrBundle *bundles = arena_copy(unit->linker->module->arena, call->bundles, call->bundle_count * sizeof *bundles);
    for (size_t i = 0; i < call->bundle_count; i++)
        bundles[i].tag = ir_link_name(unit, bundles[i].tag);
    call->bundles = bundles;
}

/* Its operands are still the source's. */
static IrInstruction *copy_operation(IrLinkUnit *unit, const IrInstruction *source)
{
    IrInstruction *copy = ir_instruction_copy(unit->linker->module, source);
    copy->value.type = ir_link_type(unit, source->value.type);
    copy->loc = shares_context(unit) ? source->loc : NO_LOC;
    if (copy->value.opcode == IR_ALLOCA || copy->value.opcode == IR_GETELEMENTPTR)
        ir_set_named_type(copy, ir_link_type(unit, ir_named_type(source)));
    else if (ir_is_call(copy))
        copy_call_details(unit, ir_call_of(copy));
    else if (copy->value.flags & IR_ATOMIC)
        ir_atomic_of(copy)->scope = ir_link_name(unit, ir_atomic_of(source)->scope);
    return copy;
}

static IrValue *copy_expression(IrLinkUnit *unit, IrType *type, const IrInstruction *expression)
{
    if (expression->value.opcode == IR_BITCAST)
        return ir_fold_cast(unit->linker->module, IR_BITCAST, ir_link_value(unit, expression->operands[0]), type);
    IrInstruction *copy = copy_operation(unit, expression);
    for (size_t i = 0; i < copy->operand_count; i++)
        copy->operands[i] = ir_link_value(unit, copy->operands[i]);
    return ir_expression(unit->linker->module, copy);
}

/* A block's address may be met before or after its function is copied. */
static IrBlock *shared_block(IrLinkUnit *unit, const IrBlock *block)
{
    void **slot = copy_slot(unit, block);
    if (!*slot)
        *slot = ir_block_new(unit->linker->module, ir_link_name(unit, block->name));
    return *slot;
}

static IrValue *copy_block_address(IrLinkUnit *unit, const IrBlockAddress *address)
{
    IrLinker *linker = unit->linker;
    IrLinkSymbol *symbol = unit->symbols[address->function->global.index];
    if (symbol->chosen != &address->function->global)
        return ir_undef(linker->module, ir_link_type(unit, address->value.type));
    return ir_block_address(linker->module, (IrFunction *)ir_link_symbol(linker, symbol),
                            shared_block(unit, address->block));
}

static IrValue *copy_constant(IrLinkUnit *unit, const IrValue *value)
{
    IrModule *module = unit->linker->module;
    IrType *type = ir_link_type(unit, value->type);
    const IrInlineAsm *assembly = (const IrInlineAsm *)value;
    switch (value->kind) {
    case IR_INTEGER:
    case IR_FLOAT: return ir_scalar_from_words(module, type, ((const IrScalar *)value)->words);
    case IR_ZERO: return ir_zero(module, type);
    case IR_UNDEF: return ir_undef(module, type);
    case IR_POISON: return ir_poison(module, type);
    case IR_AGGREGATE: return copy_aggregate(unit, type, (const IrAggregate *)value);
    case IR_DATA: return ir_data(module, type, ((const IrData *)value)->bytes);
    case IR_EXPRESSION: return copy_expression(unit, type, (const IrInstruction *)value);
    case IR_BLOCK_ADDRESS: return copy_block_address(unit, (const IrBlockAddress *)value);
    case IR_INLINE_ASM:
        return ir_inline_asm(module, type, ir_link_name(unit, assembly->code),
                             ir_link_name(unit, assembly->constraints), value->flags);
    default: {
        IrGlobal *global = ir_link_symbol(unit->linker, unit->symbols[((const IrGlobal *)value)->index]);
        return ir_fold_pointer_cast(module, &global->value, type);
    }
    }
}

IrValue *ir_link_value(IrLinkUnit *unit, const IrValue *value)
{
    if (!value)
        return NULL;
    if (ir_is_local(value))
        return unit->locals[value->number];
    if (ir_is_metadata(value))
        return copy_node(unit, (const IrMetadata *)value, 0);
    if (value->kind == IR_INTEGER && value->type->bits <= 64)
        return ir_integer(unit->linker->module, ir_link_type(unit, value->type), ir_signed_value(value));
    IrValue *copy = map_get(&unit->values, map_key(value));
    if (!copy) {
        copy = copy_constant(unit, value);
        *copy_slot(unit, value) = copy;
    }
    return copy;
}

static IrAttachment *copy_attachments(IrLinkUnit *unit, const IrAttachment *list)
{
    IrAttachment *copy = NULL;
    for (; list; list = list->next)
        ir_attach_named(unit->linker->module, &copy, ir_link_name(unit, list->kind), ir_link_value(unit, list->node));
    return copy;
}

static IrBlock *copy_block(IrLinkUnit *unit, IrFunction *function, const IrFunction *source, const IrBlock *block)
{
    IrModule *module = unit->linker->module;
    IrBlock *copy = unit->input.module->has_block_addresses ? shared_block(unit, block)
                                                            : ir_block_new(module, ir_link_name(unit, block->name));
    unit->locals[block->value.number] = &copy->value;
    IR_FOR_EACH_INSTRUCTION (instruction, block) {
        ir_insert_after(copy, copy->last, copy_operation(unit, instruction));
        if (ir_has_result(instruction))
            unit->locals[instruction->value.number] = &copy->last->value;
        const IrNotes *notes = ir_find_notes(source, instruction);
        if (notes)
            *ir_notes(module, function, copy->last) =
                (IrNotes){ir_link_name(unit, notes->name), ir_link_value(unit, notes->debug_location),
                          copy_attachments(unit, notes->attachments), notes->origin};
    }
    return copy;
}

static void fill_pending_nodes(IrLinker *linker)
{
    while (linker->pending_nodes.count > 0) {
        IrPendingNode pending = VEC_POP(linker->pending_nodes);
        pending.copy->fields = copy_fields(pending.unit, linker->module->arena, pending.source, 0);
        pending.copy->count = pending.source->count;
    }
}

/* An operand can be defined further on, so all instructions are made before any operand is replaced. */
static void copy_body(IrLinkUnit *unit, IrFunction *function, IrFunction *source)
{
    IrLinker *linker = unit->linker;
    unit->locals = ARENA_ARRAY(linker->arena, IrValue *, ir_number_values(source));
    ir_make_arguments(linker->module, function);
    for (size_t i = 0; i < source->global.value_type->count; i++) {
        function->arguments[i].name = ir_link_name(unit, source->arguments[i].name);
        unit->locals[i] = &function->arguments[i].value;
    }
    IR_FOR_EACH_BLOCK (block, source)
        ir_append_block(function, copy_block(unit, function, source, block));
    IR_FOR_EACH_BLOCK (block, function)
        IR_FOR_EACH_INSTRUCTION (instruction, block)
            for (size_t i = 0; i < instruction->operand_count; i++)
                instruction->operands[i] = ir_link_value(unit, instruction->operands[i]);
    fill_pending_nodes(linker);
}

static void fill_function(IrLinkUnit *unit, IrFunction *function, IrFunction *source, bool is_defined)
{
    function->convention = source->convention;
    function->attributes = copy_attributes(unit, source->attributes);
    function->collector = ir_link_name(unit, source->collector);
    if (!is_defined)
        return;
    function->personality = ir_link_value(unit, source->personality);
    copy_body(unit, function, source);
}

static IrValue *copy_initializer(const IrLinkSymbol *symbol)
{
    IrLinker *linker = symbol->unit->linker;
    if (symbol->chosen->linkage != IR_LINKAGE_APPENDING)
        return ir_link_value(symbol->unit, ((const IrVariable *)symbol->chosen)->initializer);
    IrValue **entries = ARENA_ARRAY(linker->arena, IrValue *, symbol->entries.count);
    for (size_t i = 0; i < symbol->entries.count; i++)
        entries[i] = ir_link_value(symbol->entries.items[i].unit, symbol->entries.items[i].value);
    return ir_aggregate(linker->module, symbol->copy->value_type, entries);
}

static void fill_symbol(const IrLinkSymbol *symbol)
{
    IrLinkUnit *unit = symbol->unit;
    bool is_defined = symbol->strength != IR_DECLARED;
    if (is_defined || ir_is_declaration(symbol->chosen))
        symbol->copy->attachments = copy_attachments(unit, symbol->chosen->attachments);
    if (symbol->chosen->value.kind == IR_FUNCTION) {
        fill_function(unit, (IrFunction *)symbol->copy, (IrFunction *)symbol->chosen, is_defined);
        return;
    }
    const IrVariable *source = (const IrVariable *)symbol->chosen;
    IrVariable *variable = (IrVariable *)symbol->copy;
    variable->initializer = is_defined ? copy_initializer(symbol) : NULL;
    variable->attributes = copy_set(unit, source->attributes);
    variable->is_constant = source->is_constant;
    variable->is_externally_initialized = source->is_externally_initialized;
}

void ir_link_fill_pending(IrLinker *linker)
{
    fill_pending_nodes(linker);
    while (linker->pending_symbols.count > 0) {
        fill_symbol(VEC_POP(linker->pending_symbols));
        fill_pending_nodes(linker);
    }
}
