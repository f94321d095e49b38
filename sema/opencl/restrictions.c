/* sema/opencl/restrictions.c: where OpenCL C lets each type and address space appear (OpenCL C, "Restrictions",
 * "Address Space Qualifiers", "Access Qualifiers" and "Storage-Class Specifiers"). */
#include "sema/opencl/restrictions.h"

#include "sema/decl/predeclared.h"
#include "sema/expr/expression.h"
#include "sema/scope.h"

bool opencl_lifts(const Sema *sema, Feature feature)
{
    return !sema_is_opencl(sema) || sema->language->is_enabled_by_pragma[feature];
}

bool sema_require_enabled_type(Sema *sema, Loc loc, const Type *type)
{
    type = type_without_arrays(type);
    if (type->kind == TYPE_HALF && !opencl_lifts(sema, FEATURE_cl_khr_fp16)) {
        SEMA_REPORT(sema, loc, half_not_enabled);
        return false;
    }
    if (type_is_double_or_wider(type_element(type)) && !sema_has_double(sema)) {
        SEMA_REPORT(sema, loc, needs_feature, .text = "'double'", .other_text = feature_macro(FEATURE_cl_khr_fp64));
        return false;
    }
    return true;
}

void opencl_check_named_type(Sema *sema, Loc loc, const Type *type)
{
    ClVersion version = sema->language->opencl;
    if (version == CL_1_0 && type->width == 3)
        SEMA_REPORT(sema, loc, needs_later_version, .text = "a vector of three components", .other_text = "1.1");
    if (version <= CL_1_1 && type_element(type)->kind == TYPE_DOUBLE && !opencl_lifts(sema, FEATURE_cl_khr_fp64))
        SEMA_REPORT(sema, loc, double_without_pragma);
    if (type->kind == TYPE_COMPLEX || (!type->alias && (type_is_long_long(type) || type->kind == TYPE_LONG_DOUBLE)))
        SEMA_REPORT(sema, loc, reserved_type, .type = type);
}

/* Without cl_khr_fp16, half is only a format for storage: a program may point at one, but must read and write it with
 * vload_half() and vstore_half() (OpenCL C, "The half Data Type"). */
bool sema_check_half_access(Sema *sema, const Expr *lvalue)
{
    bool is_through_pointer = lvalue->kind == EXPR_DEREFERENCE || lvalue->kind == EXPR_INDEX ||
                              lvalue->kind == EXPR_MEMBER || lvalue->kind == EXPR_LITERAL;
    if (lvalue->type->kind != TYPE_HALF || !is_through_pointer || opencl_lifts(sema, FEATURE_cl_khr_fp16))
        return true;
    SEMA_REPORT(sema, lvalue->loc, half_access, .range = lvalue->range);
    return false;
}

/* Images, pipes and samplers are handles whose form only the device knows, so a program cannot build other types from
 * them. A member lies in its struct's address space and a result in none, so neither may name one. */
static bool is_forbidden(const Sema *sema, const Type *type, TypeUse use)
{
    switch (type->kind) {
    case TYPE_IMAGE:
    case TYPE_PIPE: return true;
    case TYPE_SAMPLER:
    case TYPE_BLOCK: return use != USE_AS_VARIABLE;
    case TYPE_EVENT: return use == USE_AS_MEMBER;
    case TYPE_FUNCTION: return use == USE_AS_POINTEE && !opencl_lifts(sema, FEATURE___cl_clang_function_pointers);
    default: return type->space != SPACE_NONE && (use == USE_AS_MEMBER || use == USE_AS_RESULT);
    }
}

bool opencl_allows_use(Sema *sema, Loc loc, const Type *type, TypeUse use)
{
    static const char uses[][22] = {"be pointed to", "be an array's element", "be a member", "be returned",
                                    "be a variable"};
    if (!sema_is_opencl(sema))
        return true;
    if (is_forbidden(sema, type_without_arrays(type), use)) {
        if (type->kind == TYPE_FUNCTION)
            SEMA_REPORT(sema, loc, function_pointer);
        else
            SEMA_REPORT(sema, loc, forbidden_use, .type = type, .text = uses[use]);
        return false;
    }
    bool holds_value = use == USE_AS_RESULT || use == USE_AS_VARIABLE; /* `half *p` needs no extension */
    return !holds_value || sema_require_enabled_type(sema, loc, type);
}

