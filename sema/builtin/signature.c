/* sema/builtin/signature.c: binds the variables of a row: gentype, othertype, and the spaces of its pointers.
 * A family is never expanded for a call. The arguments say what a variable must be, and only what they leave open is
 * tried, so fmax(v, w) on two float4s makes one overload and not eighteen. */
#include "sema/builtin/signature.h"

#include "sema/builtin/pattern.h"
#include "support/hash.h"

typedef struct Search {
    Sema *sema;
    Deduction deduction;
    const Term *patterns[MAX_PARAMETERS];
    Binding binding;
    BindingVisitor *visit;
    void *context;
} Search;

static const Type *argument_type(const Binding *binding, unsigned index)
{
    return index < binding->arguments.count ? binding->arguments.items[index]->type->plain : NULL;
}

static bool instantiate(Sema *sema, Binding *binding, const Term *const *patterns)
{
    for (unsigned i = 0; i < binding->parameter_count; i++) {
        Substitution substitution = {binding->gentype, binding->othertype, argument_type(binding, i),
                                     binding->spaces[i]};
        binding->parameters[i] = pattern_type(sema, patterns[i], &substitution)->unqualified;
        if (!can_be_passed(binding->parameters[i]))
            return false;
    }
    return true;
}

bool binding_instantiate(Sema *sema, Binding *binding)
{
    const Term *patterns[MAX_PARAMETERS];
    binding->parameter_count = row_parameters(binding->row, patterns);
    return instantiate(sema, binding, patterns);
}

/* What `variable` must be for an argument to have exactly the pattern's type, or NULL if the pattern does not tell.
 * A pointee keeps its qualifiers, for to_global to hand on. */
static const Type *solve(Sema *sema, const Term *pattern, Term variable, const Type *argument)
{
    switch (*pattern) {
    case TERM_const_of:
    case TERM_volatile_of:
    case TERM_atomic_of: return solve(sema, pattern + 1, variable, argument->plain);
    case TERM_pointer:
    case TERM_pointer_to: {
        if (argument->kind != TYPE_POINTER)
            return NULL;
        const Type *pointee = type_requalified(&sema->types, argument->base, argument->base->qualifiers, SPACE_NONE);
        return solve(sema, pattern + term_operand_count(*pattern), variable, pointee);
    }
    case TERM_read_pipe_of:
    case TERM_write_pipe_of:
        return argument->kind == TYPE_PIPE ? solve(sema, pattern + 1, variable, argument->base) : NULL;
    case TERM_shaped_like: return solve(sema, pattern_end(pattern + 1), variable, type_element(argument));
    default: return *pattern == variable ? argument : NULL;
    }
}

/* The value of `variable`, from the first argument that determines it; or NULL. A scalar could still be converted, so
 * it counts only in the search for an exact fit. A vector or an image cannot be, so it always counts. */
static const Type *deduce(const Search *search, Term variable, const Family *family)
{
    Deduction deduction = family_is_open(family) ? DEDUCE_FROM_ALL : search->deduction;
    for (unsigned i = 0; i < search->binding.parameter_count && deduction != DEDUCE_ONLY_OPEN; i++) {
        const Type *argument = argument_type(&search->binding, i);
        if (!argument)
            break;
        bool is_convertible = type_is_scalar(argument) || argument->is_gnu_vector;
        if (is_convertible && deduction != DEDUCE_FROM_ALL)
            continue;
        const Type *solution = solve(search->sema, search->patterns[i], variable, argument);
        if (solution)
            return solution;
    }
    return NULL;
}

/* The argument's own space if the set has it, or else the generic one. Otherwise the call cannot fit, and any space of
 * the set will do for the message. */
