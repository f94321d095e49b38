/* sema/decl/declarator.c: collects a declarator, and derives its type from that of the specifiers (C17 6.7.6, 6.7.7).
 * A declarator is written as the name is used, so it reads inside out. In `int (*p)[3]` the parser finishes `*p` first
 * and then adds `[3]`, but the type is built the other way round:
 *
 *     int  ->  array of 3 int  ->  pointer to array of 3 int
 *
 * So sema_derive() puts each step at the front of a list, and sema_declared_type() applies the list from its front. */
#include "sema/constant/fold.h"
#include "sema/cxx/syntax.h"
#include "sema/decl/declaration.h"
#include "sema/decl/length.h"
#include "sema/decl/tag.h"
#include "sema/opencl/restrictions.h"
#include "sema/pedantic.h"
#include "support/text.h"

Declarator *sema_declarator(Sema *sema, Loc loc, Name *name)
{
    Declarator *declarator = ARENA_NEW(&sema->scratch, Declarator);
    declarator->name = name;
    declarator->loc = loc;
    return declarator;
}

static void limit_depth(Sema *sema, Loc loc, uint32_t depth)
{
    if (depth > LIMIT_NESTING)
        SEMA_REPORT(sema, loc, nested_too_deeply, .text = "declarators", .count = LIMIT_NESTING);
}

Declarator *sema_derive(Sema *sema, Declarator *declarator, Derivation derivation)
{
    if (!declarator)
        declarator = sema_declarator(sema, derivation.loc, NULL);
    limit_depth(sema, derivation.loc, ++declarator->derivation_count);
    derivation.next = declarator->derivations;
    declarator->derivations = arena_copy(&sema->scratch, &derivation, sizeof derivation);
    return declarator;
}

Declarator *sema_specify(Sema *sema, Specifiers *specifiers, Declarator *declarator)
{
    if (!specifiers)
        specifiers = sema_add_attributes(sema, NULL, declarator->loc, NULL);
    if (!declarator)
        declarator = sema_declarator(sema, specifiers->loc, NULL);
    declarator->specifiers = specifiers;
    return declarator;
}

Declarator *sema_add_declarator_attributes(Sema *sema, Declarator *declarator, AttributeSet *attributes)
{
    declarator->attributes = sema_join_attributes(sema, declarator->attributes, attributes);
    return declarator;
}

Declarator *sema_add_assembler_name(Sema *sema, Declarator *declarator, const Expr *string)
{
    AttributeSet *set = ARENA_NEW(&sema->scratch, AttributeSet);
    set->loc = string->loc;
    set->of_symbol.assembler_name = sema_string_text(sema, string, "an assembler name");
    return sema_add_declarator_attributes(sema, declarator, set);
}

Derivation *declarator_innermost(const Declarator *declarator)
{
    Derivation *derivation = declarator->derivations;
    while (derivation && derivation->next)
        derivation = derivation->next;
    return derivation;
}

/* The length of `int a[n]` is fixed when the declaration is reached, whatever happens to n later (C17 6.7.6.2p5). So it
 * is saved in a hidden variable, which the type names. `length` is NULL for the [*] of a prototype. */
static const Type *variable_array(Sema *sema, const Derivation *derivation, const Type *element, Expr *length)
{
    Loc loc = length ? length->range.first : derivation->loc;
    if (sema_is_opencl(sema))
        return SEMA_ERROR(sema, loc, variable_array_in_opencl, .range = length ? length->range : (Range){0})->type;
    bool is_in_prototype = sema_scope(sema)->is_prototype;
    if (!is_in_prototype && (!sema->body || !length))
        return SEMA_ERROR(sema, loc, not_integer_constant, .text = "this array's length")->type;
    if (sema->language->c == C_89)
        SEMA_REPORT(sema, loc, variable_array_in_c89);
    Expr *variable = expr_hidden_variable(sema, loc, sema->types.size_type);
    const Type *type = type_variable_array(&sema->types, element, variable->symbol);
    if (length) {
        length = sema_convert_value(sema, length, variable->type);
        sema_defer_length(sema, type, expr_binary(sema, EXPR_ASSIGN, loc, variable->type, variable, length));
    }
    return type;
}

