/* sema/builtin/reader.h: rows that are given at run time, by --builtins=. */
#ifndef CLEF_SEMA_BUILTIN_READER_H
#define CLEF_SEMA_BUILTIN_READER_H

#include "sema/builtin/table.h"

/* Rows also name things that only the IR and the SPIR-V writer know, so the driver answers for those. */
typedef struct WriterNames {
    bool (*has_lowering)(SpirvLowering kind, const char *name);
    /* The name of the writer's own instruction with that number, or NULL. */
    const char *(*instruction_name)(uint32_t number);
    /* False if the writer has no capability of that name. */
    bool (*find_capability)(const char *name, uint32_t *number);
    /* Whether the IR knows the intrinsic, which is named without its "llvm.". If not, `nearest` has seen them all. */
    bool (*has_intrinsic)(const char *name, Suggestion *nearest);
} WriterNames;

/* Reads a text in the syntax of builtins.def into the table; call it before parsing. False if it reported a fault. */
bool builtin_read_rows(Sema *sema, const SourceFile *file, const WriterNames *writers);

/* sema/builtin/extend.c, for the reader. */
/* What is wrong with a row that is well spelt, or NULL. */
const char *row_fault(const BuiltinTable *table, const BuiltinRow *row);
/* The row replaces one with the same name, parameters and families. Any other comes before those of its name, and so
 * wins where they overlap. False if the table is full. */
bool table_add_row(Sema *sema, const BuiltinRow *row);
/* The first row with exactly that name, in any language, or NO_ROW. */
int table_first_row(Sema *sema, const char *text);
bool families_are_equal(const Family *a, const Family *b);

#endif
