/* sema/cxx/class/dispatch.c: calls of member functions: through the vtable, or straight to the overrider wherever that
 * is known (C++17 [class.virtual]). A direct call is made as a call of the overrider itself, with that function's own
 * type, and so with its own ABI plan. `this` is converted before it, and a covariant result after it. */
#include "sema/cxx/internal.h"

/* What is known of the class of a whole object. */
typedef struct Knowledge {
    const Region *class;
    DispatchReason reason;
} Knowledge;

/* Whether the conversion keeps to one object: to a base, back from one, or to other qualifiers. */
static bool keeps_object(const Expr *cast)
{
    const Type *from = cast->operand->type, *to = cast->type;
    if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER)
        return false;
    const Region *a = class_of(from->base), *b = class_of(to->base);
    return class_distance(a, b) >= 0 || class_distance(b, a) >= 0;
}

/* One step from an object or a pointer towards the expression that it came from; NULL at the end. */
static const Expr *origin(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_MEMBER: return expr->member.field->is_base ? expr->member.object : NULL;
    case EXPR_ADDRESS:
    case EXPR_DEREFERENCE:
    case EXPR_CLASS_POINTER:
    case EXPR_FULL: return expr->operand;
    case EXPR_COMMA: return expr->right;
    case EXPR_CONVERT:
        if (expr->conversion != CONVERT_LOAD)
            return keeps_object(expr) ? expr->operand : NULL;
        expr = expr->operand; /* a local reference is bound once and for all */
        bool is_local = expr->kind == EXPR_SYMBOL && expr->symbol->duration == DURATION_AUTOMATIC;
        return is_local && expr->type->kind == TYPE_REFERENCE ? expr->symbol->initializer : NULL;
    default: return NULL;
    }
}

static bool is_whole_object(const Expr *expr)
{
    if (expr->kind == EXPR_INDEX)
        return expr_is_array_element(expr);
    return class_of(expr->type) &&
           (expr->kind == EXPR_SYMBOL || expr->kind == EXPR_MEMBER || expr->kind == EXPR_TEMPORARY);
}

/* In its constructors and its destructor, an object is of their class ([class.cdtor]p4). */
static bool is_this_under_construction(const Sema *sema, const Expr *expr)
{
    const Entity *function = cxx_function(sema);
    if (!function || (function->role != ROLE_CONSTRUCTOR && function->role != ROLE_DESTRUCTOR) ||
        function->symbol.is_implicit)
        return false;
    return expr->kind == EXPR_CONVERT && expr->conversion == CONVERT_LOAD && expr->operand->kind == EXPR_SYMBOL &&
           expr->operand->symbol == sema->body->function->parameters.items[0];
}

static Knowledge learn_class(const Sema *sema, const Expr *object)
{
    Knowledge known = {class_of(object->type), DISPATCH_UNKNOWN_TYPE};
    const Expr *last = object;
    for (uint32_t steps = 0; object && steps < LIMIT_NESTING; object = origin(object), steps++) {
        const Region *class = class_of(object->type->kind == TYPE_POINTER ? object->type->base : object->type);
        if (class_distance(class, known.class) < 0 && class_distance(known.class, class) < 0)
            return known;
        if (class_distance(class, known.class) > 0)
            known.class = class;
        last = object;
    }
    const Region *last_class = class_of(last->type->kind == TYPE_POINTER ? last->type->base : last->type);
    if (object || last_class != known.class)
        return known;
    if (is_whole_object(last))
        known.reason = DISPATCH_WHOLE_OBJECT;
    else if (is_this_under_construction(sema, last))
        known.reason = DISPATCH_UNDER_CONSTRUCTION;
    return known;
}

static Dispatch decide(const Sema *sema, const Entity *function, const Expr *object, bool is_qualified)
{
    Dispatch dispatch = {NULL, DISPATCH_QUALIFIED, function, function, class_of(object->type)};
    if (is_qualified)
        return dispatch;
    Knowledge known = learn_class(sema, object);
    dispatch.known_class = known.class;
    dispatch.reason = DISPATCH_UNKNOWN_TYPE;
    if (function->slot >= known.class->slots.count) /* the class is incomplete, so this is not evaluated */
        return dispatch;
    const Entity *overrider = known.class->slots.items[function->slot].overrider;
    dispatch.reason = known.class->is_final ? DISPATCH_FINAL_CLASS
                      : overrider->is_final ? DISPATCH_FINAL_FUNCTION
                                            : known.reason;
    if (dispatch.reason != DISPATCH_UNKNOWN_TYPE && overrider->is_pure)
        dispatch.reason = DISPATCH_PURE;
    if (dispatch_is_direct(dispatch.reason))
        dispatch.called = overrider;
    return dispatch;
}

static Expr *this_for(Sema *sema, const Entity *function, Expr *object)
{
    Expr *address = cxx_address_of(sema, cxx_as_class(sema, object, function->owner));
    return sema_convert_value(sema, address, function->symbol.type->parameters[0]);
}

