/* driver/workbench/explain_dispatch.c: puts into words what sema/cxx/class/dispatch.c decided about a call of a virtual
 * function. */
#include "driver/workbench/explanation.h"

static const char *function_name(Explainer *explainer, const Entity *function)
{
    const Name *class = function->owner->tag->name;
    return arena_format(&explainer->arena, "'%s::%s'", class ? class->text : "{...}", function->symbol.name->text);
}

static const char *reason_text(Explainer *explainer, const Dispatch *dispatch)
{
    Arena *arena = &explainer->arena;
    const char *class = quoted_type(explainer, region_type(dispatch->known_class));
    switch (dispatch->reason) {
    case DISPATCH_PURE: return arena_format(arena, "the function is pure in %s", class);
    case DISPATCH_QUALIFIED: return "the name is qualified";
    case DISPATCH_FINAL_CLASS: return arena_format(arena, "the class %s is final", class);
    case DISPATCH_FINAL_FUNCTION: return arena_format(arena, "%s is final", function_name(explainer, dispatch->called));
    case DISPATCH_WHOLE_OBJECT: return arena_format(arena, "the object is known to be exactly a %s", class);
    case DISPATCH_UNDER_CONSTRUCTION:
        return arena_format(arena, "in a constructor or destructor of %s, 'this' is of that class", class);
    default:
        return arena_format(
            arena, "the object may be of a class derived from %s, and neither that nor the function is final", class);
    }
}

bool goes_through_vtable(const Dispatch *dispatch)
{
    return dispatch->reason == DISPATCH_UNKNOWN_TYPE || dispatch->reason == DISPATCH_PURE;
}

void explain_dispatch(Explainer *explainer, const Dispatch *dispatch)
{
    const Entity *named = dispatch->named, *called = dispatch->called;
    const char *reason = reason_text(explainer, dispatch), *name = function_name(explainer, called);
    if (goes_through_vtable(dispatch)) {
        FACT(explainer, "dispatch", "a virtual call of %s, through the vtable; it is not made direct, because %s", name,
             reason);
        return;
    }
    FACT(explainer, "dispatch", "made direct, to %s, because %s", name, reason);
    if (called->owner != named->owner)
        FACT(explainer, "this", "converted from %s to %s", quoted_type(explainer, named->symbol.type->parameters[0]),
             quoted_type(explainer, called->symbol.type->parameters[0]));
    const Type *result = called->declared->base, *wanted = named->declared->base;
    if (result->canonical != wanted->canonical)
        FACT(explainer, "covariant", "the result is converted from %s to %s, which adds %llu bytes",
             quoted_type(explainer, result), quoted_type(explainer, wanted),
             (unsigned long long)class_base_offset(class_of(result->base), class_of(wanted->base)));
}