/* A length such as `n` after `const int n = 3` folds to a number, but to standard C it is variable. Whether that is
 * allowed depends on what is being declared, which in a function is not known yet. */
static COLD void note_folded_length(Sema *sema, Declarator *declarator, const Expr *length)
{
    if (!sema->body && !sema_scope(sema)->is_prototype)
        SEMA_REPORT(sema, length->range.first, folded_constant, .text = "this array's length", .range = length->range);
    else if (sema->language->c == C_89)
        SEMA_REPORT(sema, length->range.first, variable_array_in_c89, .range = length->range);
    else
        declarator->has_folded_length = true;
}

/* The length decides which kind of array it is: none gives an incomplete one, a constant an ordinary one, and anything
 * else a variable-length one. */
static const Type *derive_array(Sema *sema, Declarator *declarator, const Derivation *derivation, const Type *element)
{
    if (!type_is_complete(element))
        return SEMA_ERROR(sema, derivation->loc, bad_element, .type = element)->type;
    if (!opencl_allows_use(sema, derivation->loc, element, USE_AS_ELEMENT))
        return sema_error_type(sema);
    if (UNLIKELY(element->tag && element->tag->holds_flexible_array))
        SEMA_REPORT(sema, derivation->loc, nested_flexible_array, .type = element, .text = "an array's element");
    if (derivation->has_star_length)
        return variable_array(sema, derivation, element, NULL);
    if (!derivation->length)
        return type_unsized_array(&sema->types, element);

    Expr *length = sema_value(sema, derivation->length);
    if (expr_is_error(length))
        return length->type;
    if (!type_is_integer(length->type))
        return SEMA_ERROR(sema, length->loc, length_not_integer, .type = length->type, .range = length->range)->type;
    if (sema_is_opencl(sema) && !expr_is_strict_constant(sema, length))
        return variable_array(sema, derivation, element, length);
    bool is_folded = !sema_passes_as_constant(sema, length);
    if (length->kind != EXPR_INTEGER && !sema->body)
        length = sema_fold_reads(sema, length);
    if (length->kind != EXPR_INTEGER)
        return variable_array(sema, derivation, element, length);
    if (length->integer < 0)
        return SEMA_ERROR(sema, length->range.first, negative_length, .range = length->range)->type;
    if (length->integer > sema_largest_size(sema) / MAX(element->size, 1))
        return SEMA_ERROR(sema, length->range.first, too_large_for_target, .text = "array",
                          .count = (int64_t)sema_largest_size(sema), .range = length->range)
            ->type;
    if (is_folded)
        note_folded_length(sema, declarator, length);
    else if (length->integer == 0)
        SEMA_REPORT(sema, length->range.first, zero_length, .range = length->range);
    return type_array(&sema->types, element, (uint64_t)length->integer);
}

static bool may_be_variadic(const Sema *sema, const Name *name)
{
    return opencl_lifts(sema, FEATURE___cl_clang_variadic_functions) ||
           (name && (name_is(name, "printf") || text_starts_with(name->text, "__")));
}

const Type *sema_derive_function(Sema *sema, Loc loc, const Type *result, const Parameters *parameters,
                                 const Name *name)
{
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        result = SEMA_ERROR(sema, loc, bad_result, .type = result)->type;
    if (!opencl_allows_use(sema, loc, result, USE_AS_RESULT))
        result = sema_error_type(sema);
    if (parameters->is_variadic && !may_be_variadic(sema, name))
        SEMA_REPORT(sema, loc, variadic_in_opencl);
    if (!parameters->has_prototype)
        return type_unprototyped_function(&sema->types, result);

    uint32_t count = parameters->symbols.count;
    const Type **types = ARENA_ARRAY(&sema->scratch, const Type *, count);
    for (uint32_t i = 0; i < count; i++)
        /* A parameter's qualifiers matter only in the body: f(const int) and f(int) have one type (C17 6.7.6.3p15). */
        types[i] = parameters->symbols.items[i]->type->unqualified;
    return type_function(&sema->types, result, types, count, parameters->is_variadic);
}

