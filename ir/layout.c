/* ir/layout.c: sizes, alignments and offsets of types (LLVM, "Data Layout"). The module's layout string is parsed when
 * the first question is asked, and a type is measured once. */
#include "ir/module.h"

/* One item of the string. "i64:64" aligns i64 to 64 bits, and "p1:32:32" says that a pointer into address space 1
 * has 32 bits and is aligned to 32. */
typedef struct Rule {
    char letter;
    uint32_t subject; /* a width in bits, or a pointer's address space */
    uint32_t pointer_bits;
    uint32_t alignment; /* in bytes */
} Rule;

struct IrLayout {
    VEC(Rule) rules; /* the last one that fits counts */
    bool is_big_endian;
};

static const char default_layout[] = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32";

static uint32_t read_number(const char **text)
{
    if (**text == ':')
        ++*text;
    uint32_t number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        number = number * 10 + (uint32_t)(**text - '0');
    return number;
}

static void parse_layout(IrModule *module, const char *text)
{
    while (*text) {
        Rule rule = {.letter = *text++};
        rule.subject = *text == ':' ? 0 : read_number(&text);
        rule.pointer_bits = rule.letter == 'p' ? read_number(&text) : 0;
        rule.alignment = read_number(&text) / 8;
        module->layout->is_big_endian |= rule.letter == 'E';
        if (is_power_of_two(rule.alignment) && (rule.letter != 'p' || rule.pointer_bits))
            VEC_PUSH(module->arena, module->layout->rules, rule);
        text += strcspn(text, "-");
        text += *text == '-';
    }
}

static const IrLayout *layout_of(IrModule *module)
{
    if (!module->layout) {
        module->layout = ARENA_NEW(module->arena, IrLayout);
        parse_layout(module, default_layout);
        if (module->data_layout)
            parse_layout(module, module->data_layout->text);
    }
    return module->layout;
}

static const Rule *find_rule(IrModule *module, char letter, uint64_t subject)
{
    const IrLayout *layout = layout_of(module);
    for (size_t i = layout->rules.count; i-- > 0;)
        if (layout->rules.items[i].letter == letter && layout->rules.items[i].subject == subject)
            return &layout->rules.items[i];
    return NULL;
}

static const Rule *pointer_rule(IrModule *module, unsigned address_space)
{
    const Rule *rule = find_rule(module, 'p', address_space);
    return rule ? rule : find_rule(module, 'p', 0);
}

/* A width with no rule of its own takes the alignment of the next wider integer that has one, or else of the widest. */
static uint64_t integer_alignment(IrModule *module, uint32_t bits)
{
    uint32_t next_wider = UINT32_MAX;
    uint32_t widest = 0;
    VEC_FOR_EACH (rule, layout_of(module)->rules) {
        if (rule->letter == 'i' && rule->subject >= bits)
            next_wider = MIN(next_wider, rule->subject);
        if (rule->letter == 'i')
            widest = MAX(widest, rule->subject);
    }
    return find_rule(module, 'i', MIN(next_wider, widest))->alignment;
}

uint64_t ir_bits_of(IrModule *module, IrType *type)
{
    if (ir_is_vector(type))
        return type->count * ir_bits_of(module, type->element);
    return ir_is_pointer(type) ? pointer_rule(module, type->address_space)->pointer_bits : type->bits;
}

static uint64_t scalar_alignment(IrModule *module, IrType *type)
{
    if (ir_is_integer(type))
        return integer_alignment(module, type->bits);
    if (ir_is_pointer(type))
        return pointer_rule(module, type->address_space)->alignment;
    uint64_t bits = ir_bits_of(module, type);
    const Rule *rule = find_rule(module, ir_is_vector(type) ? 'v' : 'f', bits);
    if (rule)
        return rule->alignment;
    uint64_t natural = 1;
    while (natural * 8 < bits)
        natural *= 2;
    return natural;
}

