/* codegen/record.c: the IR types of structs and unions. Sema has placed every member; the IR struct gets padding, or is
 * packed, wherever LLVM's own rules would place a field elsewhere. */
#include "codegen/types.h"

typedef struct Layout {
    VEC(IrType *) fields;
    uint64_t size, align; /* so far */
    bool is_packed;
} Layout;

IrType *record_name_type(Codegen *gen, const Type *record)
{
    LoweredType *lowered = lowered_type(gen, record);
    if (lowered->pointee)
        return lowered->pointee;
    const Name *name = record->tag->name ? record->tag->name : record->tag->typedef_name;
    buffer_string(&gen->text, record->kind == TYPE_UNION ? "union." : "struct.");
    buffer_string(&gen->text, name ? name->text : "anon");
    lowered->pointee = ir_named_struct(gen->module, take_name(gen));
    VEC_PUSH(gen->arena, gen->named_records, record->tag->type);
    return lowered->pointee;
}

static IrType *bytes_type(Codegen *gen, uint64_t count)
{
    return ir_array_type(gen->module, gen->module->i8, count);
}

/* LLVM 18 raised the alignment of i128, so a field must lie well by C's alignment as well as by the data layout's. */
static uint64_t field_align(Codegen *gen, const Type *type)
{
    uint64_t align = ir_alignment_of(gen->module, memory_type(gen, type));
    const Type *element = type_without_arrays(type);
    return type_is_record(element) && memory_type(gen, element)->is_packed ? align : MAX(align, element->plain->align);
}

/* Adds an array of bytes only where the next field's own alignment would not bring it to `offset`. */
static void pad_to(Codegen *gen, Layout *layout, uint64_t offset, uint64_t next_align)
{
    if (offset > align_up(layout->size, layout->is_packed ? 1 : next_align))
        VEC_PUSH(&gen->scratch, layout->fields, bytes_type(gen, offset - layout->size));
}

static uint32_t add_field(Codegen *gen, Layout *layout, IrType *type, uint64_t offset)
{
    uint64_t align = ir_alignment_of(gen->module, type);
    pad_to(gen, layout, offset, align);
    VEC_PUSH(&gen->scratch, layout->fields, type);
    layout->size = offset + ir_size_of(gen->module, type);
    layout->align = MAX(layout->align, align);
    return layout->fields.count - 1;
}

/* An IR struct that is not packed aligns every field, and rounds its size up likewise. So it must be packed if a
 * member's offset, or the record's size, is no multiple of that member's alignment. */
static bool needs_packing(Codegen *gen, const Type *record)
{
    VEC_FOR_EACH (member, record->tag->members)
        if (!member->is_bit_field && (member->offset | record->size) % field_align(gen, member->type) != 0)
            return true;
    return false;
}

static uint64_t bit_field_end(const Member *member)
{
    return member->offset + div_round_up(member->bit_offset + member->bit_width, 8);
}

/* A bit-field's "unit" is the integer that is loaded and stored to reach it. It is an object of the declared type,
 * as the AAPCS asks, unless that would reach outside the bytes from `start` to `limit`: another thread may be using
 * those (C17 3.14). Then it is just the bytes that hold the field. */
static LoweredMember bit_field_unit(const Member *member, uint64_t start, uint64_t limit)
{
    uint64_t size = member->type->size, offset = member->offset / size * size;
    if (offset < start || offset + size > limit || offset + size < bit_field_end(member)) {
        offset = member->offset;
        size = bit_field_end(member) - offset;
    }
    return (LoweredMember){.unit_size = (uint32_t)size, .unit_offset = offset};
}

static bool holds_bits(const Member *member)
{
    return member->is_bit_field && member->bit_width;
}

/* Adds one field for the adjacent bit-fields that start at `first`, and gives the index of the member after them. */
static uint32_t add_bit_fields(Codegen *gen, Layout *layout, const Type *record, uint32_t first, LoweredMember *lowered)
{
    const Member *members = record->tag->members.items;
    uint32_t count = record->tag->members.count, end = first;
    while (end < count && holds_bits(&members[end]))
        end++;
    uint64_t start = members[first].offset, limit = end < count ? members[end].offset : record->size;
    uint32_t field = add_field(gen, layout, bytes_type(gen, bit_field_end(&members[end - 1]) - start), start);
    for (uint32_t i = first; i < end; i++) {
        lowered[i] = bit_field_unit(&members[i], start, limit);
        lowered[i].field = field;
    }
    return end;
}

