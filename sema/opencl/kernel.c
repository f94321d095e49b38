/* sema/opencl/kernel.c: the rules for kernels and their arguments, and for names that OpenCL C keeps for itself
 * (OpenCL C, "Restrictions", "Function Qualifiers" and "Reserved Data Types"). */
#include "sema/decl/predeclared.h"
#include "sema/opencl/restrictions.h"
#include "sema/scope.h"
#include "support/text.h"

/* The host cannot know how large these are on the device. */
static bool has_unknown_size(const Sema *sema, const Type *type)
{
    return (type->kind == TYPE_BOOL || type_is_pointer_sized_name(type)) &&
           !opencl_lifts(sema, FEATURE___cl_clang_non_portable_kernel_param_types);
}

static bool is_only_on_device(const Type *type)
{
    bool is_ndrange = type_is_record(type) && type->tag->loc == NO_LOC; /* the only predeclared struct */
    return type->kind == TYPE_EVENT || type->kind == TYPE_RESERVE_ID || type->kind == TYPE_HANDLE || is_ndrange;
}

/* The first member, at any depth, that a kernel cannot be given. `seen` keeps shared types from being walked again. */
static const Member *unfit_member(Sema *sema, const Tag *tag, Map *seen)
{
    void **mark = map_slot(&sema->scratch, seen, map_key(tag));
    if (*mark)
        return NULL;
    *mark = seen;
    VEC_FOR_EACH (member, tag->members) {
        const Type *type = type_without_arrays(member->type);
        if (has_unknown_size(sema, type) || is_only_on_device(type) ||
            (type->kind == TYPE_POINTER && sema->language->opencl < CL_2_0))
            return member;
        const Member *inner = type_is_record(type) ? unfit_member(sema, type->tag, seen) : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

/* A kernel's arguments come from the host, which cannot point into a work-item's private memory. So each pointer must
 * say global, constant or local. */
static bool points_to_named_spaces(const Type *type)
{
    for (; type->kind == TYPE_POINTER; type = type->base)
        if (type->base->space == SPACE_PRIVATE || type->base->space == SPACE_GENERIC)
            return false;
    return true;
}

static void check_pointer_argument(Sema *sema, Loc loc, const Type *type)
{
    if (type->base->kind == TYPE_POINTER && sema->language->opencl < CL_2_0) {
        SEMA_REPORT(sema, loc, needs_feature, .text = "a kernel argument that points to a pointer",
                    .other_text = sema_missing_gate(sema, CL_2_0, NO_FEATURE));
    } else if (!points_to_named_spaces(type)) {
        SEMA_REPORT(sema, loc, kernel_pointer_space);
    }
}

static void check_argument(Sema *sema, Loc loc, const Type *type)
{
    if (type->kind == TYPE_POINTER) {
        check_pointer_argument(sema, loc, type);
    } else if (has_unknown_size(sema, type) || is_only_on_device(type)) {
        SEMA_REPORT(sema, loc, forbidden_use, .type = type, .text = "be a kernel's argument");
    } else if (type->kind == TYPE_CLK_EVENT) {
        SEMA_REPORT(sema, loc, device_only_argument, .type = type);
    } else if (type_is_record(type)) {
        const Member *member = unfit_member(sema, type->tag, &(Map){0});
        if (member)
            SEMA_REPORT(sema, loc, kernel_argument_member, .type = type, .name = member->name,
                        .other_type = member->type);
    }
}

void opencl_check_function(Sema *sema, const Declarator *declarator, const Type *type, const Parameters *parameters)
{
    const Specifiers *specifiers = declarator->specifiers;
    if (!sema_is_opencl(sema))
        return;
    if (!storage_is_automatic(specifiers->storage)) /* sema_declare_function() has refused those */
        opencl_allows_storage(sema, specifiers);
    if (name_is(declarator->name, "main"))
        SEMA_REPORT(sema, declarator->loc, function_called_main);
    if (!specifiers_have(specifiers, WORD_KERNEL)) {
        const Symbol *earlier = declarator->name->ordinary;
        if (declarator->attributes && declarator->attributes->kernel_loc && !(earlier && earlier->is_kernel))
            SEMA_REPORT(sema, declarator->attributes->kernel_loc, attribute_needs_kernel, .name = declarator->name);
        return;
    }
    if (specifiers->storage == STORAGE_STATIC)
        SEMA_REPORT(sema, specifiers->loc, static_kernel);
    if (type->base->kind != TYPE_VOID && !type_is_error(type->base))
        SEMA_REPORT(sema, declarator->loc, kernel_result, .type = type->base);
    for (uint32_t i = 0; i < type->parameter_count; i++) {
        const Symbol *parameter = parameters ? parameters->symbols.items[i] : NULL;
        check_argument(sema, parameter ? parameter->loc : declarator->loc,
                       parameter ? parameter->type : type->parameters[i]);
    }
}

static bool skip_number(const char **text)
{
    size_t length = strspn(*text, "0123456789");
    *text += length;
    return length > 0;
}

/* Names such as bool4, quad, ulonglong, int5 and float4x4 are reserved for types that OpenCL C does not have. */
static bool is_reserved_type_name(const char *name)
{
    static const char elements[][10] = {"quad", "ulonglong", "longlong", "bool",  "char", "uchar", "short", "ushort",
                                        "int",  "uint",      "long",     "ulong", "half", "float", "double"};
    enum { RESERVED_ALONE = 2 }; /* the first two are reserved even without a width */
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        const char *rest = name;
        if (!text_skip(&rest, elements[i]))
            continue;
        bool has_width = skip_number(&rest), is_real = elements[i][0] == 'f' || elements[i][0] == 'd';
        if (has_width && is_real && text_skip(&rest, "x") && !skip_number(&rest))
            continue;
        if (!*rest && (has_width || i < RESERVED_ALONE))
            return true;
    }
    return false;
}

void opencl_check_typedef(Sema *sema, const Symbol *symbol)
{
    if (sema_is_opencl(sema) && !symbol->name->ordinary && is_reserved_type_name(symbol->name->text))
        SEMA_REPORT(sema, symbol->loc, reserved_type_name, .name = symbol->name);
}

/* The names of vectors and handles are keywords. Clang has only the images as such, and the rest as typedef names. */
static bool may_reuse_type_name(Sema *sema, Loc loc, const Symbol *predeclared)
{
    const Type *type = predeclared->type;
    if (type->kind == TYPE_IMAGE)
        SEMA_REPORT(sema, loc, name_is_built_in, .name = predeclared->name, .text = "a built-in type");
    else if (type->kind == TYPE_VECTOR || type_is_opaque(type))
        SEMA_REPORT(sema, loc, hides_built_in_type, .name = predeclared->name);
    return type->kind != TYPE_IMAGE;
}

/* Whether a program may declare this predeclared name as its own. memory_scope and its values exist before 2.0 for the
 * sub-group extensions, but those versions do not reserve the names. */
static bool gives_way(const Sema *sema, const Symbol *predeclared)
{
    return sema->language->opencl < CL_2_0 &&
           (predeclared->kind == SYMBOL_ENUMERATOR || type_is_enum(predeclared->type));
}

bool opencl_is_typedef_name(const Sema *sema, const Symbol *type_name)
{
    return type_name->scope_depth != PREDECLARED_SCOPE ||
           (type_name->type->kind != TYPE_IMAGE && !gives_way(sema, type_name));
}

bool opencl_allows_hiding(Sema *sema, Loc loc, const Symbol *predeclared)
{
    if (!sema_is_opencl(sema) || predeclared->kind == SYMBOL_BUILTIN || gives_way(sema, predeclared))
        return true;
    if (!sema_is_at_file_scope(sema))
        return may_reuse_type_name(sema, loc, predeclared);
    SEMA_REPORT(sema, loc, name_is_built_in, .name = predeclared->name,
                .text = predeclared->kind == SYMBOL_TYPEDEF ? "a built-in type" : "a built-in constant");
    return false;
}

bool opencl_allows_linked_variable(Sema *sema, Loc loc, const Name *name)
{
    if (!name->ordinary || name->ordinary->kind != SYMBOL_BUILTIN || !sema_is_opencl(sema))
        return true;
    SEMA_REPORT(sema, loc, name_is_built_in, .name = name, .text = "a built-in function");
    return false;
}

void opencl_check_other_name(Sema *sema, Loc loc, const Name *name)
{
    if (name && name->ordinary && name->ordinary->scope_depth == PREDECLARED_SCOPE)
        may_reuse_type_name(sema, loc, name->ordinary);
}
