/* sema/cxx/aggregate.c: lists in braces, and the arrays and plain classes that they fill (C++17 [dcl.init.aggr]).
 * The result is C's EXPR_INITIALIZER, and so may be a constant, unless some part needs the object's address.
 *
 * The rules that C has too are in sema/decl/initializer.h. The walk is not that of sema/decl/initializer.c, because:
 *  - C's follows the items, which designators may send anywhere, and leaves the other parts zero. This one follows the
 *    parts, in order, since one that has no item may still have a default initialiser or a constructor to run.
 *  - An item is for a whole class if any conversion leads there; in C it must have the struct's own type.
 *  - Overload resolution asks whether a list would fit, and that must neither report nor change anything. */
#include "sema/cxx/internal.h"

#include "sema/decl/initializer.h"

static Braces *started(Sema *sema, Expr *braces)
{
    if (braces)
        return (Braces *)braces;
    Braces *fresh = ARENA_NEW(&sema->tree, Braces);
    fresh->expr.kind = EXPR_BRACES;
    fresh->expr.type = cxx_void(sema);
    return fresh;
}

Expr *cxx_add_to_braces(Sema *sema, Expr *list, const Name *designator, Expr *item)
{
    Braces *braces = started(sema, list);
    item->is_implicit |= item->kind == EXPR_BRACES; /* marks it as nested */
    braces->items = sema_add_argument(sema, braces->items, item);
    VEC_PUSH(&sema->tree, braces->designators, designator);
    return &braces->expr;
}

Expr *cxx_close_braces(Sema *sema, Expr *list, Loc open, Loc close)
{
    Expr *braces = &started(sema, list)->expr;
    braces->loc = open;
    braces->range = (Range){open, close};
    return braces;
}

bool cxx_is_aggregate(const Type *type)
{
    return type_is_aggregate(type) && (!class_of(type) || class_of(type)->is_aggregate);
}

bool cxx_is_string_for(const Type *type, const Expr *expr)
{
    return is_string_for_array(type, expr) && type->base->size == expr->type->base->size;
}

/* The unread part of one pair of braces. */
typedef struct Cursor {
    Sema *sema;
    const Braces *braces;
    uint32_t next;
} Cursor;

static bool is_at_end(const Cursor *cursor)
{
    return cursor->next == cursor->braces->items.count;
}

/* An array of unknown length can grow only as a whole variable, and not as a part or a parameter. */
static bool find_fixed_part_from(const Type *type, uint64_t *index)
{
    return !type_is_unsized_array(type) && find_part_from(type, index);
}

static bool has_parts(const Type *type)
{
    return (type->kind == TYPE_ARRAY || cxx_is_aggregate(type)) && find_fixed_part_from(type, &(uint64_t){0});
}

/* Whether the item is for the whole of a part rather than, with braces left out, for the first part of that. */
static bool is_for_whole(Sema *sema, const Type *type, Expr *item)
{
    return !has_parts(type) || item->kind == EXPR_BRACES || cxx_is_string_for(type, item) ||
           cxx_rank(sema, item, type, ALLOW_IMPLICIT).fit != FIT_NONE;
}

static bool parts_fit(Cursor *cursor, const Type *type);

static bool part_fits(Cursor *cursor, const Type *type)
{
    Expr *item = cursor->braces->items.items[cursor->next];
    if (!is_for_whole(cursor->sema, type, item))
        return parts_fit(cursor, type);
    cursor->next++;
    return cxx_is_string_for(type, item) || cxx_rank(cursor->sema, item, type, ALLOW_IMPLICIT).fit != FIT_NONE;
}

static bool parts_fit(Cursor *cursor, const Type *type)
{
    for (uint64_t i = 0; find_fixed_part_from(type, &i) && !is_at_end(cursor); i++) {
        const Member *member = type->kind == TYPE_ARRAY ? NULL : &type->tag->members.items[i];
        const Name *designator = cursor->braces->designators.items[cursor->next];
        if (member && designator && designator != member->name)
            continue;
        uint32_t before = cursor->next;
        if (!part_fits(cursor, member ? member->type : type->base))
            return false;
        if (!member && cursor->next == before)
            break;
    }
    return true;
}

