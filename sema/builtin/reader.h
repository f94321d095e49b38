/* sema/builtin/reader.h: rows that are given at run time, by --builtins=. */
#ifndef CLEF_SEMA_BUILTIN_READER_H
#define CLEF_SEMA_BUILTIN_READER_H

#include "sema/builtin/table.h"

/* Reads a text in the syntax of builtins.def into the table; call it before parsing. False if it reported a fault. */
bool builtin_read_rows(Sema *sema, const SourceFile *file);

/* sema/builtin/extend.c, for the reader. */
/* What is wrong with a row that is well spelt, or NULL. */
const char *row_fault(const BuiltinTable *table, const BuiltinRow *row);
/* The row replaces one with the same name, parameters and families. Any other comes before those of its name, and so
 * wins where they overlap. False if the table is full. */
bool table_add_row(Sema *sema, const BuiltinRow *row);
bool families_are_equal(const Family *a, const Family *b);

#endif