static const Type *derive_pointer(Sema *sema, const Derivation *derivation, const Type *pointee)
{
    if (derivation->kind == DERIVE_POINTER)
        return opencl_allows_use(sema, derivation->loc, pointee, USE_AS_POINTEE) ? sema_pointer_to(sema, pointee)
                                                                                 : sema_error_type(sema);
    if (!sema_has_feature(sema, FEATURE_device_enqueue))
        return SEMA_ERROR(sema, derivation->loc, no_blocks)->type;
    if (pointee->kind != TYPE_FUNCTION)
        return SEMA_ERROR(sema, derivation->loc, block_of_non_function, .type = pointee)->type;
    return type_block(&sema->types, pointee);
}

/* `static` and qualifiers, as in f(int a[static const 3]), may stand only in the brackets of a parameter that become a
 * pointer (C17 6.7.6.2p1). */
static void check_brackets(Sema *sema, const Declarator *declarator, const Derivation *brackets)
{
    const Specifiers *written = brackets->qualifiers;
    if (written->words && (brackets->next || !declarator->is_parameter))
        SEMA_REPORT(sema, brackets->loc, misplaced_array_qualifier);
    else if (written->storage == STORAGE_STATIC && !brackets->length)
        SEMA_REPORT(sema, brackets->loc, static_without_length);
    else if (written->words && sema->language->c == C_89)
        sema_require_c99(sema, brackets->loc, "'static' or a qualifier in brackets");
    else
        sema_require_qualifiers(sema, written, true);
}

void sema_refuse_name_list(Sema *sema, const Parameters *parameters)
{
    const Symbol *first = parameters->symbols.items[0];
    SEMA_REPORT(sema, first->loc, parameter_without_type, .name = first->name);
}

static const Type *derive(Sema *sema, Declarator *declarator, const Derivation *derivation, const Type *type)
{
    if (derivation->kind == DERIVE_FUNCTION) {
        if (UNLIKELY(derivation->parameters->is_name_list) && (derivation->next || declarator->is_parameter))
            sema_refuse_name_list(sema, derivation->parameters);
        return sema_derive_function(sema, derivation->loc, type, derivation->parameters, declarator->name);
    }
    if (type_is_error(type))
        return type;
    if (UNLIKELY(derives_reference(derivation->kind) || type->kind == TYPE_REFERENCE))
        return cxx_derive_reference(sema, derivation, type);
    if (derivation->kind == DERIVE_ARRAY) {
        if (derivation->qualifiers)
            check_brackets(sema, declarator, derivation);
        return derive_array(sema, declarator, derivation, type);
    }
    type = derive_pointer(sema, derivation, type);
    if (!derivation->qualifiers)
        return type;
    sema_require_qualifiers(sema, derivation->qualifiers, false);
    sema_add_declarator_attributes(sema, declarator, derivation->qualifiers->attributes);
    return sema_apply_qualifiers(sema, type, derivation->qualifiers);
}

const Type *sema_declared_type(Sema *sema, Declarator *declarator)
{
    const Type *type = sema_specified_type(sema, declarator->specifiers);
    if (declarator->attributes)
        type = sema_attributed_type(sema, type, declarator->attributes);
    for (const Derivation *derivation = declarator->derivations; derivation; derivation = derivation->next)
        type = derive(sema, declarator, derivation, type);
    limit_depth(sema, declarator->loc, type->depth / 2); /* typedefs add up, and so do records */
    declarator->attributes = sema_join_attributes(sema, declarator->specifiers->attributes, declarator->attributes);
    if (UNLIKELY(declarator->attributes && declarator->attributes->has_other_pcs))
        return sema_type_with_other_pcs(sema, declarator->attributes->loc, type);
    return type;
}

const Type *sema_type_name(Sema *sema, Specifiers *specifiers, Declarator *declarator)
{
    if (specifiers_have_storage(specifiers))
        SEMA_REPORT(sema, specifiers->loc, misplaced_storage_class, .text = "a type name");
    sema_refuse_function_words(sema, specifiers, "in a type name");
    sema_refuse_alignment(sema, specifiers, "a type name");
    if (!declarator && !specifiers->attributes)
        return sema_specified_type(sema, specifiers);
    return sema_declared_type(sema, sema_specify(sema, specifiers, declarator));
}