bool opencl_allows_storage(Sema *sema, const Specifiers *specifiers)
{
    if (!sema_is_opencl(sema))
        return true;
    StorageClass storage = specifiers->storage;
    if (storage_is_automatic(storage) || specifiers_have(specifiers, WORD_THREAD_LOCAL)) {
        SEMA_REPORT(sema, specifiers->loc, storage_class_in_opencl,
                    .text = storage == STORAGE_AUTO       ? "auto"
                            : storage == STORAGE_REGISTER ? "register"
                                                          : "_Thread_local");
        return false;
    }
    if ((storage == STORAGE_STATIC || storage == STORAGE_EXTERN) && sema->language->opencl < CL_1_2 &&
        !opencl_lifts(sema, FEATURE_cl_clang_storage_class_specifiers)) {
        SEMA_REPORT(sema, specifiers->loc, needs_feature, .text = storage == STORAGE_STATIC ? "'static'" : "'extern'",
                    .other_text = sema_missing_gate(sema, CL_1_2, NO_FEATURE));
        return false;
    }
    return true;
}

static bool require_feature(Sema *sema, Loc loc, const char *what, ClVersion since, Feature feature)
{
    const char *gate = sema_missing_gate(sema, since, feature);
    if (gate)
        SEMA_REPORT(sema, loc, needs_feature, .text = what, .other_text = gate);
    return !gate;
}

static const Type *image_type(Sema *sema, Loc loc, ImageShape shape, Access access)
{
    if (sema->language->opencl >= CL_3_0 && !require_feature(sema, loc, "an image", CL_1_0, FEATURE_images))
        return sema_error_type(sema);
    if (access == ACCESS_READ_WRITE &&
        !require_feature(sema, loc, "a read_write image", CL_2_0, FEATURE_read_write_images))
        return sema_error_type(sema);
    if (shape == IMAGE_3D && access != ACCESS_READ && sema->language->opencl != CL_2_0 &&
        !require_feature(sema, loc, "writing to a 3D image", CL_1_0, FEATURE_cl_khr_3d_image_writes))
        return sema_error_type(sema);
    return type_image(&sema->types, shape, access);
}

const Type *opencl_apply_access(Sema *sema, const Specifiers *specifiers, const Type *type)
{
    Loc loc = specifiers->loc;
    Access access = specifiers->access ? specifiers->access : ACCESS_READ;
    if (type_is_error(type))
        return type;
    if (specifiers_have(specifiers, WORD_PIPE)) {
        if (!require_feature(sema, loc, "a pipe", CL_2_0, FEATURE_pipes))
            return sema_error_type(sema);
        if (!type_is_complete(type) || type_is_opaque(type))
            return SEMA_ERROR(sema, loc, forbidden_use, .type = type, .text = "be a pipe's packet")->type;
        if (access == ACCESS_READ_WRITE)
            return SEMA_ERROR(sema, loc, read_write_pipe)->type;
        return type_pipe(&sema->types, type->unqualified, access);
    }
    if (type->kind == TYPE_IMAGE && type->access == ACCESS_NONE)
        return image_type(sema, loc, type->shape, access);
    if (specifiers->access && specifiers->access != type->access)
        return SEMA_ERROR(sema, loc, bad_qualifier, .text = access_name(access), .type = type)->type;
    return type;
}

const Type *opencl_parameter_type(Sema *sema, Loc loc, const Type *type)
{
    if (!space_is_private(type->space))
        return SEMA_ERROR(sema, loc, parameter_in_space, .text = space_name(type->space))->type;
    if (type->kind == TYPE_IMAGE && type->qualifiers)
        SEMA_REPORT(sema, loc, qualified_image, .text = "const or volatile");
    if (type->kind == TYPE_BLOCK)
        return SEMA_ERROR(sema, loc, forbidden_use, .type = type, .text = "be a parameter")->type;
    return sema_require_enabled_type(sema, loc, type) ? type : sema_error_type(sema);
}

/* A variable that lasts as long as the program must be in constant memory. Where the device has program-scope global
 * variables, as all do in OpenCL C 2.0, it may also be in global memory, and is by default. */