bool cxx_braces_fit_aggregate(Sema *sema, const Type *type, Expr *braces)
{
    Cursor cursor = {sema, (const Braces *)braces, 0};
    return parts_fit(&cursor, type) && is_at_end(&cursor);
}

static Expr *read_parts(Cursor *cursor, const Type *type);

/* Unlike C, C++ wants room for the NUL ([dcl.init.string]p2). */
static Expr *string_value(Sema *sema, const Type *array, Expr *string)
{
    if (array->array_kind != ARRAY_UNSIZED && string->type->length > array->length)
        return SEMA_ERROR(sema, string->loc, string_for_other_array, .type = array->unqualified,
                          .range = string->range);
    return string_as_array_value(sema, array, string);
}

static Expr *read_part(Cursor *cursor, const Type *type, unsigned how)
{
    Sema *sema = cursor->sema;
    Expr *item = cursor->braces->items.items[cursor->next];
    if (!is_for_whole(sema, type, item))
        return read_parts(cursor, type);
    cursor->next++;
    if (cxx_is_string_for(type, item))
        return string_value(sema, type, item);
    cxx_check_narrowing(sema, item, without_reference(type));
    return cxx_initial_value(sema, type, cxx_initialization(sema, STYLE_EQUAL, item), how);
}

/* What a part gets that the list leaves out. */
static Expr *omitted_value(Sema *sema, Loc loc, const Type *type, unsigned how)
{
    if (class_of(type_without_arrays(type)) && cxx_is_aggregate(type))
        return cxx_initialize_aggregate(sema, type, cxx_close_braces(sema, NULL, loc, loc));
    return cxx_value_initialize(sema, loc, type, how);
}

static bool is_zero(const Expr *value)
{
    return value->kind == EXPR_ZERO || (value->kind == EXPR_INITIALIZER && !value->initializer.count) ||
           (value->kind == EXPR_INTEGER && !value->integer);
}

static void add_value(Sema *sema, Expr *list, uint64_t index, Expr *value)
{
    VEC_PUSH(&sema->tree, list->initializer, (InitialValue){index, value});
    expr_adopt(sema, list, value);
    if (expr_is_error(value))
        list->type = value->type;
}

static Expr *read_elements(Cursor *cursor, const Type *type)
{
    Sema *sema = cursor->sema;
    Loc loc = cursor->braces->expr.loc;
    Expr *list = expr_initializer(sema, loc, type);
    uint64_t count = 0;
    for (; !is_at_end(cursor) && find_part_from(type, &count); count++) {
        uint32_t before = cursor->next;
        Expr *value = read_part(cursor, type->base, 0);
        if (cursor->next == before) /* its designator is for no member of an element */
            break;
        add_value(sema, list, count, value);
    }
    if (expr_is_error(list))
        return expr_error(sema, loc);
    if (type->array_kind == ARRAY_UNSIZED)
        list->type = type_array(&sema->types, type->base, count)->unqualified;
    Expr *rest = count < list->type->length ? omitted_value(sema, loc, type->base, 0) : NULL;
    if (!rest || is_zero(rest))
        return list;

    Expr *place = cxx_new_bound(sema, loc, cxx_pointer(sema, list->type)), *array = cxx_object_at(sema, place);
    Expr *first = sema_binary(sema, loc, OP_ADD, array, cxx_size(sema, loc, count));
    return cxx_in_place(sema, place,
                        cxx_then(sema, cxx_initialize_at(sema, array, list),
                                 cxx_fill(sema, first, cxx_size(sema, loc, type->length - count), rest)));
}

Expr *cxx_default_member_value(Sema *sema, Loc loc, const Entity *field, Expr *self)
{
    Expr *value = field->symbol.initializer;
    if (!value)
        return SEMA_ERROR(sema, loc, initializer_not_read_yet, .name = field->symbol.name);
    return expr_is_constant(value) ? value : cxx_let(sema, field->owner->self, self, value);
}