/* As in C, each field goes at the next multiple of its alignment, and the end is padded so that the elements of an
 * array of the struct stay aligned. */
static void measure_struct(IrModule *module, IrType *type)
{
    type->offsets = ARENA_ARRAY(module->arena, uint64_t, type->count);
    type->alignment = 1;
    for (size_t i = 0; i < type->count; i++) {
        const IrType *field = type->members[i];
        uint64_t alignment = type->is_packed ? 1 : field->alignment;
        type->offsets[i] = align_up(type->size, alignment);
        type->size = type->offsets[i] + field->size;
        type->alignment = MAX(type->alignment, alignment);
    }
    type->size = align_up(type->size, type->alignment);
}

/* Sets the size and alignment of a type whose parts have been measured. */
static void measure(IrModule *module, IrType *type)
{
    if (type->kind == IR_TYPE_STRUCT) {
        measure_struct(module, type);
    } else if (type->kind == IR_TYPE_ARRAY) {
        type->alignment = type->element->alignment;
        type->size = type->element->size * type->count;
    } else {
        IrType *stored = type->kind == IR_TYPE_TARGET ? ir_pointer_type(module, NULL, 0) : type;
        type->alignment = scalar_alignment(module, stored);
        type->size = align_up(div_round_up(ir_bits_of(module, stored), 8), type->alignment);
    }
}

static uint64_t part_count(const IrType *type)
{
    return type->kind == IR_TYPE_STRUCT ? type->count : type->kind == IR_TYPE_ARRAY;
}

typedef struct Visit {
    IrType *type;
    uint64_t next_part;
} Visit;

/* Measures the parts before the whole, depth first. Structs can hold one another to any depth, and in faulty text
 * even themselves, so the path is kept in a list and not on the call stack. An alignment of 0 means "not measured". */
static bool measure_with_parts(IrModule *module, IrType *root)
{
    ArenaMark mark = arena_mark(&module->scratch);
    VEC(Visit) path = {0};
    for (IrType *next = root;;) {
        if (next && !next->alignment) {
            if (!ir_is_data_type(next) || next->is_opaque || next->is_being_measured)
                break;
            next->is_being_measured = true;
            VEC_PUSH(&module->scratch, path, (Visit){next, 0});
        }
        if (path.count == 0)
            break;
        Visit *visit = &VEC_LAST(path);
        next = visit->next_part < part_count(visit->type) ? ir_member_type(visit->type, visit->next_part++) : NULL;
        if (!next)
            measure(module, VEC_POP(path).type);
    }
    VEC_FOR_EACH (visit, path)
        visit->type->is_being_measured = false;
    arena_rewind(&module->scratch, mark);
    return root->alignment != 0;
}

bool ir_is_sized(IrModule *module, IrType *type)
{
    return type->alignment || measure_with_parts(module, type);
}

uint64_t ir_size_of(IrModule *module, IrType *type)
{
    return ir_is_sized(module, type) ? type->size : 0;
}

uint64_t ir_alignment_of(IrModule *module, IrType *type)
{
    return ir_is_sized(module, type) ? type->alignment : 1;
}

uint64_t ir_stored_size_of(IrModule *module, IrType *type)
{
    if (ir_is_aggregate(type) || type->kind == IR_TYPE_TARGET)
        return ir_size_of(module, type);
    return div_round_up(ir_bits_of(module, type), 8);
}

uint64_t ir_offset_of(IrModule *module, IrType *aggregate, uint64_t index)
{
    if (aggregate->kind != IR_TYPE_STRUCT)
        return index * ir_size_of(module, aggregate->element);
    return ir_is_sized(module, aggregate) ? aggregate->offsets[index] : 0;
}

IrType *ir_size_type(IrModule *module, unsigned address_space)
{
    return ir_integer_type(module, pointer_rule(module, address_space)->pointer_bits);
}

bool ir_is_big_endian(IrModule *module)
{
    return layout_of(module)->is_big_endian;
}
