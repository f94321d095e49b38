/* support/context.h: what all the phases of one compilation share. Nothing is global, so each thread can have one. */
#ifndef CLEF_SUPPORT_CONTEXT_H
#define CLEF_SUPPORT_CONTEXT_H

#include "support/config/options.h"
#include "support/diagnostics/diag.h"

typedef struct Mapping {
    char *start;
    size_t size;
} Mapping;

/* A #define or an #undef, which -g3 passes on to the debugger. */
typedef struct MacroChange {
    Loc loc;
    const char *name; /* with its parameters, as in MAX(a,b) */
    const char *body; /* NULL for an #undef */
} MacroChange;

struct stat;

/* It points into itself, so it must not move. Do all work on it inside heap_guard(&context->heap, ...). */
typedef struct Context {
    Heap heap;
    Arena arena; /* lasts as long as the context */
    NameTable names;
    Sources sources;
    Diagnostics diagnostics;
    Options options;
    VEC(Mapping) mappings;             /* of large files */
    VEC(MacroChange) macro_changes;    /* only with -g3 */
    VEC(const SourceFile *) row_files; /* of --builtins, if they have bodies: the device library reads them again */
    /* If set, it is told of each file that is read. It gives false if memory has run out. */
    bool (*note_file_read)(const struct stat *file);
} Context;

void context_init(Context *context);
void context_release(Context *context);

/* Enters a copy of `text`, turned into UTF-8 with LF line ends. */
SourceFile *context_add_text(Context *context, const char *path, const char *text, size_t size, Loc included_from);
/* The same for a file, or for standard input if the path is "-". Not being able to read it is fatal. */
SourceFile *context_add_file(Context *context, const char *path, Loc included_from);

/* A file's bytes as they are, which are no source. Gives 0 or an errno, which is EFBIG past `most` bytes. */
int context_read_bytes(Context *context, const char *path, size_t most, Buffer *bytes);

#endif
