/* sema/cxx/declaration.c: sorts a declarator into a typedef, a function, a member or a variable, and works out the
 * types that C lacks: references, `auto` and decltype (C++17 [dcl.dcl], [dcl.ref], [dcl.spec.auto]). */
#include "sema/cxx/internal.h"
#include "sema/decl/length.h"

/* The rest of a qualified declarator is read in the region that it names ([basic.lookup.qual]p3). */
Declarator *cxx_declarator(Sema *sema, Path *path, bool may_be_qualified)
{
    Declarator *declarator = sema_declarator(sema, path->loc, path->name);
    declarator->path = path;
    bool is_own_member = path->qualifier && path->qualifier == cxx_open_class(sema);
    if (path->qualifier && (!may_be_qualified || cxx_is_in_block(sema) || is_own_member)) {
        SEMA_REPORT(sema, path->loc, qualified_declarator, .name = path->name);
        path->qualifier = NULL;
    }
    if (path->qualifier) {
        cxx_enter_in_declaration(sema, path->qualifier);
        path->is_entered = true;
    }
    return declarator;
}

void cxx_leave_qualifier(Sema *sema, const Declarator *declarator)
{
    Path *path = declarator->path;
    if (path && path->is_entered) {
        path->is_entered = false;
        sema_close_scope(sema);
    }
}

Declarator *cxx_specify_special(Sema *sema, Specifiers *modifiers, Declarator *declarator)
{
    const Path *path = declarator->path;
    const Type *result = path->role == ROLE_CONVERSION ? path->type : cxx_void(sema);
    return sema_specify(sema, sema_add_type(sema, modifiers, path->loc, result), declarator);
}

const Type *cxx_derive_reference(Sema *sema, const Derivation *derivation, const Type *type)
{
    if (derivation->kind == DERIVE_RVALUE_REFERENCE)
        return cxx_refuse(sema, derivation->loc, "rvalue references")->type;
    if (derivation->kind != DERIVE_REFERENCE)
        return SEMA_ERROR(sema, derivation->loc, derived_from_reference, .type = type,
                          .text = derivation->kind == DERIVE_ARRAY ? "an array of" : "a pointer to")
            ->type;
    if (type->kind == TYPE_VOID)
        return SEMA_ERROR(sema, derivation->loc, derived_from_reference, .text = "a reference to", .type = type)->type;
    return type_reference(&sema->types, without_reference(type));
}

bool cxx_has_placeholder(const Sema *sema, const Type *type)
{
    while (type->base && !type->tag)
        type = type->base;
    return cxx_is_keyword_type(sema, type, KEYWORD_AUTO);
}

/* NULL if `type` does not have the pattern's form. */
static const Type *match(Sema *sema, const Type *pattern, const Type *type)
{
    if (cxx_is_keyword_type(sema, pattern, KEYWORD_AUTO))
        return cxx_qualified(sema, type, pattern->qualifiers);
    const Type *pointee = pattern->kind == TYPE_POINTER && type->kind == TYPE_POINTER && !type->tag
                              ? match(sema, pattern->base, type->base)
                              : NULL;
    return pointee ? cxx_qualified(sema, cxx_pointer(sema, pointee), pattern->qualifiers | type->qualifiers) : NULL;
}

const Type *cxx_deduce(Sema *sema, const Type *pattern, Expr *expr)
{
    bool is_reference = pattern->kind == TYPE_REFERENCE;
    const Type *type = expr->type;
    if (expr->kind == EXPR_OVERLOADS || expr->kind == EXPR_BRACES)
        type = cxx_value(sema, expr)->type;
    if (expr->kind == EXPR_OVERLOADS && type->base)
        type = type->base;
    if (type_is_error(type))
        return type;
    if (!is_reference && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION))
        type = cxx_pointer(sema, type->kind == TYPE_ARRAY ? type->base : type);
    const Type *deduced = match(sema, without_reference(pattern), is_reference ? type : type->unqualified);
    if (!deduced)
        return SEMA_ERROR(sema, expr->range.first, cannot_deduce, .type = pattern, .other_type = type,
                          .range = expr->range)
            ->type;
    return is_reference ? type_reference(&sema->types, deduced) : deduced;
}

