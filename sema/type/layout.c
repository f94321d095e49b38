/* sema/type/layout.c: where the members of a struct or union go (C17 6.7.2.1; x86-64 psABI 3.1.2; AAPCS 5.3, 8.1.7).
 * Each member of a struct goes at the next multiple of its alignment, and each member of a union at 0. The whole is as
 * aligned as its most aligned member, and its size is rounded up to that, so that it can be an array's element: `struct
 * { char a; int b; char c; }` has its members at 0, 4 and 8, and the size 12. Positions are counted in bits here, for
 * the sake of bit-fields.
 * The two ABIs differ in one rule: on ARM, an unnamed bit-field adds to the alignment of the whole. */
#include "sema/decl/tag.h"

typedef struct Layout {
    const Packing *packing;
    bool unnamed_fields_align;
    UInt128 end; /* in bits */
    uint32_t align;
} Layout;

uint64_t sema_largest_size(const Sema *sema)
{
    return sema->target->pointer_size == 4 ? UINT32_MAX : ((uint64_t)1 << 61) - 1; /* LLVM counts bits in 64 bits */
}

static UInt128 align_bits(UInt128 position, uint32_t align)
{
    UInt128 mask = (UInt128)align * 8 - 1;
    return (position + mask) & ~mask;
}

static uint32_t member_align(const Layout *layout, const Member *member)
{
    uint32_t align = MAX(member->is_packed ? 1 : member->type->align, member->requested_align);
    return layout->packing->most_align ? MIN(align, layout->packing->most_align) : align;
}

/* A bit-field must lie inside one aligned unit of its type, unless packing lets it cross: in `int a : 30, b : 4`, b
 * starts the second int. One of width 0 only moves on to the next unit. */
static UInt128 place_bit_field(Layout *layout, const Member *member, UInt128 position)
{
    const Type *type = member->type;
    uint32_t align = member->bit_width ? member_align(layout, member) : type->align;
    bool may_cross = member->is_packed || layout->packing->most_align;
    bool crosses = position % ((UInt128)align * 8) + member->bit_width > (UInt128)type->size * 8;
    if (member->name || layout->unnamed_fields_align)
        layout->align = MAX(layout->align, align);
    if (member->bit_width == 0 || (crosses && !may_cross))
        return align_bits(position, align);
    return member->requested_align ? align_bits(position, MIN(member->requested_align, align)) : position;
}

static void place(Layout *layout, Member *member, UInt128 position)
{
    member->is_packed |= layout->packing->is_packed;
    if (member->is_bit_field) {
        position = place_bit_field(layout, member, position);
    } else {
        position = align_bits(position, member_align(layout, member));
        layout->align = MAX(layout->align, member_align(layout, member));
    }
    member->offset = (uint64_t)(position / 8);
    member->bit_offset = (uint8_t)(position % 8);
    position += member->is_bit_field ? member->bit_width : (UInt128)member_size(member) * 8;
    layout->end = MAX(layout->end, position);
}

/* The names in an anonymous member belong to the record around it (C17 6.7.2.1p13), and lead to `holder`. */
static void index_names(Sema *sema, Tag *tag, const Member *member, Member *holder)
{
    if (!member->name) {
        if (type_is_record(member->type) && !member->is_base)
            VEC_FOR_EACH (inner, member->type->tag->members)
                index_names(sema, tag, inner, holder);
        return;
    }
    void **slot = map_slot(sema->permanent, &tag->members_by_name, map_key(member->name));
    if (!*slot) {
        *slot = holder;
        return;
    }
    SEMA_REPORT(sema, member->loc, repeated_member, .name = member->name);
    SEMA_REPORT(sema, ((const Member *)*slot)->loc, declared_here, .name = member->name);
}

static void count_unnamed_runs(Tag *tag)
{
    for (uint32_t i = tag->members.count, run = 0; i-- > 0;) {
        Member *member = &tag->members.items[i];
        member->unnamed_run = run = member->is_bit_field && !member->name ? run + 1 : 0;
    }
}

void sema_complete_record(Sema *sema, Tag *tag, const Packing *packing)
{
    Layout layout = {.packing = packing, .unnamed_fields_align = sema->target->unnamed_bit_fields_align, .align = 1};
    VEC_FOR_EACH (member, tag->members) {
        member->index = (uint32_t)(member - tag->members.items);
        place(&layout, member, tag->kind == TAG_UNION ? 0 : layout.end);
        index_names(sema, tag, member, member);
        const Type *element = type_without_arrays(member->type);
        tag->has_const_member |=
            (element->qualifiers & QUALIFIER_CONST) || (element->tag && element->tag->has_const_member);
        tag->depth = MAX(tag->depth, member->type->depth);
    }
    count_unnamed_runs(tag);
    tag->natural_align = layout.align;
    uint32_t align = MAX(layout.align, packing->least_align);
    tag->data_size = (uint64_t)(align_bits(layout.end, 1) / 8);
    UInt128 size = align_bits(MAX(layout.end, tag->region != NULL), align) / 8; /* in C++, no two objects coincide */
    if (size > sema_largest_size(sema)) {
        SEMA_REPORT(sema, tag->loc, too_large_for_target, .text = "type", .count = (int64_t)sema_largest_size(sema));
        size = align;
    }
    type_complete_tag(&sema->types, tag, tag->kind == TAG_UNION ? TYPE_UNION : TYPE_STRUCT, (uint64_t)size, align);
}