static Expr *direct_call(Sema *sema, Loc loc, Entity *function, Expr *object, ExprList arguments)
{
    arguments.items[0] = this_for(sema, function, object);
    return cxx_plain_call(sema, loc, cxx_function_address(sema, loc, function), arguments);
}

/* The vtable pointer starts every object that has one. */
static Expr *vtable_entry(Sema *sema, Loc loc, Expr *self, const Type *function, uint32_t slot)
{
    const Type *entry = cxx_pointer(sema, function);
    Expr *vtable = cxx_object_at(sema, cxx_pointer_as(sema, self, cxx_pointer(sema, entry)));
    Expr *element = sema_subscript(sema, loc, vtable, cxx_size(sema, NO_LOC, slot), loc);
    element->is_implicit = true;
    return sema_value(sema, element);
}

static void record(Sema *sema, Dispatch dispatch, Range range, Expr *call)
{
    call->range = range;
    dispatch.call = call;
    *map_slot(sema->permanent, &sema->cxx->dispatches, map_key(call)) =
        arena_copy(sema->permanent, &dispatch, sizeof dispatch);
}

const Dispatch *cxx_dispatch_of(const Sema *sema, const Expr *call)
{
    return sema->cxx ? map_get(&sema->cxx->dispatches, map_key(call)) : NULL;
}

Expr *cxx_convert_covariant(Sema *sema, Expr *result, const Type *wanted)
{
    if (result->type->kind != TYPE_POINTER || wanted->kind == TYPE_VOID ||
        result->type->base->plain == wanted->base->plain)
        return result;
    if (wanted->kind == TYPE_POINTER)
        return cxx_as_class_pointer(sema, result, wanted);
    return cxx_address_of(sema, cxx_as_class(sema, cxx_object_at(sema, result), class_of(wanted->base)));
}

static Entity *entry_point(Sema *sema, const Entity *function, bool is_deleting)
{
    Entity *own = (Entity *)function;
    return is_deleting                    ? cxx_deleting_variant(sema, own)
           : own->role == ROLE_DESTRUCTOR ? cxx_complete_variant(sema, own)
                                          : own;
}

static Expr *virtual_call(Sema *sema, const Expr *site, Dispatch dispatch, Expr *object, ExprList arguments,
                          bool is_deleting)
{
    Loc loc = site->loc;
    const Entity *named = dispatch.named;
    if (dispatch_is_direct(dispatch.reason)) {
        Expr *call = direct_call(sema, loc, entry_point(sema, dispatch.called, is_deleting), object, arguments);
        record(sema, dispatch, site->range, call);
        return cxx_convert_covariant(sema, call, named->declared->base);
    }
    Expr *address = this_for(sema, named, object), *self = cxx_new_bound(sema, loc, address->type);
    const Type *type = is_deleting ? cxx_function_type(sema, cxx_void(sema), self->type, NULL) : named->symbol.type;
    arguments.items[0] = self;
    Expr *call = cxx_plain_call(sema, loc, vtable_entry(sema, loc, self, type, named->slot + is_deleting), arguments);
    record(sema, dispatch, site->range, call);
    return cxx_let(sema, self, address, call);
}

/* C's assignment copies padding too, in which a derived class may have put members. */
static bool assigns_as_in_c(const Entity *function)
{
    const Tag *tag = function->owner->tag;
    return function->is_trivial && function->role == ROLE_PLAIN && tag->data_size == tag->type->size;
}

static Expr *trivial_assignment(Sema *sema, Loc loc, const Entity *function, Expr *object, Expr *source)
{
    const Type *type = region_type(function->owner);
    Expr *value = expr_conversion(sema, CONVERT_LOAD, type, cxx_object_at(sema, source));
    Expr *assignment = expr_binary(sema, EXPR_ASSIGN, loc, type, cxx_as_class(sema, object, function->owner), value);
    assignment->is_lvalue = true;
    return cxx_address_of(sema, assignment);
}

Expr *cxx_dispatch(Sema *sema, const Expr *site, Entity *function, Expr *object, ExprList arguments, bool is_qualified)
{
    Loc loc = site->loc;
    if (function->is_virtual)
        return virtual_call(sema, site, decide(sema, function, object, is_qualified), object, arguments, false);
    if (assigns_as_in_c(function))
        return trivial_assignment(sema, loc, function, object, arguments.items[1]);
    if (function->is_trivial && function->role == ROLE_DESTRUCTOR)
        return expr_conversion(sema, CONVERT_TO_VOID, cxx_void(sema), object);
    return direct_call(sema, loc, entry_point(sema, function, false), object, arguments);
}

Expr *cxx_dispatch_delete(Sema *sema, Loc loc, Expr *object, const Expr *as_written)
{
    Dispatch dispatch = decide(sema, class_of(object->type)->destructor, as_written, false);
    return virtual_call(sema, &(Expr){.loc = loc, .range = {loc, as_written->range.last}}, dispatch, object,
                        cxx_list(sema, object, NULL), true);
}
