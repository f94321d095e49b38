/* sema/cxx/class/class.c: the definition of a class: its base, its data members and its layout (C++17 [class.mem],
 * [class.derived]; Itanium C++ ABI 2.4).
 * The base and the vtable pointer become the first members of the struct, which C's rules then lay out. */
#include "sema/cxx/internal.h"

int class_distance(const Region *derived, const Region *base)
{
    for (int distance = 0; derived; derived = derived->base, distance++)
        if (derived == base)
            return distance;
    return -1;
}

uint64_t class_base_offset(const Region *derived, const Region *base)
{
    uint64_t offset = 0;
    for (; derived != base; derived = derived->base)
        offset += derived->base_member ? derived->base_member->offset : 0;
    return offset;
}

AttributeSet *cxx_add_alignment(Sema *sema, AttributeSet *attributes, Expr *alignment)
{
    AttributeSet added = {.loc = alignment->loc, .of_symbol.align = sema_alignment(sema, alignment)};
    return sema_join_attributes(sema, attributes, arena_copy(&sema->scratch, &added, sizeof added));
}

TagDefinition *cxx_begin_class(Sema *sema, Loc loc, int kind, const Path *path, AttributeSet *attributes, bool is_final)
{
    Region *class = cxx_tag_to_define(sema, loc, kind == TAG_UNION ? TAG_UNION : TAG_STRUCT, path);
    class->tag->loc = loc;
    class->is_final = is_final;
    class->tag->is_being_defined = true;
    class->self = cxx_new_bound(sema, loc, cxx_pointer(sema, region_type(class)));
    cxx_enter_in_declaration(sema, class);
    cxx_place(sema)->is_open_class = true;
    cxx_check_type_uses(sema, NULL);
    if (path) /* its own name is a member too, which a derived class inherits ([class]p2) */
        cxx_bind(sema, &cxx_new_entity(sema, SYMBOL_TAG, path->name, loc, region_type(class))->symbol);
    class->next_protection = class->base_protection = kind == TAG_CLASS ? PROTECTION_PRIVATE : PROTECTION_PUBLIC;
    return arena_copy(&sema->scratch, &(TagDefinition){class->tag, attributes, sema->pack_align},
                      sizeof(TagDefinition));
}

static const char *base_fault(const Region *class, const Type *type)
{
    if (!class_of(type) || type->kind == TYPE_UNION || class->tag->kind == TAG_UNION)
        return "only classes derive from classes";
    return !type_is_complete(type) ? "it is incomplete" : class_of(type)->is_final ? "it is final" : NULL;
}

void cxx_add_base(Sema *sema, Path *path, int protection)
{
    Region *class = cxx_region(sema);
    const Type *type = cxx_named_type(sema, path);
    const char *fault = base_fault(class, type);
    if (class->base || fault) {
        if (class->base && !class->is_faulty)
            cxx_refuse(sema, path->loc, "multiple inheritance and its bases");
        else if (!class->base && !type_is_error(type))
            SEMA_REPORT(sema, path->loc, bad_base, .type = type, .text = fault);
        class->is_faulty = true;
        return;
    }
    if (type->depth > LIMIT_NESTING)
        SEMA_REPORT(sema, path->loc, nested_too_deeply, .text = "classes and their bases", .count = LIMIT_NESTING);
    class->base = class_of(type);
    class->is_dynamic = class->base->is_dynamic;
    class->is_faulty |= class->base->is_faulty;
    if (protection >= 0)
        class->base_protection = (Protection)protection;
}

static Entity *add_field(Sema *sema, Declarator *declarator, Expr *width)
{
    Region *class = cxx_region(sema);
    sema_add_member(sema, &(TagDefinition){.tag = class->tag}, declarator, width);
    Member *member = &VEC_LAST(class->tag->members);
    if (class_of(type_without_arrays(member->type)) &&
        !cxx_require_object_type(sema, member->loc, type_without_arrays(member->type)))
        member->type = sema_error_type(sema);
    Entity *field = cxx_new_entity(sema, SYMBOL_FIELD, declarator->name, declarator->loc, member->type);
    field->is_mutable = specifiers_have(declarator->specifiers, WORD_MUTABLE);
    VEC_PUSH(sema->permanent, class->fields, field);
    return field;
}

Declarator *cxx_declare_field(Sema *sema, Declarator *declarator, Expr *width)
{
    if (declarator->path && declarator->path->qualifier) {
        SEMA_REPORT(sema, declarator->loc, qualified_declarator, .name = declarator->name);
        cxx_leave_qualifier(sema, declarator);
    }
    cxx_refuse_words(sema, declarator->specifiers,
                     WORD_BIT(WORD_VIRTUAL) | WORD_BIT(WORD_EXPLICIT) | WORD_BIT(WORD_FRIEND) | WORD_BIT(WORD_INLINE) |
                         WORD_BIT(WORD_CONSTEXPR),
                     "a data member");
    Entity *field = add_field(sema, declarator, width);
    if (declarator->name && cxx_lookup_here(sema, declarator->name, false))
        VEC_LAST(cxx_region(sema)->tag->members).name = NULL; /* one message is enough */
    if (declarator->name)
        cxx_bind_new(sema, &field->symbol);
    declarator->symbol = &field->symbol;
    return declarator;
}

