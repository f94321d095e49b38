/* frontend/preprocessor/pragma.h: what the handlers of pragmas share. */
#ifndef CLEF_FRONTEND_PREPROCESSOR_PRAGMA_H
#define CLEF_FRONTEND_PREPROCESSOR_PRAGMA_H

#include "frontend/preprocessor/internal.h"

typedef struct PragmaReader {
    Preprocessor *pp;
    TokenSpan rest; /* after the pragma's name */
    Loc loc;
    const char *name;
    Pragma *result; /* a handler sets it if the parser has to know */
} PragmaReader;

/* False if the pragma is malformed, which the caller reports. */
typedef bool PragmaHandler(PragmaReader *reader);

/* These two take the next token and give it, if it is the one wanted. Otherwise they leave it, and give NULL. */
static inline const Token *pragma_accept(PragmaReader *reader, TokenKind kind)
{
    return reader->rest.first < reader->rest.end && reader->rest.first->kind == kind ? reader->rest.first++ : NULL;
}

static inline const Token *pragma_accept_word(PragmaReader *reader, const char *word)
{
    return reader->rest.first < reader->rest.end && token_is_word(reader->rest.first, word) ? reader->rest.first++
                                                                                            : NULL;
}

static inline bool pragma_is_at_end(const PragmaReader *reader)
{
    return reader->rest.first == reader->rest.end;
}

/* Makes a copy of `pragma` the result, unless tokens are left over. */
bool pragma_deliver(PragmaReader *reader, Pragma pragma);

/* parser_pragmas.c */
PragmaHandler pragma_unroll, pragma_no_unroll, pragma_loop, pragma_pack, pragma_fp_contract, pragma_weak,
    pragma_visibility, pragma_redefine_extname, pragma_extension;

/* code_pragmas.c */
PragmaHandler pragma_unsupported, pragma_only_default, pragma_fenv_access, pragma_optimize_or_target,
    pragma_saved_options, pragma_clang_optimize, pragma_clang_fp, pragma_float_control;

#endif
