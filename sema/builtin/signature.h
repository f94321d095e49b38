/* sema/builtin/signature.h: the overloads that a row stands for. */
#ifndef CLEF_SEMA_BUILTIN_SIGNATURE_H
#define CLEF_SEMA_BUILTIN_SIGNATURE_H

#include "sema/builtin/table.h"

/* One overload: a row with a value for each of its variables, such as fmax with gentype bound to float4. A call tries
 * several, so they are temporary; only the one that wins is kept, as a BuiltinCall. */
typedef struct Binding {
    const BuiltinRow *row;
    const Name *name;
    NameSuffixes suffixes;
    const Type *gentype, *othertype;
    ExprList arguments; /* values; none if the overload is only being listed */
    AddressSpace spaces[MAX_PARAMETERS];
    bool has_other_spaces; /* it stands for overloads that differ from it only there, and fit no better */
    uint32_t parameter_count;
    const Type *parameters[MAX_PARAMETERS];
} Binding;

static inline bool binding_takes_count(const Binding *binding, uint32_t argument_count)
{
    return binding->row->is_variadic ? argument_count >= binding->parameter_count
                                     : argument_count == binding->parameter_count;
}

/* Which arguments may say what gentype is, so that its other values need not be tried. */
typedef enum Deduction {
    DEDUCE_FROM_ALL,           /* finds the overloads that can fit exactly */
    DEDUCE_FROM_INCONVERTIBLE, /* from vectors and handles: finds all that can fit */
    DEDUCE_ONLY_OPEN,          /* only for an open family: finds all, and assumes `int` if no argument tells */
} Deduction;

/* A pattern can work out to a type that no value has, such as the pointee of a `void *`. */
static inline bool can_be_passed(const Type *type)
{
    return type_has_values(type) && type->kind != TYPE_ARRAY && type->kind != TYPE_FUNCTION &&
           (!type->tag || type->tag->is_complete);
}

/* It returns false to end the search. The binding is valid only during the call. */
typedef bool BindingVisitor(void *context, const Binding *binding);

/* Visits the overloads of `name` in one row, if it serves that name. False if the visitor ended the search. */
bool row_for_each_binding(Sema *sema, const BuiltinRow *row, const Name *name, ExprList arguments, Deduction deduction,
                          BindingVisitor *visit, void *context);
/* Works out `parameters` again, after a variable has changed. False if this language lacks a type of the row. */
bool binding_instantiate(Sema *sema, Binding *binding);
const BuiltinCall *binding_intern(Sema *sema, const Binding *binding);

/* Calls `visit` on each overload of the row that this language has, under each of its names. An open family is
 * represented by `int`. Compiling never does this: it is for listings and tests. */
void builtin_for_each_overload(Sema *sema, const BuiltinRow *row, void (*visit)(void *context, const BuiltinCall *call),
                               void *context);

#endif