/* The variable or member that the expression is just the name of, through a reference or not. */
static const Type *declared_type_of(const Expr *expr)
{
    if (expr->kind == EXPR_DEREFERENCE && expr->is_implicit && expr->operand->kind == EXPR_CONVERT &&
        expr->operand->conversion == CONVERT_LOAD && expr->operand->operand->type->kind == TYPE_REFERENCE)
        return expr->operand->operand->type;
    if (expr->kind == EXPR_DEREFERENCE && expr->operand->kind == EXPR_INTEGER)
        return expr->type; /* a member of the class that is being defined */
    return expr->kind == EXPR_SYMBOL ? expr->type : expr->kind == EXPR_MEMBER ? expr->member.field->type : NULL;
}

const Type *cxx_decltype(Sema *sema, Expr *expr)
{
    sema->cxx->unevaluated_depth--;
    sema_leave_unevaluated(sema, expr);
    if (expr->kind == EXPR_OVERLOADS) {
        const Type *pointer = cxx_value(sema, expr)->type;
        return type_is_error(pointer) ? pointer : pointer->base;
    }
    const Type *declared = expr->is_parenthesized ? NULL : declared_type_of(expr);
    return declared ? declared : cxx_is_lvalue(expr) ? type_reference(&sema->types, expr->type) : expr->type;
}

const Type *cxx_declared_type(Sema *sema, Declarator *declarator)
{
    const Derivation *outermost = declarator->derivations;
    const FunctionTraits *traits =
        outermost && outermost->kind == DERIVE_FUNCTION ? outermost->parameters->traits : NULL;
    if (traits && traits->trailing_result) {
        if (!cxx_is_keyword_type(sema, sema_specified_type(sema, declarator->specifiers), KEYWORD_AUTO))
            SEMA_REPORT(sema, declarator->loc, trailing_result_without_auto);
        Declarator copy = *declarator;
        copy.specifiers = sema_add_type(sema, NULL, declarator->loc, traits->trailing_result);
        return sema_declared_type(sema, &copy);
    }
    const Type *type = sema_declared_type(sema, declarator);
    bool is_constant = specifiers_have(declarator->specifiers, WORD_CONSTEXPR) && type->kind != TYPE_REFERENCE;
    return is_constant ? cxx_qualified(sema, type, QUALIFIER_CONST) : type;
}

void cxx_refuse_words(Sema *sema, const Specifiers *specifiers, uint64_t words, const char *what)
{
    if (specifiers->words & words)
        SEMA_REPORT(sema, specifiers->loc, misplaced_specifier, .text = what,
                    .other_text = word_text(__builtin_ctzll(specifiers->words & words)));
}

static Symbol *declare_typedef(Sema *sema, Loc loc, Name *name, const Type *type, const AttributeSet *attributes)
{
    if (cxx_has_placeholder(sema, type))
        type = SEMA_ERROR(sema, loc, auto_without_initializer)->type;
    Symbol *symbol = &cxx_new_entity(sema, SYMBOL_TYPEDEF, name, loc, type)->symbol;
    if (attributes)
        sema_give_attributes(sema, symbol, &attributes->of_symbol);
    sema_name_type(sema, symbol, type);
    const Symbol *earlier = cxx_lookup_here(sema, name, false);
    if (!earlier || !symbol_is_type(earlier))
        cxx_bind_new(sema, symbol);
    else if (earlier->type->canonical != type->canonical && !type_is_error(type))
        sema_report_clash(sema, DIAG_types_conflict, loc, symbol_meaning(earlier), type);
    return symbol;
}

