/* sema/cxx/class/implicit.c: the members that a class gets without asking, or with `= default` (C++17 [class.ctor],
 * [class.copy], [class.dtor], [namespace.udecl]p3).
 * They are declared with the class, and defined once they are used. */
#include "sema/cxx/internal.h"

typedef enum Special { DEFAULT_CONSTRUCTOR, COPY_CONSTRUCTOR, COPY_ASSIGNMENT, DESTRUCTOR, NOT_SPECIAL } Special;

static bool is_assignment(const Entity *function)
{
    return function->has_this && name_is(function->symbol.name, "operator=");
}

bool cxx_is_copy(const Entity *function)
{
    const Type *type = function->declared;
    bool takes_one =
        type->parameter_count == 1 || (type->parameter_count > 1 && function->defaults && function->defaults[1]);
    return takes_one && class_of(without_reference(type->parameters[0])) == function->owner &&
           (function->role == ROLE_CONSTRUCTOR || is_assignment(function));
}

static Special special_kind(const Entity *function)
{
    if (function->role == ROLE_DESTRUCTOR)
        return DESTRUCTOR;
    if (cxx_is_copy(function))
        return function->role == ROLE_CONSTRUCTOR ? COPY_CONSTRUCTOR : COPY_ASSIGNMENT;
    return function->role == ROLE_CONSTRUCTOR && !function->declared->parameter_count ? DEFAULT_CONSTRUCTOR
                                                                                      : NOT_SPECIAL;
}

bool cxx_may_default(Sema *sema, Loc loc, const Entity *function)
{
    Special kind = special_kind(function);
    const Type *type = function->declared;
    bool has_usual_form = kind == COPY_ASSIGNMENT
                              ? type->parameters[0]->kind == TYPE_REFERENCE && type->base->kind == TYPE_REFERENCE &&
                                    class_of(type->base->base) == function->owner && !function->this_qualifiers
                              : type->parameter_count == (kind == COPY_CONSTRUCTOR);
    if (kind != NOT_SPECIAL && has_usual_form)
        return true;
    if (!cxx_takes_faulty_type(function))
        SEMA_REPORT(sema, loc, cannot_default, .name = function->symbol.name);
    return false;
}

/* The member that would do a part's share, given a source with those qualifiers; NULL if there is none. */
static Symbol *function_for_part(Sema *sema, Special kind, const Type *part, unsigned source_qualifiers)
{
    const Region *class = class_of(part);
    if (kind == DESTRUCTOR)
        return &class->destructor->symbol;
    Overloading overloading = {.sema = sema};
    if (kind != DEFAULT_CONSTRUCTOR)
        overloading.arguments = cxx_list(
            sema,
            cxx_stand_in(sema, NO_LOC, type_reference(&sema->types, cxx_qualified(sema, part, source_qualifiers))),
            NULL);
    if (kind == COPY_ASSIGNMENT) {
        overloading.object = cxx_stand_in(sema, NO_LOC, type_reference(&sema->types, part));
        overloading_add_all(&overloading, map_get(&class->names, map_key(cxx_name_of(sema, "operator="))));
    } else {
        overloading_add_constructors(&overloading, class, ALLOW_IMPLICIT, true);
    }
    const Viable *best = overloading_best(&overloading);
    return best ? best->found : NULL;
}

/* `field` is NULL for the base. */
static void weigh_part(Sema *sema, Entity *function, Special kind, const Type *type, const Entity *field)
{
    const Type *part = type_without_arrays(type);
    const Region *class = class_of(part);
    if (kind == DEFAULT_CONSTRUCTOR && field && field->has_initializer) {
        function->is_trivial = false;
        return;
    }
    if (!class) {
        bool is_fixed = part->kind == TYPE_REFERENCE || (part->qualifiers & QUALIFIER_CONST);
        function->is_deleted |= is_fixed && (kind == DEFAULT_CONSTRUCTOR || kind == COPY_ASSIGNMENT);
        return;
    }
    bool is_copy = kind == COPY_CONSTRUCTOR || kind == COPY_ASSIGNMENT;
    unsigned qualifiers =
        is_copy && !(field && field->is_mutable) ? function->declared->parameters[0]->base->qualifiers : 0;
    const Symbol *found = function_for_part(sema, kind, part, qualifiers);
    bool is_trivial = found && function_of(found)->is_trivial;
    function->is_trivial &= is_trivial;
    function->is_deleted |= !found || function_of(found)->is_deleted ||
                            !cxx_is_accessible(sema, found, class, field ? class : function->owner) ||
                            (!is_trivial && function->owner->tag->kind == TAG_UNION);
}

