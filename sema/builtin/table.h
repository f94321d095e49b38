/* sema/builtin/table.h: the rows in force, and how a name finds them. */
#ifndef CLEF_SEMA_BUILTIN_TABLE_H
#define CLEF_SEMA_BUILTIN_TABLE_H

#include "sema/builtin/row.h"

enum { MOST_ADDED_ROWS = 4096 };

/* It points at the compiled table until --builtins= changes a row. */
typedef struct BuiltinTable {
    const BuiltinRow *rows;
    const int16_t *next_row; /* the next with the same name, or NO_ROW */
    uint32_t count, capacity;
    BuiltinRow *editable_rows; /* NULL, or the same as `rows` */
    int16_t *editable_next_row;
    Map first_added_rows; /* from a Name, for those that --builtins= has added a row to */
    Map added_families;   /* from a Name */
} BuiltinTable;

typedef struct Builtins {
    BuiltinTable table;
    const Type *fixed_types[TERM_COUNT]; /* of the terms that have been used and mean just one type */
    Map overloads;                       /* interns BuiltinCalls */
    Map choices;                 /* sema/expr/overload.c remembers here which overload some argument types chose */
    struct Additions *additions; /* NULL until a file of rows is read */
} Builtins;

/* The unit's Builtins, which are made on first use. */
Builtins *sema_builtins(Sema *sema);

/* The first compiled row with that name, or NO_ROW. */
int compiled_first_row(const char *name, size_t length, uint32_t hash);
/* The compiled families, and then NULL. */
const Family *const *compiled_families(void);

/* What the end of a name says. A zero `element` or `width` leaves that part of gentype free. */
typedef struct NameSuffixes {
    Term element;
    uint8_t width;
    Rounding rounding;
    bool saturates;
} NameSuffixes;

/* False if `name`, which starts with the row's name, does not go on as the row allows. */
bool row_read_suffixes(const BuiltinRow *row, const Name *name, NameSuffixes *suffixes);
/* Calls `visit` with each name that the row answers to. */
void row_for_each_name(Sema *sema, const BuiltinRow *row, void (*visit)(void *context, const Name *name),
                       void *context);

/* A gate is a version or a feature that a row needs, and it is closed if this compilation lacks that. Both fields are
 * zero if no gate is closed. */
typedef struct Gate {
    ClVersion version;
    Feature feature;
} Gate;

static inline bool gate_is_closed(Gate gate)
{
    return gate.version || gate.feature;
}

Gate row_closed_gate(const Language *language, const BuiltinRow *row, Term element);
/* The feature that `half` or `double` needs and this language lacks, or NO_FEATURE. */
Feature element_missing_feature(const Language *language, Term element);
/* What a call of cl_ext_float_atomics lacks, when its first argument has the type `pointer`; or NO_FEATURE. */
Feature float_atomic_missing_feature(const Language *language, const BuiltinCall *call, const Type *pointer);
static inline bool is_float_atomic(const BuiltinCall *call)
{
    return call->row->needs[0] == FEATURE_cl_ext_float_atomics && call->signature->parameter_count > 0;
}
/* Whether the row answers to `name`, and its gates are open. */
bool row_serves(const Sema *sema, const BuiltinRow *row, const Name *name, NameSuffixes *suffixes);
/* Whether the row belongs to this language at all. */
bool row_is_in_language(Sema *sema, const BuiltinRow *row);

#endif
