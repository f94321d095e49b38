/* sema/decl/initializer.c: initialisers in braces, with designators and left-out braces (C17 6.7.9).
 * The written items are read in order while the object's type is walked. Inner braces may be left out, so only the type
 * says where an inner list ends. These three give the same value:
 *
 *     struct { int a[2], b; } x = {{1, 2}, 3}, y = {1, 2, 3}, z = {.b = 3, .a[0] = 1, 2};
 *
 * braced_value starts on a pair of braces, fill walks the parts of one array or struct, and next_value reads the value
 * of one part, for which it calls either of the others. The result lists only what was given, so a large array that is
 * mostly zero stays small. */
#include "sema/decl/initializer.h"

#include <stdlib.h>

#include "sema/constant/fold.h"
#include "sema/decl/declaration.h"
#include "sema/decl/tag.h"
#include "sema/pedantic.h"

enum { MOST_REPEATED_ELEMENTS = 1 << 24 };

Designator *sema_add_designator(Sema *sema, Designator *rest, Designator first)
{
    if (first.last)
        SEMA_REPORT(sema, first.loc, gnu_designator, .text = "a range in a designator");
    else if (!rest)
        sema_require_c99(sema, first.loc, "a designator");
    first.next = rest;
    return arena_copy(&sema->scratch, &first, sizeof first);
}

Designator *sema_old_designator(Sema *sema, Designator designator)
{
    SEMA_REPORT(sema, designator.loc, gnu_designator, .text = "a designator without '='");
    return arena_copy(&sema->scratch, &designator, sizeof designator);
}

Initializer *sema_add_initializer(Sema *sema, Initializer *list, InitializerItem item)
{
    if (!list)
        list = ARENA_NEW(&sema->scratch, Initializer);
    VEC_PUSH(&sema->scratch, list->items, item);
    return list;
}

Initializer *sema_close_initializer(Sema *sema, Initializer *list, Loc open)
{
    if (!list) {
        SEMA_REPORT(sema, open, empty_initializer);
        list = ARENA_NEW(&sema->scratch, Initializer);
    }
    list->loc = open;
    return list;
}

/* A list whose designators have gone backwards. Its items are found by hashing, and sorted at the closing brace. */
typedef struct Unsorted {
    Expr *list;
    Map positions; /* from an index plus 1, to its place in the items */
    uint64_t length;
    struct Unsorted *next;
} Unsorted;

/* The unread part of one pair of braces. */
typedef struct Cursor {
    Sema *sema;
    const InitializerItem *item, *end;
    const Designator *designator; /* what is left of the item's */
    bool allows_flexible_array;
    Map unsorted; /* by list */
    Unsorted *last_unsorted;
} Cursor;

static Expr *braced_value(Sema *sema, const Type *type, const Initializer *list, bool allows_flexible_array);
static Expr *next_value(Cursor *cursor, const Type *type, Expr *earlier);

static void advance(Cursor *cursor)
{
    cursor->item++;
    cursor->designator = cursor->item < cursor->end ? cursor->item->designators : NULL;
}

static Loc item_loc(const InitializerItem *item)
{
    return item->expr ? item->expr->range.first : item->braced->loc;
}

static void report_excess(Sema *sema, const InitializerItem *item, const Type *type)
{
    SEMA_REPORT(sema, sema_place_of_misfit(sema, item_loc(item)), excess_initializers, .type = type->unqualified);
}

/* After a mistake, the place of the items that follow is unknown. */
static void give_up(Cursor *cursor)
{
    cursor->item = cursor->end;
    cursor->designator = NULL;
}

Expr *string_as_array_value(Sema *sema, const Type *array, Expr *string)
{
    if (array->array_kind == ARRAY_UNSIZED)
        array = type_array(&sema->types, array->base, string->type->length);
    string->type = array->unqualified;
    string->is_lvalue = false;
    return string;
}