static const Type *program_variable_type(Sema *sema, const Declarator *declarator, const Type *type)
{
    TypeKind kind = type_without_arrays(type)->kind;
    if (kind == TYPE_EVENT || kind == TYPE_CLK_EVENT || kind == TYPE_RESERVE_ID || kind == TYPE_HANDLE ||
        (kind == TYPE_BLOCK && declarator->specifiers->storage == STORAGE_EXTERN) ||
        (kind == TYPE_SAMPLER && type->space != SPACE_CONSTANT &&
         (type->space || !(type->qualifiers & QUALIFIER_CONST))))
        return SEMA_ERROR(sema, declarator->loc, forbidden_use, .type = type,
                          .text = "be at program scope, static or extern")
            ->type;

    if (!sema_is_at_file_scope(sema) && declarator->specifiers->storage == STORAGE_STATIC &&
        !opencl_lifts(sema, FEATURE_cl_clang_storage_class_specifiers) &&
        !require_feature(sema, declarator->loc, "a static variable in a function", CL_2_0, NO_FEATURE))
        return sema_error_type(sema);
    if (kind == TYPE_SAMPLER)
        return type_qualified(&sema->types, type, 0, SPACE_CONSTANT);
    bool has_global = sema_has_global_variables(sema);
    if (type->space == SPACE_CONSTANT || (has_global && type->space == SPACE_GLOBAL))
        return type;
    if (has_global && type->space == SPACE_NONE)
        return type_qualified(&sema->types, type, 0, SPACE_GLOBAL);
    return SEMA_ERROR(sema, declarator->loc, program_variable_space, .name = declarator->name,
                      .text = has_global ? "'global' or 'constant'" : "'constant'")
        ->type;
}

/* A function's variables are private. Only a kernel may also declare some in local or constant memory, and only in its
 * outermost scope, since these are set aside before the kernel starts. */
static const Type *function_variable_type(Sema *sema, const Declarator *declarator, const Type *type)
{
    bool is_outermost = sema->body->function->symbol->is_kernel && sema_scope_depth(sema) == sema->body->scope_depth;
    if (type->kind == TYPE_SAMPLER && space_is_private(type->space) && !sema->body->function->symbol->is_kernel)
        SEMA_REPORT(sema, declarator->loc, sampler_outside_kernel, .name = declarator->name);
    if (space_is_private(type->space))
        return type;
    const char *space = space_name(type->space);
    TypeKind kind = type_without_arrays(type)->kind;
    if (kind == TYPE_EVENT || (kind == TYPE_SAMPLER && type->space != SPACE_CONSTANT))
        return SEMA_ERROR(sema, declarator->loc, bad_qualifier, .text = space, .type = type->unqualified)->type;
    if (type->space == SPACE_GLOBAL || type->space == SPACE_GENERIC)
        return SEMA_ERROR(sema, declarator->loc, automatic_in_space, .name = declarator->name, .text = space)->type;
    if (!is_outermost)
        SEMA_REPORT(sema, declarator->loc, not_outermost_in_kernel, .name = declarator->name, .text = space);
    return type;
}

const Type *opencl_variable_type(Sema *sema, const Declarator *declarator, const Type *type)
{
    if (!sema_is_opencl(sema) || type_is_error(type))
        return type;
    const Specifiers *specifiers = declarator->specifiers;
    if (!opencl_allows_storage(sema, specifiers) || !opencl_allows_use(sema, declarator->loc, type, USE_AS_VARIABLE))
        return sema_error_type(sema);
    if (sema_is_at_file_scope(sema) || specifiers->storage != STORAGE_NONE)
        return program_variable_type(sema, declarator, type);
    return function_variable_type(sema, declarator, type);
}

void opencl_check_initializer(Sema *sema, const Symbol *variable, bool is_present)
{
    const Type *type = variable->type;
    if (!sema_is_opencl(sema))
        return;
    if (!is_present && (type->space == SPACE_CONSTANT || type->kind == TYPE_BLOCK) && !variable->is_defined)
        SEMA_REPORT(sema, variable->loc, needs_initializer, .name = variable->name,
                    .text = type->kind == TYPE_BLOCK ? "a block" : "in constant memory");
    else if (is_present && type->space == SPACE_LOCAL)
        SEMA_REPORT(sema, variable->loc, cannot_initialize, .name = variable->name, .text = "in local memory");
    else if (is_present && (type->qualifiers & QUALIFIER_ATOMIC) && type->space != SPACE_GLOBAL)
        SEMA_REPORT(sema, variable->loc, cannot_initialize, .name = variable->name,
                    .text = "an atomic outside global memory");
}