void cxx_declare_alias(Sema *sema, const Path *path, const Type *type)
{
    if (path->qualifier)
        SEMA_REPORT(sema, path->loc, qualified_declarator, .name = path->name);
    declare_typedef(sema, path->loc, path->name, type, NULL);
}

/* A declarator with a body must be a function's. Any other gets a message, and becomes one so that the body is read. */
static void require_parameters(Sema *sema, Declarator *declarator)
{
    const Derivation *innermost = declarator_innermost(declarator);
    if (innermost && innermost->kind == DERIVE_FUNCTION)
        return;
    SEMA_REPORT(sema, declarator->loc, body_without_function, .name = declarator->name);
    sema_open_prototype(sema);
    declarator->derivations = NULL;
    declarator->path->is_faulty = true;
    sema_derive(sema, declarator,
                (Derivation){.kind = DERIVE_FUNCTION, .parameters = sema_close_prototype(sema, NULL, false)});
}

Declarator *cxx_declare(Sema *sema, Declarator *declarator, FunctionBody body)
{
    const Specifiers *specifiers = declarator->specifiers;
    if (body != BODY_NONE)
        require_parameters(sema, declarator);
    const Type *type = cxx_declared_type(sema, declarator);
    sema_append_lengths(sema, type);
    if (specifiers->storage == STORAGE_TYPEDEF && body == BODY_NONE) {
        cxx_leave_qualifier(sema, declarator);
        declarator->symbol = declare_typedef(sema, declarator->loc, declarator->name, type, declarator->attributes);
    } else if (type->kind == TYPE_FUNCTION) {
        cxx_leave_qualifier(sema, declarator);
        declarator->symbol = &cxx_declare_function(sema, declarator, type, body)->symbol;
    } else if (cxx_open_class(sema) && specifiers->storage != STORAGE_STATIC) {
        cxx_declare_field(sema, declarator, NULL);
    } else {
        declarator->symbol = cxx_declare_variable(sema, declarator, type);
    }
    cxx_check_type_uses(sema, entity_of(declarator->symbol));
    return declarator;
}

/* Whether the declaration, if it has no initialiser, leaves the definition to another, as `extern int x;` does. */
static bool only_declares(const Sema *sema, const Declarator *declarator)
{
    const Specifiers *specifiers = declarator->specifiers;
    if (cxx_open_class(sema))
        return !entity_of(declarator->symbol)->is_inline;
    return specifiers->storage == STORAGE_EXTERN ||
           (cxx_place(sema)->implies_extern && !cxx_is_in_block(sema) && !specifiers->storage);
}

void cxx_end_declarator(Sema *sema, const Declarator *declarator, Initialization initialization)
{
    Symbol *symbol = declarator->symbol;
    if (initialization.style == STYLE_NONE)
        initialization.loc = declarator->loc;
    if (symbol->kind != SYMBOL_VARIABLE) {
        if (initialization.style != STYLE_NONE)
            SEMA_REPORT(sema, declarator->loc, cannot_initialize, .name = symbol->name,
                        .text = symbol->kind == SYMBOL_FUNCTION ? "a function" : "a typedef name");
    } else if (initialization.style != STYLE_NONE || !only_declares(sema, declarator)) {
        cxx_define_variable(sema, symbol, initialization);
    }
    cxx_leave_qualifier(sema, declarator);
}

void cxx_declare_nothing(Sema *sema, Specifiers *specifiers)
{
    const Type *type = sema_specified_type(sema, specifiers);
    Region *class = cxx_open_class(sema);
    if (class && specifiers_have(specifiers, WORD_FRIEND)) {
        if (class_of(type))
            VEC_PUSH(sema->permanent, class->friend_classes, class_of(type));
    } else if (type_is_record(type) && !type->tag->name && !type->tag->typedef_name) {
        if (class)
            cxx_add_anonymous_member(sema, specifiers);
        else
            cxx_refuse(sema, specifiers->loc, "anonymous unions outside classes");
    } else {
        sema_declare_nothing(sema, specifiers);
    }
}
