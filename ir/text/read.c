/* ir/text/read.c: the reader's entry, and its actions for names, types, attributes and symbols
 * (LLVM, "High Level Structure" and "Type System"). */
#include "ir/text/read.h"

#include "ir/text/grammar.h"
#include "support/text.h"

enum { WIDEST_INTEGER = 1 << 16, MOST_LANES = 1 << 16 };

noreturn void ir_stop_reading(IrReader *reader)
{
    heap_escape(reader->arena->heap, OUTCOME_STOPPED);
}

noreturn void ir_malformed(IrReader *reader, Loc loc, const char *reason)
{
    IR_READ_ERROR(reader, loc, ir_malformed, .text = reason);
}

static const char *spelled_name(IrReader *reader, const IrScope *scope, IrWord word)
{
    if (ir_word_name(word))
        return arena_format(reader->arena, "%c%s", scope->sigil, ir_word_name(word)->text);
    return arena_format(reader->arena, "%c%zu", scope->sigil, ir_word_number(word));
}

static IrBinding *new_binding(IrScope *scope, IrWord word)
{
    IrBinding *binding = ARENA_NEW(scope->arena, IrBinding);
    binding->word = word;
    return binding;
}

/* Numbered values are mostly met in order, %0, %1, %2, so they are kept in an array. Names, and numbers that are
 * used ahead of their turn, go in the map. */
static IrBinding *binding_of(IrScope *scope, IrWord word)
{
    size_t number = ir_word_name(word) ? SIZE_MAX : ir_word_number(word);
    if (number < scope->numbered.count)
        return scope->numbered.items[number];
    if (number == scope->numbered.count) {
        IrBinding *early = map_get(&scope->bindings, word.key);
        VEC_PUSH(scope->arena, scope->numbered, early ? early : new_binding(scope, word));
        return VEC_LAST(scope->numbered);
    }
    void **slot = map_slot(scope->arena, &scope->bindings, word.key);
    if (!*slot)
        *slot = new_binding(scope, word);
    return *slot;
}

IrBinding *ir_use_name(IrScope *scope, Loc loc, IrWord word)
{
    IrBinding *binding = binding_of(scope, word);
    if (!binding->object) {
        binding->first_use = loc;
        VEC_PUSH(scope->arena, scope->used_early, binding);
    }
    return binding;
}

IrBinding *ir_define_name(IrReader *reader, IrScope *scope, Loc loc, IrWord word)
{
    IrBinding *binding = binding_of(scope, word);
    if (binding->is_defined)
        IR_READ_ERROR(reader, loc, ir_redefined, .text = spelled_name(reader, scope, word));
    binding->is_defined = true;
    return binding;
}

void ir_check_all_defined(IrReader *reader, const IrScope *scope)
{
    VEC_FOR_EACH (binding, scope->used_early)
        if (!(*binding)->is_defined)
            IR_READ_ERROR(reader, (*binding)->first_use, ir_undefined,
                          .text = spelled_name(reader, scope, (*binding)->word));
}

const char *ir_spelled(IrReader *reader, IrType *type)
{
    return ir_type_text(reader->module, type, IR_TYPED_POINTERS).bytes;
}

void ir_expect_type(IrReader *reader, Loc loc, IrType *type, IrType *expected)
{
    if (type != expected)
        IR_READ_ERROR(reader, loc, ir_wrong_type, .text = ir_spelled(reader, type),
                      .other_text = ir_spelled(reader, expected));
}

uint64_t ir_read_number(IrReader *reader, Loc loc, IrText digits, uint64_t largest)
{
    uint64_t number = 0;
    bool overflows = digits.bytes[0] == '-';
    for (size_t i = 0; i < digits.length; i++) {
        overflows |= __builtin_mul_overflow(number, 10, &number);
        overflows |= __builtin_add_overflow(number, (uint8_t)(digits.bytes[i] - '0'), &number);
    }
    if (overflows || number > largest)
        ir_malformed(reader, loc, "the number is out of range");
    return number;
}

uint64_t ir_read_alignment(IrReader *reader, Loc loc, IrText digits)
{
    uint64_t alignment = ir_read_number(reader, loc, digits, (uint64_t)1 << 32);
    if (!is_power_of_two(alignment))
        ir_malformed(reader, loc, "an alignment must be a power of two");
    return alignment;
}