static AddressSpace space_for_argument(unsigned spaces, const Type *argument)
{
    AddressSpace own = argument->kind == TYPE_POINTER ? argument->base->space : SPACE_NONE;
    if (spaces == 0 || (spaces & 1U << own))
        return own;
    if (spaces & 1U << SPACE_GENERIC)
        return SPACE_GENERIC;
    return spaces & 1U << SPACE_GLOBAL ? SPACE_GLOBAL : (AddressSpace)__builtin_ctz(spaces);
}

/* Each of the bind_ functions tries the values of one variable, goes on to the next, and is false to end the search. */
static bool bind_spaces(Search *search, unsigned index)
{
    Binding *binding = &search->binding;
    if (index == binding->parameter_count)
        return !instantiate(search->sema, binding, search->patterns) || search->visit(search->context, binding);

    unsigned spaces = pattern_spaces(search->sema, search->patterns[index]);
    const Type *argument = argument_type(binding, index);
    if (argument || spaces == 0) {
        binding->has_other_spaces |= spaces & (spaces - 1); /* more than one bit is set */
        binding->spaces[index] = argument ? space_for_argument(spaces, argument) : SPACE_NONE;
        return bind_spaces(search, index + 1);
    }
    for (; spaces; spaces &= spaces - 1) {
        binding->spaces[index] = (AddressSpace)__builtin_ctz(spaces);
        if (!bind_spaces(search, index + 1))
            return false;
    }
    return true;
}

static bool bind_variable(Search *search, Term variable);

static bool bind_member(Search *search, Term variable, const Type *member)
{
    if (variable == TERM_othertype) {
        search->binding.othertype = member;
        return bind_spaces(search, 0);
    }
    search->binding.gentype = member;
    return bind_variable(search, TERM_othertype);
}

static bool language_has_image(const Language *language, ImageShape shape, Access access)
{
    const bool *has = language->has_feature;
    if (language->opencl >= CL_3_0 && !has[FEATURE_images])
        return false;
    if (access == ACCESS_READ_WRITE && !has[FEATURE_read_write_images])
        return false;
    switch (shape) {
    case IMAGE_3D: return access != ACCESS_WRITE || has[FEATURE_cl_khr_3d_image_writes];
    case IMAGE_2D_DEPTH:
    case IMAGE_2D_ARRAY_DEPTH: return has[FEATURE_cl_khr_depth_images] || language->opencl >= CL_2_0;
    default: return !image_is_multisampled(shape) || has[FEATURE_cl_khr_gl_msaa_sharing];
    }
}

static bool bind_image(Search *search, Term variable, const Family *family, ImageShape shape, const Type *wanted)
{
    for (const Access *access = family->accesses; *access; access++) {
        bool is_candidate = wanted ? wanted->kind == TYPE_IMAGE && wanted->shape == shape && wanted->access == *access
                                   : language_has_image(search->sema->language, shape, *access);
        if (is_candidate && !bind_member(search, variable, type_image(&search->sema->types, shape, *access)))
            return false;
    }
    return true;
}

/* A `width` of 0 leaves it free. */
static bool bind_lanes(Search *search, Term variable, const Family *family, const Type *element, unsigned width)
{
    if (width == 0 && !family->widths[0])
        width = 1;
    if (width)
        return !family_has_width(family, width) ||
               bind_member(search, variable, lanes_of(search->sema, element, width));
    for (const uint8_t *each = family->widths; *each; each++)
        if (!bind_member(search, variable, lanes_of(search->sema, element, *each)))
            return false;
    return true;
}