/* In C++, a derived class may put members in the padding at the end of its base. Such a base is a packed struct of
 * just its fields. */
static IrType *field_type(Codegen *gen, const Member *member)
{
    IrType *whole = memory_type(gen, member->type);
    uint64_t size = member_size(member);
    if (size == member->type->size)
        return whole;
    Layout layout = {.is_packed = true};
    for (uint32_t i = 0; i < whole->count && ir_offset_of(gen->module, whole, i) < size; i++)
        add_field(gen, &layout, whole->members[i], ir_offset_of(gen->module, whole, i));
    pad_to(gen, &layout, size, 1);
    return ir_struct_type(gen->module, layout.fields.items, layout.fields.count, true);
}

static void lay_out_struct(Codegen *gen, Layout *layout, const Type *record, LoweredMember *lowered)
{
    for (uint32_t i = 0; i < record->tag->members.count;) {
        const Member *member = &record->tag->members.items[i];
        if (holds_bits(member)) {
            i = add_bit_fields(gen, layout, record, i, lowered);
            continue;
        }
        if (!member->is_bit_field)
            lowered[i].field = add_field(gen, layout, field_type(gen, member), member->offset);
        i++;
    }
}

/* The IR has no unions. A union is a struct of its most aligned member, or the largest of those, padded to its size. */
static void lay_out_union(Codegen *gen, Layout *layout, const Type *record, LoweredMember *lowered)
{
    const Type *chosen = NULL;
    VEC_FOR_EACH (member, record->tag->members) {
        const Type *type = member->type;
        if (member->is_bit_field)
            lowered[member->index] = bit_field_unit(member, 0, record->size);
        else if (!chosen || type->align > chosen->align || (type->align == chosen->align && type->size > chosen->size))
            chosen = type;
    }
    if (chosen)
        add_field(gen, layout, memory_type(gen, chosen), 0);
}

/* The records that this one holds have been lowered. */
static void set_fields(Codegen *gen, const Type *record)
{
    LoweredMember *members = ARENA_ARRAY(gen->arena, LoweredMember, record->tag->members.count);
    Layout layout = {.align = 1, .is_packed = needs_packing(gen, record)};
    if (record->kind == TYPE_UNION)
        lay_out_union(gen, &layout, record, members);
    else
        lay_out_struct(gen, &layout, record, members);
    pad_to(gen, &layout, record->size, layout.align);

    IrType *named = record_name_type(gen, record);
    ir_set_fields(gen->module, named, layout.fields.items, layout.fields.count, layout.is_packed);
    LoweredType *lowered = lowered_type(gen, record);
    lowered->memory = named;
    lowered->members = members;
}

typedef struct OpenRecord {
    const Type *type;
    uint32_t next_member;
} OpenRecord;

/* Structs can nest deeply, and be met deep in an expression, so this keeps a stack of its own. */
IrType *lower_record(Codegen *gen, const Type *record)
{
    VEC(OpenRecord) open = {0};
    VEC_PUSH(&gen->scratch, open, (OpenRecord){record->tag->type, 0});
    while (open.count) {
        OpenRecord *top = &VEC_LAST(open);
        if (top->next_member == top->type->tag->members.count) {
            set_fields(gen, VEC_POP(open).type);
            continue;
        }
        const Type *inner = type_without_arrays(top->type->tag->members.items[top->next_member++].type);
        if (type_is_record(inner) && !lowered_type(gen, inner)->memory)
            VEC_PUSH(&gen->scratch, open, (OpenRecord){inner->tag->type, 0});
    }
    return lowered_type(gen, record)->memory;
}

const LoweredMember *lowered_member(Codegen *gen, const Type *record, const Member *member)
{
    memory_type(gen, record);
    return &lowered_type(gen, record)->members[member->index];
}

void complete_named_records(Codegen *gen)
{
    while (gen->named_records.count)
        memory_type(gen, VEC_POP(gen->named_records));
}