/* Each item is letters and then numbers, as in i64:64 and Fi8; only the mangling, m:e, ends with a letter. */
void ir_read_data_layout(IrReader *reader, Loc loc, const Name *layout)
{
    for (const char *item = layout->text; *item; item += *item == '-') {
        size_t letters = text_starts_with(item, "m:") && item[2] ? strlen("m:e") : strspn(item, "AEFGPSaefinpsv");
        item += letters + strspn(item + letters, "0123456789:");
        if (letters == 0 || (*item != '-' && *item != '\0'))
            ir_malformed(reader, loc, "the data layout is malformed");
    }
    reader->module->data_layout = layout;
}

IrType *ir_read_integer_type(IrReader *reader, Loc loc, uint32_t bits)
{
    if (bits == 0 || bits > WIDEST_INTEGER)
        IR_READ_ERROR(reader, loc, ir_size_out_of_range, .text = "an integer's width", .count = WIDEST_INTEGER);
    return ir_integer_type(reader->module, bits);
}

IrType *ir_read_pointer_type(IrReader *reader, Loc loc, IrType *pointee, unsigned address_space)
{
    if (!ir_can_be_pointed_to(pointee))
        ir_malformed(reader, loc, "nothing can point to this type");
    return ir_pointer_to(reader->module, pointee, address_space);
}

static void check_member(IrReader *reader, Loc loc, const IrType *member)
{
    if (!ir_is_data_type(member))
        ir_malformed(reader, loc, "an array or a struct cannot hold this type");
}

IrType *ir_read_sequence_type(IrReader *reader, Loc loc, IrTypeKind kind, IrText count, IrType *element)
{
    uint64_t length = ir_read_number(reader, loc, count, UINT64_MAX);
    if (kind == IR_TYPE_ARRAY) {
        check_member(reader, loc, element);
        return ir_array_type(reader->module, element, length);
    }
    if (length == 0 || length > MOST_LANES)
        IR_READ_ERROR(reader, loc, ir_size_out_of_range, .text = "a vector's length", .count = MOST_LANES);
    if (!element->bits && !ir_is_pointer(element))
        ir_malformed(reader, loc, "a vector holds only integers, floating numbers or pointers");
    return ir_vector_type(reader->module, element, length);
}

IrType *ir_read_struct_type(IrReader *reader, Loc loc, size_t count, bool is_packed)
{
    IrType **fields = IR_TAKE(reader, type_list, count);
    for (size_t i = 0; i < count; i++)
        check_member(reader, loc, fields[i]);
    return ir_struct_type(reader->module, fields, count, is_packed);
}

IrType *ir_read_function_type(IrReader *reader, Loc loc, IrType *result, size_t count, bool is_variadic)
{
    if (result->kind == IR_TYPE_FUNCTION || result->kind == IR_TYPE_LABEL)
        ir_malformed(reader, loc, "a function cannot return this type");
    return ir_function_type(reader->module, result, IR_TAKE(reader, type_list, count), count, is_variadic);
}

IrType *ir_read_target_type(IrReader *reader, Loc loc, const Name *name, size_t count, IrText numbers)
{
    IrType shape = {.kind = IR_TYPE_TARGET, .name = name, .count = count, .members = IR_TAKE(reader, type_list, count)};
    Buffer suffix = {.heap = reader->arena->heap};
    for (const char *c = numbers.bytes; numbers.length && c < numbers.bytes + numbers.length;
         c += strspn(c, ", \t\r\n")) {
        IrText digits = {c, MAX(strspn(c, "0123456789"), 1)};
        buffer_string(&suffix, ", ");
        buffer_unsigned(&suffix, ir_read_number(reader, loc, digits, UINT32_MAX));
        c += digits.length;
    }
    shape.suffix = ir_name(reader->module, buffer_text(&suffix));
    buffer_free(&suffix);
    return ir_type_like(reader->module, &shape);
}

static IrType *struct_of(IrReader *reader, IrBinding *binding)
{
    IrModule *module = reader->module;
    IrWord word = binding->word;
    if (!binding->object)
        binding->object = ir_named_struct(
            module, ir_word_name(word) ? ir_word_name(word)
                                       : ir_suffixed_name(module, ir_name(module, ""), "", ir_word_number(word)));
    return binding->object;
}

IrType *ir_read_type_name(IrReader *reader, Loc loc, IrWord word)
{
    return struct_of(reader, ir_use_name(&reader->types, loc, word));
}

void ir_read_type_definition(IrReader *reader, Loc loc, IrWord word, const IrType *body)
{
    IrType *type = struct_of(reader, ir_define_name(reader, &reader->types, loc, word));
    if (body && (body->kind != IR_TYPE_STRUCT || body->name))
        ir_malformed(reader, loc, "only a struct type can be given a name");
    if (body)
        ir_set_fields(reader->module, type, body->members, body->count, body->is_packed);
}