static bool bind_variable(Search *search, Term variable)
{
    Sema *sema = search->sema;
    const Family *family = variable == TERM_gentype ? search->binding.row->gentypes : search->binding.row->othertypes;
    if (!family)
        return bind_member(search, variable, NULL);
    const Type *wanted = deduce(search, variable, family);
    if (family_is_open(family))
        return bind_member(search, variable, wanted ? wanted : sema_type(sema, TYPE_INT));

    NameSuffixes named = variable == TERM_gentype ? search->binding.suffixes : (NameSuffixes){0};
    unsigned width = named.width || !wanted ? named.width : wanted->width;
    for (const Term *term = family->elements; *term; term++) {
        if ((named.element && named.element != *term) || (wanted && type_element(wanted)->kind != term_kind(*term)) ||
            element_missing_feature(sema->language, *term))
            continue;
        const Type *element = pattern_type(sema, term, &(Substitution){0});
        bool goes_on = element->kind == TYPE_IMAGE ? bind_image(search, variable, family, element->shape, wanted)
                                                   : bind_lanes(search, variable, family, element, width);
        if (!goes_on)
            return false;
    }
    return true;
}

bool row_for_each_binding(Sema *sema, const BuiltinRow *row, const Name *name, ExprList arguments, Deduction deduction,
                          BindingVisitor *visit, void *context)
{
    Search search = {.sema = sema, .deduction = deduction, .visit = visit, .context = context};
    Binding *binding = &search.binding;
    *binding = (Binding){.row = row, .name = name, .arguments = arguments};
    if (!row_serves(sema, row, name, &binding->suffixes))
        return true;
    binding->parameter_count = row_parameters(row, search.patterns);
    bool count_fits = binding_takes_count(binding, arguments.count);
    return (!count_fits && deduction != DEDUCE_ONLY_OPEN) || bind_variable(&search, TERM_gentype);
}

/* A pointer in the result that names no space points where the first argument does, as memcpy's. */
static const Type *binding_signature(Sema *sema, const Binding *binding)
{
    const BuiltinRow *row = binding->row;
    Substitution substitution = {binding->gentype, binding->othertype, argument_type(binding, 0), binding->spaces[0]};
    return type_function(&sema->types, pattern_type(sema, row->result, &substitution), binding->parameters,
                         binding->parameter_count, row->is_variadic);
}

/* Two overloads can have one key; the later one then takes the next odd number that is free. */
const BuiltinCall *binding_intern(Sema *sema, const Binding *binding)
{
    const Type *signature = binding_signature(sema, binding);
    uint64_t key = hash_mix(hash_mix(map_key(binding->name), map_key(binding->row) << 16), map_key(signature)) | 1;
    for (;; key += 2) {
        BuiltinCall **slot = (BuiltinCall **)map_slot(sema->permanent, &sema_builtins(sema)->overloads, key);
        if (!*slot) {
            *slot = ARENA_NEW(sema->permanent, BuiltinCall);
            **slot = (BuiltinCall){binding->row,
                                   binding->name,
                                   binding->gentype,
                                   binding->othertype,
                                   signature,
                                   binding->suffixes.rounding,
                                   binding->suffixes.saturates};
        }
        if ((*slot)->row == binding->row && (*slot)->name == binding->name && (*slot)->signature == signature)
            return *slot;
    }
}

typedef struct Listing {
    Sema *sema;
    const BuiltinRow *row;
    void (*visit)(void *context, const BuiltinCall *call);
    void *context;
} Listing;

static bool list_binding(void *context, const Binding *binding)
{
    const Listing *listing = context;
    const BuiltinCall *call = binding_intern(listing->sema, binding);
    bool lacks_feature = is_float_atomic(call) &&
                         float_atomic_missing_feature(listing->sema->language, call, call->signature->parameters[0]);
    if (!type_is_error(call->signature->base) && !lacks_feature)
        listing->visit(listing->context, call);
    return true;
}

static void list_name(void *context, const Name *name)
{
    const Listing *listing = context;
    row_for_each_binding(listing->sema, listing->row, name, (ExprList){0}, DEDUCE_ONLY_OPEN, list_binding, context);
}

void builtin_for_each_overload(Sema *sema, const BuiltinRow *row, void (*visit)(void *context, const BuiltinCall *call),
                               void *context)
{
    if (row_is_in_language(sema, row))
        row_for_each_name(sema, row, list_name, &(Listing){sema, row, visit, context});
}