/* Finds whether a defaulted member is trivial, and whether it is deleted, from what its base and fields allow. */
static void weigh(Sema *sema, Entity *function)
{
    const Region *class = function->owner;
    Special kind = special_kind(function);
    function->is_trivial = kind == DESTRUCTOR ? !function->is_virtual : !class->is_dynamic;
    if (class->base)
        weigh_part(sema, function, kind, region_type(class->base), NULL);
    VEC_FOR_EACH (field, class->fields)
        weigh_part(sema, function, kind, (*field)->symbol.type, *field);
}

static Entity *declare_implicit(Sema *sema, Region *class, Role role, Name *name, const Type *type)
{
    Entity *function = cxx_new_entity(sema, SYMBOL_FUNCTION, name, class->tag->loc, type);
    function->role = role;
    function->protection = PROTECTION_PUBLIC;
    function->symbol.is_implicit = function->has_this = function->is_defaulted = function->is_inline = true;
    cxx_set_function_type(sema, function, type);
    cxx_add_method(sema, class, function);
    return function;
}

static bool copies_const(Sema *sema, Special kind, const Type *type)
{
    const Type *part = type_without_arrays(type);
    return !class_of(part) || function_for_part(sema, kind, part, QUALIFIER_CONST);
}

/* The parameter of an implicit copy: `const T &`, or `T &` if some part cannot be copied from a const object. */
static const Type *copied_reference(Sema *sema, const Region *class, Special kind)
{
    bool is_const = !class->base || copies_const(sema, kind, region_type(class->base));
    VEC_FOR_EACH (field, class->fields)
        is_const &= (*field)->is_mutable || copies_const(sema, kind, (*field)->symbol.type->unqualified);
    return type_reference(&sema->types, cxx_qualified(sema, region_type(class), is_const ? QUALIFIER_CONST : 0));
}

static void inherit_constructors(Sema *sema, Region *class, Name *name)
{
    FOR_EACH_OVERLOAD (found, class->base->constructors) {
        Entity *inherited = function_of(found);
        bool is_hidden = special_kind(inherited) != NOT_SPECIAL || inherited->declared->is_variadic;
        FOR_EACH_OVERLOAD (own, class->constructors)
            is_hidden |= cxx_same_signature(function_of(own), inherited);
        if (is_hidden)
            continue;
        Entity *constructor = declare_implicit(sema, class, ROLE_CONSTRUCTOR, name, inherited->declared);
        constructor->inherited = inherited;
        constructor->defaults = inherited->defaults;
        constructor->protection = inherited->protection;
        constructor->is_explicit = inherited->is_explicit;
        constructor->is_deleted = inherited->is_deleted;
        constructor->is_user_provided = true;
    }
}

static void declare_missing(Sema *sema, Region *class)
{
    bool has[NOT_SPECIAL + 1] = {false};
    VEC_FOR_EACH (method, class->methods)
        has[special_kind(*method)] = true;
    const char *text = class->tag->name ? class->tag->name->text : "{...}";
    Name *name = cxx_name_of(sema, text);
    const Type *nothing = cxx_void(sema), *procedure = cxx_function_type(sema, nothing, NULL, NULL);
    if (!class->constructors)
        declare_implicit(sema, class, ROLE_CONSTRUCTOR, name, procedure);
    if (!has[COPY_CONSTRUCTOR])
        declare_implicit(sema, class, ROLE_CONSTRUCTOR, name,
                         cxx_function_type(sema, nothing, copied_reference(sema, class, COPY_CONSTRUCTOR), NULL));
    if (!has[COPY_ASSIGNMENT])
        declare_implicit(sema, class, ROLE_PLAIN, cxx_name_of(sema, "operator="),
                         cxx_function_type(sema, type_reference(&sema->types, region_type(class)),
                                           copied_reference(sema, class, COPY_ASSIGNMENT), NULL));
    if (!has[DESTRUCTOR])
        cxx_note_overriding(sema,
                            declare_implicit(sema, class, ROLE_DESTRUCTOR,
                                             cxx_name_of(sema, arena_format(&sema->scratch, "~%s", text)), procedure),
                            &(FunctionTraits){0});
    if (class->inherits_constructors)
        inherit_constructors(sema, class, name);
}