void ir_read_attribute(IrReader *reader, Loc loc, IrAttribute attribute)
{
    IrAttributeArgument argument = ir_attribute_argument(attribute.kind);
    if ((attribute.type && argument != IR_TAKES_TYPE) || (attribute.number != 0) != (argument == IR_TAKES_NUMBER))
        ir_malformed(reader, loc, "the attribute has the wrong kind of argument");
    if (reader->attributes.count == IR_MOST_ATTRIBUTES)
        IR_READ_ERROR(reader, loc, ir_size_out_of_range, .text = "a list of attributes", .count = IR_MOST_ATTRIBUTES);
    IR_PUSH(reader, attributes, attribute);
}

const IrAttributeSet *ir_read_attribute_set(IrReader *reader, size_t count)
{
    return count ? ir_attribute_set(reader->module, IR_TAKE(reader, attributes, count), count) : NULL;
}

void ir_read_group(IrReader *reader, Loc loc, uint32_t group, const IrAttributeSet *set)
{
    if (ir_find_attribute(set, IR_ATTRIBUTE_ALIGN))
        ir_malformed(reader, loc, "a function's alignment does not go in a group of attributes");
    *map_slot(reader->arena, &reader->groups, (uint64_t)group + 1) = (void *)set;
}

/* Groups such as #0 are usually defined at the end of the text, so `place` is filled in by apply_groups(). */
static void await_groups(IrReader *reader, const IrAttributeSet **place)
{
    VEC_FOR_EACH (group, reader->group_list)
        IR_PUSH(reader, group_uses, (IrGroupUse){place, *group});
    reader->group_list.count = 0;
}

/* As in LLVM, a group that is never defined is empty. */
static void apply_groups(IrReader *reader)
{
    VEC_FOR_EACH (use, reader->group_uses) {
        const IrAttributeSet *group = map_get(&reader->groups, (uint64_t)use->group + 1);
        if (!*use->place)
            *use->place = group;
        else if (group)
            *use->place = ir_with_attributes(reader->module, *use->place, group->items, group->count);
    }
}

/* Old text has a bare `byval` or `sret`, which means the pointee. */
static const IrAttributeSet *with_implied_types(IrReader *reader, const IrAttributeSet *set, IrType *parameter)
{
    for (size_t i = 0; set && i < set->count; i++) {
        IrAttribute item = set->items[i];
        if (ir_attribute_argument(item.kind) == IR_TAKES_TYPE && !item.type && ir_is_pointer(parameter))
            set = ir_with_attribute(reader->module, set, (IrAttribute){.kind = item.kind, .type = parameter->element});
    }
    return set;
}

const IrAttributes *ir_read_attribute_list(IrReader *reader, const IrType *function_type)
{
    size_t count = reader->parameters.count;
    while (count > 0 && !reader->parameters.items[count - 1].attributes)
        count--;
    if (!count && !reader->draft.result_attributes && !reader->attributes.count && !reader->group_list.count)
        return NULL;
    IrAttributes *list = ir_attributes_new(reader->module, count);
    list->result = reader->draft.result_attributes;
    list->function = ir_read_attribute_set(reader, reader->attributes.count);
    await_groups(reader, &list->function);
    for (size_t i = 0; i < count; i++) {
        list->parameters[i] = reader->parameters.items[i].attributes;
        if (i < function_type->count)
            list->parameters[i] = with_implied_types(reader, list->parameters[i], function_type->members[i]);
    }
    return list;
}

static IrComdat *comdat_of(IrReader *reader, Loc loc, IrBinding *binding)
{
    if (!ir_word_name(binding->word))
        ir_malformed(reader, loc, "a comdat needs a name");
    return binding->object = ir_comdat(reader->module, ir_word_name(binding->word));
}

IrComdat *ir_read_comdat_name(IrReader *reader, Loc loc, IrWord word)
{
    return comdat_of(reader, loc, ir_use_name(&reader->comdats, loc, word));
}

void ir_read_comdat(IrReader *reader, Loc loc, IrWord word, const Name *kind)
{
    IrComdat *comdat = comdat_of(reader, loc, ir_define_name(reader, &reader->comdats, loc, word));
    comdat->kind = ir_read_word(reader, loc, IR_COMDAT_KINDS, kind);
}

void ir_name_symbol(IrReader *reader, Loc loc, IrWord word)
{
    reader->draft.word = word;
    reader->draft.global.name = ir_word_name(word);
    reader->draft.global.loc = loc;
}

