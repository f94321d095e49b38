/* sema/opencl/restrictions.h: what OpenCL C forbids in declarations (OpenCL C, "Restrictions" and "Address Space
 * Qualifiers"). This folder holds what OpenCL C changes in C. It forbids some things (restrictions.c, and kernel.c for
 * kernels), and it adds vectors (vector.c), their components (swizzle.c) and blocks (block.c).
 * Each check below passes at once in C. One that gives false has said why. */
#ifndef CLEF_SEMA_OPENCL_RESTRICTIONS_H
#define CLEF_SEMA_OPENCL_RESTRICTIONS_H

#include "sema/sema.h"
#include "sema/syntax.h"

typedef enum TypeUse { USE_AS_POINTEE, USE_AS_ELEMENT, USE_AS_MEMBER, USE_AS_RESULT, USE_AS_VARIABLE } TypeUse;

bool opencl_allows_use(Sema *sema, Loc loc, const Type *type, TypeUse use);
/* No operator takes an atomic object (OpenCL C, "Atomic Functions"). An array of them does not count, since it is used
 * as a pointer. */
static inline bool is_opencl_atomic(const Sema *sema, const Type *type)
{
    return (type->qualifiers & QUALIFIER_ATOMIC) && type->kind != TYPE_ARRAY && sema_is_opencl(sema);
}

bool opencl_allows_storage(Sema *sema, const Specifiers *specifiers);
/* Whether a restriction does not apply: the language is C, or a pragma has enabled the extension that lifts it, such as
 * __cl_clang_bitfields. */
bool opencl_lifts(const Sema *sema, Feature feature);
/* The type with the space that it has here by default; the error type if it cannot be declared here. */
const Type *opencl_variable_type(Sema *sema, const Declarator *declarator, const Type *type);
const Type *opencl_parameter_type(Sema *sema, Loc loc, const Type *type);
/* Gives an image or a pipe the access that was written, or read_only. */
const Type *opencl_apply_access(Sema *sema, const Specifiers *specifiers, const Type *type);
void opencl_check_initializer(Sema *sema, const Symbol *variable, bool is_present);
/* Only for OpenCL C: warns of a type that the specifiers name and that this version does not have. */
void opencl_check_named_type(Sema *sema, Loc loc, const Type *type);
void opencl_check_typedef(Sema *sema, const Symbol *symbol);
/* False for the predeclared types that a typedef cannot repeat: keywords, and those that this version leaves free. */
bool opencl_is_typedef_name(const Sema *sema, const Symbol *type_name);
/* Whether a declaration here may take the name of something that is predeclared. */
bool opencl_allows_hiding(Sema *sema, Loc loc, const Symbol *predeclared);
/* Whether a variable with linkage may have the name, which a builtin function might have. */
bool opencl_allows_linked_variable(Sema *sema, Loc loc, const Name *name);
/* For a tag, member or label, which hides no type but may not have the name of one either. */
void opencl_check_other_name(Sema *sema, Loc loc, const Name *name);
/* `parameters` is NULL if the function was declared through a typedef. */
void opencl_check_function(Sema *sema, const Declarator *declarator, const Type *type, const Parameters *parameters);

#endif