static const Entity *field_of_member(const Region *class, const Member *member, uint32_t *next)
{
    bool is_next = class && *next < class->fields.count && class->fields.items[*next]->member == member;
    return is_next ? class->fields.items[(*next)++] : NULL;
}

/* The list as one action for each member in turn, over `place`. */
static Expr *member_by_member(Sema *sema, Expr *place, const Expr *list)
{
    Expr *object = cxx_object_at(sema, place);
    Expr *actions = cxx_initialize_at(sema, object, expr_zero(sema, list->loc, list->type));
    VEC_FOR_EACH (item, list->initializer) {
        Expr *member = cxx_field_of(sema, list->loc, object, &list->type->tag->members.items[item->index], false);
        actions = cxx_then(sema, actions, cxx_initialize_at(sema, member, item->value));
    }
    return cxx_in_place(sema, place, actions);
}

static bool is_next_for(const Cursor *cursor, const Member *member)
{
    const Name *designator = is_at_end(cursor) ? NULL : cursor->braces->designators.items[cursor->next];
    return !is_at_end(cursor) && (!designator || designator == member->name);
}

static Expr *read_members(Cursor *cursor, const Type *type)
{
    Sema *sema = cursor->sema;
    Loc loc = cursor->braces->expr.loc;
    Expr *list = expr_initializer(sema, loc, type),
         *place = cxx_new_bound(sema, loc, cxx_pointer(sema, type->unqualified));
    bool needs_place = false, keeps_zeros = false, is_union = type->kind == TYPE_UNION;
    uint32_t next_field = 0;
    VEC_FOR_EACH (member, type->tag->members) {
        const Entity *field = field_of_member(class_of(type), member, &next_field);
        if (member->unnamed_run) {
            next_field += member->unnamed_run - 1;
            member += member->unnamed_run - 1;
            continue;
        }
        unsigned how = member->is_base ? CONSTRUCT_BASE : 0;
        bool is_given = is_next_for(cursor, member);
        bool has_default = field && field->has_initializer && !(is_union && !is_at_end(cursor));
        if (is_union && !is_given && !has_default)
            continue;
        Expr *value = is_given      ? read_part(cursor, member->type, how)
                      : has_default ? cxx_default_member_value(sema, loc, field, place)
                                    : omitted_value(sema, loc, member->type, how);
        /* Later members may lie in the padding of a base, which a list cannot say. */
        bool overlaps = member->is_base && member->type->tag->data_size < member->type->size;
        needs_place |= (overlaps && !is_zero(value)) || (has_default && !is_given && !expr_is_constant(value));
        if (!is_zero(value) || keeps_zeros)
            add_value(sema, list, member->index, value);
        keeps_zeros |= overlaps && !is_zero(value); /* a function that returns the base may write all of it */
        if (is_union)
            break;
    }
    return expr_is_error(list) ? expr_error(sema, loc) : needs_place ? member_by_member(sema, place, list) : list;
}

static Expr *read_parts(Cursor *cursor, const Type *type)
{
    return type->kind == TYPE_ARRAY ? read_elements(cursor, type) : read_members(cursor, type);
}

Expr *cxx_initialize_aggregate(Sema *sema, const Type *type, Expr *list)
{
    const Braces *braces = (const Braces *)list;
    if (braces->items.count == 1 && cxx_is_string_for(type, braces->items.items[0]))
        return string_value(sema, type, braces->items.items[0]);
    if (type->kind != TYPE_ARRAY && !cxx_require_object_type(sema, list->loc, type))
        return expr_error(sema, list->loc);
    Cursor cursor = {sema, braces, 0};
    Expr *value = read_parts(&cursor, type);
    if (is_at_end(&cursor) || expr_is_error(value))
        return value;
    const Name *designator = braces->designators.items[cursor.next];
    Loc loc = braces->items.items[cursor.next]->range.first;
    return designator ? SEMA_ERROR(sema, loc, designator_out_of_order, .type = type->unqualified, .name = designator)
                      : SEMA_ERROR(sema, loc, too_many_values, .type = type->unqualified);
}
