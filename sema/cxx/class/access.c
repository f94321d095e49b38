/* sema/cxx/class/access.c: who may use private and protected members and bases (C++17 [class.access]). */
#include "sema/cxx/internal.h"

static bool is_friend_function(const Region *class, const Entity *function)
{
    VEC_FOR_EACH (friend, class->friends)
        if (*friend == function)
            return true;
    return false;
}

/* Whether the code here is in a member or a friend of the class. */
static bool has_rights_of(const Sema *sema, const Region *class)
{
    if (is_friend_function(class, sema->cxx->declared ? sema->cxx->declared : cxx_function(sema)))
        return true;
    for (const Region *region = cxx_region(sema); region; region = region->parent) {
        if (region == class || is_friend_function(class, region->function))
            return true;
        VEC_FOR_EACH (friend, class->friend_classes)
            if (*friend == region)
                return true;
    }
    return false;
}

static bool is_in_class_derived_from(const Sema *sema, const Region *base)
{
    for (const Region *region = cxx_region(sema); region; region = region->parent)
        if (class_distance(region, base) >= 0)
            return true;
    return false;
}

/* The class on the way from `derived` whose base is out of reach; NULL if there is none. */
static const Region *closed_derivation(const Sema *sema, const Region *derived, const Region *base)
{
    for (; derived && derived != base; derived = derived->base) {
        bool is_open = derived->base_protection == PROTECTION_PUBLIC || has_rights_of(sema, derived) ||
                       (derived->base_protection == PROTECTION_PROTECTED && is_in_class_derived_from(sema, derived));
        if (!is_open)
            return derived;
    }
    return NULL;
}

/* A derived class reaches a protected member only in objects of its own kind ([class.protected]). */
static bool reaches_protected(const Sema *sema, const Entity *member, const Region *named, const Region *object)
{
    for (const Region *class = object ? object : named; class && class != member->owner; class = class->base)
        if (has_rights_of(sema, class))
            return true;
    return !object && is_in_class_derived_from(sema, member->owner);
}

bool cxx_is_accessible(Sema *sema, const Symbol *found, const Region *named, const Region *object)
{
    const Entity *member = entity_of(found);
    if (!member || member->owner->kind != REGION_CLASS)
        return true;
    if (named && class_distance(named, member->owner) > 0 && closed_derivation(sema, named, member->owner))
        return false;
    return member->protection == PROTECTION_PUBLIC || has_rights_of(sema, member->owner) ||
           (member->protection == PROTECTION_PROTECTED && reaches_protected(sema, member, named, object));
}

static const char *protection_text(Protection protection)
{
    return protection == PROTECTION_PRIVATE ? "private" : "protected";
}

void cxx_check_base_access(Sema *sema, Loc loc, const Region *derived, const Region *base)
{
    const Region *closed = closed_derivation(sema, derived, base);
    if (closed)
        SEMA_REPORT(sema, loc, inaccessible_base, .type = region_type(closed->base), .other_type = region_type(closed),
                    .text = protection_text(closed->base_protection));
}

void cxx_check_access(Sema *sema, Loc loc, const Symbol *found, const Region *named, const Region *object)
{
    if (cxx_is_accessible(sema, found, named, object))
        return;
    const Entity *member = entity_of(found);
    if (member->protection == PROTECTION_PUBLIC || cxx_is_accessible(sema, found, member->owner, object)) {
        cxx_check_base_access(sema, loc, named, member->owner);
        return;
    }
    SEMA_REPORT(sema, loc, inaccessible_member, .name = found->name, .type = region_type(member->owner),
                .text = protection_text(member->protection));
    SEMA_REPORT(sema, found->loc, declared_here, .name = found->name);
}

/* In `T::Private T::f()`, the declaration turns out only later to be a member's ([class.access]p6). */
void cxx_check_type_access(Sema *sema, Loc loc, const Symbol *found, const Region *named)
{
    if (cxx_function(sema) || cxx_region(sema)->kind == REGION_CLASS)
        cxx_check_access(sema, loc, found, named, NULL);
    else if (!cxx_is_accessible(sema, found, named, NULL))
        VEC_PUSH(sema->permanent, sema->cxx->type_uses, (TypeUse){loc, found, named});
}

void cxx_check_type_uses(Sema *sema, const Entity *declared)
{
    Cxx *cxx = sema->cxx;
    if (!cxx->type_uses.count)
        return;
    cxx->declared = declared;
    cxx_enter(sema, declared ? declared->owner : cxx_region(sema));
    VEC_FOR_EACH (use, cxx->type_uses)
        cxx_check_access(sema, use->loc, use->found, use->named, NULL);
    sema_close_scope(sema);
    cxx->declared = NULL;
    cxx->type_uses.count = 0;
}
