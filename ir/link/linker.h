/* ir/link/linker.h: what the parts of the linker share. It first decides which struct types are the same and which
 * definition of each symbol counts, and then copies what is needed into a new module. */
#ifndef CLEF_IR_LINK_LINKER_H
#define CLEF_IR_LINK_LINKER_H

#include "ir/link/link.h"

typedef struct IrLinker IrLinker;
typedef struct IrLinkUnit IrLinkUnit;

/* A type of an input. Named structs that are found to be the same are joined in a set, as in union-find. The set's
 * "leader" stands for all of it, and has fields if any of them has. A "family" is the structs whose names differ
 * only in a numeric suffix, which are the ones worth comparing. */
typedef struct IrLinkType IrLinkType;
struct IrLinkType {
    IrLinkUnit *unit;
    IrType *source, *copy;
    IrLinkType *leader;      /* NULL in the leader itself */
    const Name *family;      /* the name without a suffix such as ".68" */
    IrLinkType *next_of_kin; /* in the family */
};

/* From the weakest to the strongest: ir_link_is_stronger() relies on this order. A stronger definition replaces a
 * weaker one. */
typedef enum IrStrength {
    IR_DECLARED,
    IR_DEFINED_ELSEWHERE,
    IR_DEFINED_IN_LIBRARY,
    IR_DEFINED_ONCE,
    IR_DEFINED_WEAKLY,
    IR_DEFINED_AS_COMMON,
    IR_DEFINED_STRONGLY,
} IrStrength;

static inline bool ir_link_is_stronger(IrStrength a, IrStrength b)
{
    return a > b;
}

typedef struct IrListEntry {
    IrLinkUnit *unit;
    const IrValue *value;
} IrListEntry;

/* All the globals of one name, or one with local linkage. */
typedef struct IrLinkSymbol {
    IrLinkUnit *unit;
    const IrGlobal *chosen;
    IrStrength strength;
    IrGlobal merged; /* the properties that all of them have a say in */
    IrGlobal *copy;
    VEC(IrListEntry) entries; /* with appending linkage: those of all the inputs */
} IrLinkSymbol;

/* One input module, and what its parts have become in the output. */
struct IrLinkUnit {
    IrLinker *linker;
    IrLinkInput input;
    IrLinkType *types;      /* by the type's index */
    IrLinkSymbol **symbols; /* by the global's index */
    const IrAttributeSet **attribute_sets;
    Map values;       /* the copies of constants, metadata and blocks */
    IrValue **locals; /* the copies of one function's values, by number */
};

typedef struct IrPendingNode {
    IrLinkUnit *unit;
    const IrMetadata *source;
    IrMetadata *copy;
} IrPendingNode;

struct IrLinker {
    IrModule *module;
    Arena *arena; /* for the linker's own tables */
    IrLinkUnit *units;
    size_t unit_count;
    Map symbols, comdats;
    /* Copies that have been made but not filled in; that keeps the stack shallow. */
    VEC(IrLinkType *) pending_structs;
    VEC(IrLinkSymbol *) pending_symbols;
    VEC(IrPendingNode) pending_nodes;
};

/* ir/link/types.c */
void ir_link_list_types(IrLinkUnit *unit);
/* Makes the structs in two types the same, if that makes the types the same. */
bool ir_link_unify(IrLinkUnit *unit, const IrType *type, IrLinkUnit *other_unit, const IrType *other);
void ir_link_unify_families(IrLinker *linker);
IrType *ir_link_type(IrLinkUnit *unit, const IrType *type);

/* ir/link/copy.c: each gives the counterpart in the new module, and NULL for NULL. */
const Name *ir_link_name(const IrLinkUnit *unit, const Name *name);
IrValue *ir_link_value(IrLinkUnit *unit, const IrValue *value);
void ir_link_fill_pending(IrLinker *linker);

/* ir/link/link.c */
IrGlobal *ir_link_symbol(IrLinker *linker, IrLinkSymbol *symbol);

/* ir/link/metadata.c */
void ir_link_named_metadata(IrLinker *linker);

#endif