static void adopt_fields(Sema *sema, Entity *holder, const Region *inner, const Region *direct)
{
    VEC_FOR_EACH (field, inner->fields) {
        Name *name = (*field)->symbol.name;
        if (!name && class_of((*field)->symbol.type))
            adopt_fields(sema, holder, class_of((*field)->symbol.type), direct);
        if (!name || cxx_lookup_here(sema, name, false))
            continue; /* laying out the class reports the clash */
        Entity *adopted = cxx_new_entity(sema, SYMBOL_FIELD, name, (*field)->symbol.loc, (*field)->symbol.type);
        adopted->holder = holder;
        adopted->held = map_get(&direct->names, map_key(name));
        cxx_bind(sema, &adopted->symbol);
    }
}

void cxx_add_anonymous_member(Sema *sema, Specifiers *specifiers)
{
    Entity *holder = add_field(sema, sema_specify(sema, specifiers, NULL), NULL);
    const Region *inner = class_of(holder->symbol.type);
    if (inner)
        adopt_fields(sema, holder, inner, inner);
}

void cxx_begin_member_initializer(Sema *sema, Entity *field)
{
    cxx_enter(sema, field->owner);
    cxx_place(sema)->has_self = true;
}

void cxx_end_member_initializer(Sema *sema, Entity *field, Initialization initialization)
{
    field->symbol.initializer = cxx_initial_value(sema, field->symbol.type, initialization, 0);
    sema_close_scope(sema);
}

static void classify_members(Region *class)
{
    class->is_aggregate = !class->is_dynamic && !class->inherits_constructors &&
                          (!class->base || class->base_protection == PROTECTION_PUBLIC);
    class->is_plain_data = !class->is_dynamic && !class->base;
    class->has_mutable = class->base && class->base->has_mutable;
    VEC_FOR_EACH (entry, class->fields) {
        const Entity *field = *entry;
        const Region *inner = class_of(type_without_arrays(field->symbol.type));
        class->is_aggregate &= field->protection == PROTECTION_PUBLIC;
        class->is_plain_data &= field->protection == PROTECTION_PUBLIC && !field->has_initializer &&
                                field->symbol.type->kind != TYPE_REFERENCE && (!inner || inner->is_plain_data);
        class->has_mutable |= field->is_mutable || (inner && inner->has_mutable);
    }
    VEC_FOR_EACH (entry, class->methods) {
        const Entity *method = *entry;
        bool is_constructor = method->role == ROLE_CONSTRUCTOR;
        class->is_aggregate &= !(is_constructor && (method->is_user_provided || method->is_explicit));
        class->is_plain_data &= !is_constructor && method->role != ROLE_DESTRUCTOR && !cxx_is_copy(method);
    }
}

static bool is_empty(const Region *class)
{
    return class->tag->data_size == 0;
}

/* Whether a part of the object that starts where it does has the type of `base`, or of one of its bases. */
static bool starts_with_base(const Type *type, const Region *base)
{
    const Region *class = class_of(type_without_arrays(type));
    if (!class)
        return false;
    VEC_FOR_EACH (member, class->tag->members)
        if (member->offset == 0 && starts_with_base(member->type, base))
            return true;
    return class_distance(base, class) >= 0;
}

/* Two objects of one type cannot share an address, so a first member may have to make way for an empty base. */
static void add_hidden_members(Sema *sema, Region *class)
{
    Tag *tag = class->tag;
    const Region *base = class->base;
    Member hidden[3];
    uint32_t count = 0, own_count = tag->members.count;
    Member base_member = {.type = base ? region_type(base) : NULL, .loc = tag->loc, .is_base = true};
    if (base && is_empty(base))
        hidden[count++] = base_member;
    if (class->is_dynamic && !(base && base->is_dynamic))
        hidden[count++] = (Member){cxx_name_of(sema, "_vptr$"), cxx_pointer(sema, cxx_pointer(sema, cxx_void(sema))),
                                   .loc = tag->loc};
    else if (base && is_empty(base) && own_count && starts_with_base(tag->members.items[0].type, base))
        hidden[count++] = (Member){.type = sema_type(sema, TYPE_CHAR), .is_bit_field = true, .bit_width = 8};
    if (base && !is_empty(base))
        hidden[count++] = base_member;

    VEC_RESERVE(sema->permanent, tag->members, (size_t)own_count + count + 1);
    memmove(tag->members.items + count, tag->members.items, own_count * sizeof(Member));
    memcpy(tag->members.items, hidden, count * sizeof(Member));
    tag->members.count += count;
    for (uint32_t i = 0; i < count; i++)
        if (hidden[i].is_base)
            class->base_member = &tag->members.items[i];
    for (uint32_t i = 0; i < own_count; i++)
        class->fields.items[i]->member = &tag->members.items[count + i];
}

const Type *cxx_end_class(Sema *sema, TagDefinition *definition, AttributeSet *attributes)
{
    Tag *tag = definition->tag;
    Region *class = tag->region;
    classify_members(class);
    add_hidden_members(sema, class);
    sema_end_record(sema, definition, attributes);
    if (tag->data_size && (class->is_plain_data || tag->kind == TAG_UNION)) /* C may write to its padding */
        tag->data_size = tag->type->size;
    cxx_declare_implicit_members(sema, class);
    cxx_lay_out_vtable(sema, class);
    sema_close_scope(sema);
    return tag->type;
}