/* An object that cannot be copied as bytes is passed and returned by its address (Itanium C++ ABI 1.1, "non-trivial
 * for the purposes of calls"). */
static bool stays_in_memory(const Region *class)
{
    bool can_be_copied = false;
    FOR_EACH_OVERLOAD (found, class->constructors) {
        const Entity *constructor = function_of(found);
        if (!cxx_is_copy(constructor) || constructor->is_deleted)
            continue;
        if (!constructor->is_trivial)
            return true;
        can_be_copied = true;
    }
    return !can_be_copied || !class->destructor->is_trivial;
}

void cxx_declare_implicit_members(Sema *sema, Region *class)
{
    declare_missing(sema, class);
    VEC_FOR_EACH (method, class->methods)
        if ((*method)->is_defaulted && !(*method)->inherited)
            weigh(sema, *method);
    class->tag->stays_in_memory = stays_in_memory(class);
}

static Expr *assign_part(Sema *sema, Loc loc, Expr *target, Expr *source)
{
    const Type *type = target->type;
    const Region *class = class_of(type);
    if (class) { /* by a qualified call, since `operator=` may be virtual */
        Path path = {.loc = loc, .name = cxx_name_of(sema, "operator="), .qualifier = (Region *)class};
        return cxx_call(sema, cxx_member(sema, target, &path), cxx_list(sema, source, NULL), loc);
    }
    if (type->kind != TYPE_ARRAY || !class_of(type_without_arrays(type)))
        return cxx_initialize_at(sema, target, expr_conversion(sema, CONVERT_LOAD, type->unqualified, source));
    Expr *first = sema_value(sema, target), *element = cxx_new_bound(sema, loc, first->type);
    Expr *original = sema_subscript(sema, loc, source, sema_binary(sema, loc, OP_SUBTRACT, element, first), loc);
    return cxx_for_each(sema, element, first, cxx_size(sema, loc, type->length), OP_ADD,
                        assign_part(sema, loc, cxx_object_at(sema, element), original));
}

static void define_assignment(Sema *sema, const Region *class, Loc loc)
{
    Expr *object = cxx_object_at(sema, cxx_this(sema, loc));
    Expr *source = cxx_variable(sema, loc, sema->body->function->parameters.items[1]);
    if (class->base) {
        Path path = {.loc = loc, .name = cxx_name_of(sema, "operator="), .qualifier = class->base};
        Expr *callee = cxx_member(sema, object, &path);
        sema_append(sema, cxx_expression_statement(
                              sema, cxx_call(sema, callee,
                                             cxx_list(sema, cxx_as_class(sema, source, class->base), NULL), loc)));
    }
    VEC_FOR_EACH (entry, class->fields) {
        const Entity *field = *entry;
        if (field->member->is_bit_field && !field->symbol.name)
            continue;
        Expr *action = assign_part(sema, loc, cxx_field_of(sema, loc, object, field->member, false),
                                   cxx_field_of(sema, loc, source, field->member, field->is_mutable));
        sema_append(sema, cxx_expression_statement(sema, action));
    }
    sema_append(sema, cxx_return(sema, loc, object));
}

void cxx_define_queued(Sema *sema)
{
    while (sema->cxx->queued.count) {
        Entity *function = VEC_POP(sema->cxx->queued);
        cxx_begin_synthesis(sema, function);
        cxx_start_body(sema, NULL);
        if (is_assignment(function))
            define_assignment(sema, function->owner, function->symbol.loc);
        cxx_end_function(sema, function->symbol.loc);
    }
}