/* A symbol that is used early is made with room for any kind, and filled in at its definition. */
static IrGlobal *global_of(IrReader *reader, Loc loc, IrBinding *binding, IrType *type)
{
    if (!binding->object) {
        IrGlobal *global = binding->object =
            arena_zeroed(reader->module->arena, MAX(sizeof(IrFunction), sizeof(IrVariable)));
        global->value.kind = IR_VARIABLE;
    }
    IrGlobal *global = binding->object;
    if (!global->value.type)
        global->value.type = type;
    if (type)
        ir_expect_type(reader, loc, global->value.type, type);
    return global;
}

IrGlobal *ir_read_global_name(IrReader *reader, Loc loc, IrWord word, IrType *type)
{
    return global_of(reader, loc, ir_use_name(&reader->globals, loc, word), type);
}

static IrGlobal *define_symbol(IrReader *reader, IrValueKind kind, IrType *value_type)
{
    const IrDraft *draft = &reader->draft;
    IrBinding *binding = ir_define_name(reader, &reader->globals, draft->global.loc, draft->word);
    IrType *pointer = ir_read_pointer_type(reader, draft->global.loc, value_type, draft->address_space);
    IrGlobal *global = global_of(reader, draft->global.loc, binding, binding->object ? NULL : pointer);
    if (global->value.type)
        ir_expect_type(reader, binding->first_use, pointer, global->value.type);
    *global = draft->global;
    global->value = (IrValue){.type = pointer, .kind = kind};
    global->value_type = value_type;
    ir_add_global(reader->module, global, ir_word_name(draft->word));
    return global;
}

void ir_read_variable(IrReader *reader, IrValueKind kind, bool is_constant, IrType *type, IrValue *value)
{
    IrDraft *draft = &reader->draft;
    if (kind == IR_VARIABLE && draft->has_external_keyword == (value != NULL))
        ir_malformed(reader, draft->global.loc, "a variable is either external or has an initialiser");
    if (kind == IR_ALIAS)
        draft->address_space = value->type->address_space;
    IrVariable *variable = (IrVariable *)define_symbol(reader, kind, type);
    variable->initializer = value;
    variable->is_constant = is_constant;
    variable->is_externally_initialized = draft->is_externally_initialized;
    await_groups(reader, &variable->attributes);
}

IrFunction *ir_read_function(IrReader *reader, IrType *type)
{
    IrFunction *function = (IrFunction *)define_symbol(reader, IR_FUNCTION, type);
    function->convention = reader->draft.convention;
    function->collector = reader->draft.collector;
    function->personality = reader->draft.personality;
    function->attributes = ir_read_attribute_list(reader, type);
    return function;
}

static void read_module(void *opaque_reader)
{
    IrReader *reader = opaque_reader;
    /* Both binary formats start with a magic number, which allows a better message than a syntax error. */
    if (text_starts_with(reader->source->text, "BC"))
        ir_malformed(reader, reader->source->base,
                     "this is bitcode, which clef cannot read; llvm-dis turns it into text");
    if (text_starts_with(reader->source->text, "\x03\x02\x23\x07"))
        ir_malformed(reader, reader->source->base, "this is SPIR-V, which clef cannot read");
    ir_yyparse(reader);
    const IrScope *scopes[] = {&reader->types, &reader->globals, &reader->comdats, &reader->nodes};
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        ir_check_all_defined(reader, scopes[i]);
    VEC_FOR_EACH (awaited, reader->block_addresses)
        if (!(*awaited)->is_defined)
            ir_malformed(reader, (*awaited)->first_use, "the function has no such block");
    apply_groups(reader);
}

IrModule *ir_read(Context *context, const SourceFile *source)
{
    Arena arena = {.heap = &context->heap};
    Arena local_arena = {.heap = &context->heap};
    IrReader reader = {
        .module = ir_module_new(context, NULL, NULL, NULL),
        .source = source,
        .arena = &arena,
        .local_arena = &local_arena,
        .cursor = source->text,
        .types = {.sigil = '%', .arena = &arena},
        .globals = {.sigil = '@', .arena = &arena},
        .comdats = {.sigil = '$', .arena = &arena},
        .nodes = {.sigil = '!', .arena = &arena},
    };
    reader.module->has_opaque_pointers = ir_mentions_opaque_pointer(source);
    Outcome outcome = heap_guard(&context->heap, read_module, &reader);
    if (outcome == OUTCOME_OUT_OF_MEMORY)
        heap_escape(&context->heap, outcome);
    if (outcome == OUTCOME_FINISHED)
        return reader.module;
    /* The IR's own limits are reported from where no place is known. */
    Message *last = &VEC_LAST(context->diagnostics.messages);
    if (last->id == DIAG_ir_type_too_complex || last->id == DIAG_ir_too_many_operands)
        last->loc = source->base + (Loc)(reader.token - source->text);
    return NULL;
}