/* The array need have no room for the NUL: char s[2] = "ab" is allowed (C17 6.7.9p14). */
static Expr *string_value(Sema *sema, const Type *array, Expr *string)
{
    const Type *unit = string->type->base, *element = array->base;
    if ((unit->qualifiers & QUALIFIER_CONST) && !sema->language->is_cplusplus) /* __func__ is an array, not a literal */
        return SEMA_ERROR(sema, string->loc, array_needs_braces, .range = string->range);
    if (element->size != unit->size || element->kind == TYPE_BOOL || (unit->size > 1 && element->kind != unit->kind))
        return SEMA_ERROR(sema, string->loc, string_for_other_array, .type = array->unqualified,
                          .range = string->range);
    if (array->array_kind != ARRAY_UNSIZED && string->type->length - 1 > array->length)
        SEMA_REPORT(sema, string->loc, string_too_long, .type = array->unqualified, .range = string->range);
    if (UNLIKELY(string->is_parenthesized))
        REPORT_IN_C(sema, string->range.first, not_in_standard_c, .text = "parentheses around an array's string");
    return string_as_array_value(sema, array, string);
}

/* One more than the highest index that has a value, which is the length that `int a[] = {...}` gets. */
static uint64_t length_so_far(const Cursor *cursor, const Expr *list)
{
    const Unsorted *unsorted = cursor->last_unsorted ? map_get(&cursor->unsorted, map_key(list)) : NULL;
    return unsorted ? unsorted->length : list->initializer.count ? VEC_LAST(list->initializer).index + 1 : 0;
}

/* Where the index is among the items; `position` if it is new. */
static uint32_t place_index(Arena *arena, Unsorted *unsorted, uint64_t index, uint32_t position)
{
    void **known = map_slot(arena, &unsorted->positions, index + 1);
    if (!*known)
        *known = arena_copy(arena, &position, sizeof position);
    unsorted->length = MAX(unsorted->length, index + 1);
    return *(uint32_t *)*known;
}

static uint32_t position_out_of_order(Cursor *cursor, Expr *list, uint64_t index)
{
    Arena *arena = &cursor->sema->scratch;
    Unsorted **unsorted = (Unsorted **)map_slot(arena, &cursor->unsorted, map_key(list));
    if (!*unsorted) {
        *unsorted = ARENA_NEW(arena, Unsorted);
        **unsorted = (Unsorted){.list = list, .next = cursor->last_unsorted};
        cursor->last_unsorted = *unsorted;
        for (uint32_t i = 0; i < list->initializer.count; i++)
            place_index(arena, *unsorted, list->initializer.items[i].index, i);
    }
    return place_index(arena, *unsorted, index, list->initializer.count);
}

