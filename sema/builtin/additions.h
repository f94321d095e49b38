/* sema/builtin/additions.h: what files of rows declare besides builtins and families. */
#ifndef CLEF_SEMA_BUILTIN_ADDITIONS_H
#define CLEF_SEMA_BUILTIN_ADDITIONS_H

#include "sema/builtin/table.h"

/* An OPAQUE_TYPE or a CONSTANT. */
typedef struct AddedName {
    BuiltinRow gated; /* only its name and its gates are set */
    const char *text; /* a constant's value, or the IR's name for a type */
    const Type *type; /* of an opaque type, once it is declared; NULL if a gate is closed */
    Term term;        /* of an opaque type */
} AddedName;

typedef enum BodyKind { BODY_WHOLE, BODY_LANEWISE, BODY_HELPERS } BodyKind;

/* OpenCL C in a file of rows, which the device library compiles if it is needed. */
typedef struct RowBody {
    BodyKind kind;
    uint32_t index; /* in `bodies` */
    const SourceFile *file;
    const char *parameters;  /* their names, with commas between them and ")" at the end */
    const char *start, *end; /* in the file's text; with the braces, unless it is HELPERS */
} RowBody;

typedef struct Additions {
    const Language *language; /* which has the added features */
    VEC(AddedName *) opaque_types, constants;
    VEC(RowBody *) bodies;
    Map names; /* from a Name to its AddedName */
    /* From the Name of a SPIRV_CAPABILITY or a SPIRV_INSTRUCTION to its definition, as ir/lowering.h describes it. */
    Map capabilities, instructions;
} Additions;

typedef struct AddedRow {
    const Additions *additions;
    int index; /* in the table; the same in each sema that has read the same files */
    const RowBody *body;
} AddedRow;

static inline AddedName *opaque_type_of(const Additions *additions, Term term)
{
    return additions->opaque_types.items[term - TERM_COUNT];
}

/* Declares the opaque types, and defines the macros of the constants and features, whose gates are open. Call it once,
 * when the files have been read and the features switched. */
void additions_declare(Sema *sema);

#endif
