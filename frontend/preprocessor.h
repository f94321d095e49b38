/* frontend/preprocessor.h: translation phases 1 to 4 (C17 5.1.1.2): from a source file to tokens, or to text for -E.
 * The code is in preprocessor/, where internal.h says how it works. */
#ifndef CLEF_FRONTEND_PREPROCESSOR_H
#define CLEF_FRONTEND_PREPROCESSOR_H

#include "frontend/token.h"
#include "support/context.h"

typedef struct Preprocessor Preprocessor;

/* The context's options must be final. */
Preprocessor *pp_new(Context *context, SourceFile *main_file);

/* Gives TOKEN_END at the end, again and again. A token's name or spelling lasts as long as the context. */
void pp_next(Preprocessor *pp, Token *token);

/* In place of pp_next(): writes the whole text as -E does, heeding -P and -dM. */
void pp_write(Preprocessor *pp, Buffer *out);

typedef enum Query { QUERY_BUILTIN, QUERY_ATTRIBUTE, QUERY_KEYWORD } Query;

/* Answers __has_builtin, __has_attribute (the name is as written) and __is_identifier. Without one, all are false. */
typedef bool QueryHandler(void *context, Query query, Name *name);
void pp_set_query_handler(Preprocessor *pp, QueryHandler *handler, void *context);
/* Reads the files of -imacros, and drops all but their macros. Call it before the first token is taken. */
void pp_read_macro_files(Preprocessor *pp);

typedef enum FileOrigin { ORIGIN_DISK, ORIGIN_MEMORY, ORIGIN_BUILT_IN } FileOrigin;

typedef struct FileRead {
    const SourceFile *source; /* its first reading */
    FileOrigin origin;
} FileRead;

/* The main file and then each header, once, in the order of first reading: for -M and -verify. */
const FileRead *pp_files_read(const Preprocessor *pp, uint32_t *count);

/* How many bytes the token at `loc`, a place in a file, takes there; at least 1. For underlining. */
uint32_t pp_token_length_at(Context *context, Loc loc);

#endif