static int compare_indices(const void *first, const void *second)
{
    const InitialValue *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_lists(const Cursor *cursor)
{
    for (const Unsorted *each = cursor->last_unsorted; each; each = each->next)
        qsort(each->list->initializer.items, each->list->initializer.count, sizeof(InitialValue), compare_indices);
}

/* The place of an element's or member's value, which is NULL until it is given. A union holds one member, so
 * naming another drops the earlier value. */
static Expr **slot_of(Cursor *cursor, Expr *list, uint64_t index)
{
    if (list->type->kind == TYPE_UNION && list->initializer.count && list->initializer.items[0].index != index)
        list->initializer.count = 0;
    uint32_t position = list->initializer.count;
    if (position && VEC_LAST(list->initializer).index == index)
        position--;
    else if (position && (VEC_LAST(list->initializer).index > index ||
                          (cursor->last_unsorted && map_get(&cursor->unsorted, map_key(list)))))
        position = position_out_of_order(cursor, list, index);
    if (position == list->initializer.count)
        VEC_PUSH(&cursor->sema->tree, list->initializer, (InitialValue){index, NULL});
    return &list->initializer.items[position].value;
}

/* GNU C's `[0 ... 9] = {1, 2}` gives one list to many elements. It is marked, so that a later `[3].x = 5` changes a
 * copy. */
static Expr *shared(Expr *value)
{
    if (value->kind == EXPR_INITIALIZER)
        value->is_shared = true;
    return value;
}

/* The list that later items add to: in `{.a = {1, 2}, .a[1] = 3}` the second item changes the `earlier` value of a.
 * A string is first turned into a list of its characters, and a shared list is copied. */
static Expr *reopened(Cursor *cursor, Loc loc, const Type *type, Expr *earlier)
{
    Sema *sema = cursor->sema;
    if (earlier && earlier->kind == EXPR_INITIALIZER && !earlier->is_shared)
        return earlier;
    Expr *list = expr_initializer(sema, loc, type);
    if (earlier && earlier->kind == EXPR_INITIALIZER) {
        list->depth = earlier->depth;
        VEC_FOR_EACH (item, earlier->initializer)
            *slot_of(cursor, list, item->index) = shared(item->value);
    } else if (earlier && earlier->kind == EXPR_STRING) {
        const Type *unit = type->base->unqualified;
        for (uint64_t i = 0; i < earlier->type->length && i * unit->size < earlier->string.size; i++)
            *slot_of(cursor, list, i) =
                number_from_bytes(sema, loc, unit, (const uint8_t *)earlier->string.bytes + i * unit->size);
    }
    return list;
}

static bool read_index(Cursor *cursor, const Type *array, Expr *expr, uint64_t *index)
{
    Sema *sema = cursor->sema;
    Int128 value;
    if (!sema_integer_constant(sema, expr, "an index in a designator", &value))
        return false;
    uint64_t length =
        array->array_kind == ARRAY_FIXED ? array->length : sema_largest_size(sema) / MAX(array->base->size, 1);
    if (value >= length && array->array_kind != ARRAY_FIXED) {
        SEMA_REPORT(sema, expr->range.first, too_large_for_target, .text = "array",
                    .count = (int64_t)sema_largest_size(sema), .range = expr->range);
        return false;
    }
    if (value < 0 || value >= length) {
        SEMA_REPORT(sema, expr->range.first, designator_out_of_range, .type = array, .count = (int64_t)value,
                    .range = expr->range);
        return false;
    }
    *index = (uint64_t)value;
    return true;
}

/* Reads one designator into the indices `first` to `last`. */
static bool read_designator(Cursor *cursor, const Type *type, uint64_t *first, uint64_t *last)
{
    const Designator *designator = cursor->designator;
    if (designator->name ? !type_is_record(type) : type->kind != TYPE_ARRAY) {
        if (!type_is_error(type))
            SEMA_REPORT(cursor->sema, designator->loc, designator_of_other_kind, .type = type->unqualified,
                        .text = designator->name ? "members" : "elements");
        return false;
    }
    if (designator->name) {
        const Member *member = sema_find_member(cursor->sema, designator->loc, type, designator->name);
        if (!member)
            return false;
        *first = *last = member->index;
        cursor->designator = member->name ? designator->next : designator; /* an anonymous member reads it again */
        return true;
    }
    cursor->designator = designator->next;
    if (!read_index(cursor, type, designator->first, first))
        return false;
    *last = *first;
    if (designator->last && !read_index(cursor, type, designator->last, last))
        return false;
    if (*last >= *first && *last - *first < MOST_REPEATED_ELEMENTS)
        return true;
    SEMA_REPORT(cursor->sema, designator->loc, bad_designator_range, .count = MOST_REPEATED_ELEMENTS);
    return false;
}

/* What `earlier`, which may be NULL, becomes when `value` is written over it. */
static Expr *overlaid(Cursor *cursor, Expr *earlier, Expr *value)
{
    if (!earlier || value->kind != EXPR_INITIALIZER || !value->is_partial)
        return shared(value);
    Expr *list = reopened(cursor, value->loc, value->type, earlier);
    VEC_FOR_EACH (item, value->initializer) {
        Expr **slot = slot_of(cursor, list, item->index);
        *slot = overlaid(cursor, *slot, item->value);
        expr_adopt(cursor->sema, list, *slot);
    }
    return shared(list);
}

/* After `[0 ... 9].x = 1` each element keeps its own other members. Neighbours that were alike still share a value. */
static void fill_range(Cursor *cursor, Expr *list, uint64_t first, uint64_t last, Expr *value)
{
    Expr *earlier = NULL, *result = shared(value);
    list->has_range = true;
    for (uint64_t index = first; index <= last; index++) {
        Expr **slot = slot_of(cursor, list, index);
        if (*slot != earlier) {
            earlier = *slot;
            result = overlaid(cursor, earlier, value);
        }
        *slot = result;
        expr_adopt(cursor->sema, list, result);
    }
}

/* Reads the next value for the parts `first` to `last`, which differ only after a range such as `[0 ... 9]`. */
static void give_value(Cursor *cursor, Expr *list, uint64_t first, uint64_t last)
{
    Sema *sema = cursor->sema;
    const Type *type = list->type->kind == TYPE_ARRAY ? list->type->base : list->type->tag->members.items[first].type;
    if (type_is_unsized_array(type) && !cursor->allows_flexible_array) {
        SEMA_REPORT(sema, item_loc(cursor->item), flexible_array_initialized);
        give_up(cursor);
        return;
    }
    if (type_is_unsized_array(type))
        SEMA_REPORT(sema, item_loc(cursor->item), flexible_array_has_value);
    bool allowed_here = cursor->allows_flexible_array;
    cursor->allows_flexible_array = false; /* only the outermost struct can grow */
    if (first == last) {
        Expr **slot = slot_of(cursor, list, first);
        *slot = next_value(cursor, type, *slot);
        expr_adopt(sema, list, *slot);
    } else {
        fill_range(cursor, list, first, last, next_value(cursor, type, NULL));
    }
    cursor->allows_flexible_array = allowed_here;
}

/* Gives values to the parts of an array, struct or union in turn. After a designator it goes on from the part that was
 * named (C17 6.7.9p17). Without braces of its own, a list ends when it is full (p20), or at the next designator, which
 * names a part of whatever the nearest braces stand for. */
static Expr *fill(Cursor *cursor, Expr *list, const Type *type, bool has_braces)
{
    list->type = type = type->unqualified;
    list->is_partial = !has_braces;
    bool takes_designator = true;
    for (uint64_t index = 0, last; cursor->item < cursor->end; takes_designator = has_braces) {
        if (cursor->designator && !takes_designator)
            break;
        if (cursor->designator) {
            if (!read_designator(cursor, type, &index, &last)) {
                give_up(cursor);
                break;
            }
        } else if (find_part_from(type, &index)) {
            last = index;
        } else if (has_braces) {
            report_excess(cursor->sema, cursor->item, type);
            do
                advance(cursor);
            while (cursor->item < cursor->end && !cursor->designator);
            continue;
        } else {
            break;
        }
        give_value(cursor, list, index, last);
        index = type->kind == TYPE_UNION ? type->tag->members.count : last + 1;
    }
    if (type_is_unsized_array(type))
        list->type = type_array(&cursor->sema->types, type->base, length_so_far(cursor, list));
    return list;
}

/* An item may itself be a vector, and fill several lanes. OpenCL C wants a value for every lane; in C, and in GNU C's
 * vectors, those that are left out are zero. */
static Expr *vector_value(Cursor *cursor, Loc loc, const Type *type)
{
    Sema *sema = cursor->sema;
    ExprList parts = {0};
    unsigned lane_count = 0;
    while (cursor->item < cursor->end && !cursor->designator && (lane_count < type->width || !type->is_gnu_vector)) {
        Expr *part =
            cursor->item->expr ? cursor->item->expr : braced_value(sema, type->base, cursor->item->braced, false);
        parts = sema_add_argument(sema, parts, part);
        lane_count += part->type->width;
        advance(cursor);
    }
    for (; lane_count < type->width && (type->is_gnu_vector || !sema_is_opencl(sema)); lane_count++)
        parts = sema_add_argument(sema, parts, expr_zero(sema, loc, type->base));
    return sema_vector_of_parts(sema, loc, type, parts);
}

static Expr *unbraced_value(Sema *sema, const Type *type, Expr *expr)
{
    if (is_string_for_array(type, expr))
        return string_value(sema, type, expr);
    if (type->kind != TYPE_ARRAY)
        return sema_convert_for(sema, FOR_INITIALIZER, expr, type);
    if (expr->kind == EXPR_LITERAL && types_are_compatible(type->plain, expr->type->plain)) {
        SEMA_REPORT(sema, expr->range.first, array_from_literal);
        return expr->symbol->initializer;
    }
    return expr_is_error(expr) ? expr : SEMA_ERROR(sema, expr->range.first, array_needs_braces, .range = expr->range);
}

/* Whether the expression is for the whole object rather than for its first part (C17 6.7.9p13, p14, p20). */
static bool is_whole_value(const Type *type, const Expr *expr)
{
    if (expr_is_error(expr))
        return true;
    if (type->is_gnu_vector)
        return expr->type->kind == TYPE_VECTOR;
    uint64_t index = 0;
    return !type_is_aggregate(type) || is_string_for_array(type, expr) || !find_part_from(type, &index) ||
           (type_is_record(type) && type->plain == expr->type->plain);
}

/* The value of one part: the next item alone, or with braces left out, as many items as the part has room for. */
static Expr *next_value(Cursor *cursor, const Type *type, Expr *earlier)
{
    const InitializerItem *item = cursor->item;
    Sema *sema = cursor->sema;
    if (!cursor->designator && (item->braced || is_whole_value(type, item->expr))) {
        advance(cursor);
        return item->braced ? braced_value(sema, type, item->braced, false) : unbraced_value(sema, type, item->expr);
    }
    if (type->kind == TYPE_VECTOR && !cursor->designator)
        return vector_value(cursor, item_loc(item), type);
    return fill(cursor, reopened(cursor, item_loc(item), type, earlier), type, false);
}

static Expr *braced_value(Sema *sema, const Type *type, const Initializer *list, bool allows_flexible_array)
{
    if (type_is_error(type))
        return expr_error(sema, list->loc);
    if (UNLIKELY(type_is_opaque(type)))
        return SEMA_ERROR(sema, list->loc, handle_in_braces, .type = type->unqualified);
    const InitializerItem *first = list->items.items;
    if (!first)
        return type_is_aggregate(type)
                   ? fill(&(Cursor){.sema = sema}, expr_initializer(sema, list->loc, type), type, true)
                   : expr_zero(sema, list->loc, type->unqualified);
    Cursor cursor = {sema, first, first + list->items.count, first->designators,
                     .allows_flexible_array = allows_flexible_array};
    if (UNLIKELY(first->braced) && type_is_scalar(type))
        SEMA_REPORT(sema, first->braced->loc, scalar_in_many_braces);
    Expr *value;
    if (type_is_aggregate(type) && (first->designators || !is_string_for_array(type, first->expr)))
        value = fill(&cursor, expr_initializer(sema, list->loc, type), type, true);
    else if (type->kind == TYPE_VECTOR && !first->designators &&
             !(first->expr && first->expr->type->plain == type->plain &&
               (list->items.count == 1 || !sema_is_opencl(sema))))
        value = vector_value(&cursor, list->loc, type);
    else
        value = next_value(&cursor, type, NULL);
    sort_lists(&cursor);
    if (cursor.item < cursor.end)
        report_excess(sema, cursor.item, type);
    return value;
}

Expr *sema_initial_value(Sema *sema, const Type **type, InitializerItem initializer, bool is_static)
{
    Expr *value = initializer.braced ? braced_value(sema, *type, initializer.braced, is_static)
                                     : unbraced_value(sema, *type, initializer.expr);
    if (type_is_unsized_array(*type))
        *type = expr_is_error(value) ? value->type : type_array(&sema->types, (*type)->base, value->type->length);
    return value;
}
