/* frontend/lexer.h: from text to preprocessing tokens (C17 5.1.1.2, phases 2 and 3). */
#ifndef CLEF_FRONTEND_LEXER_H
#define CLEF_FRONTEND_LEXER_H

#include "frontend/token.h"
#include "support/context.h"

/* Name.macro_flags. A name with only the first needs nothing from the preprocessor. */
enum { NAME_LOOKED_UP = 1, NAME_IS_MACRO = 2, NAME_IS_POISONED = 4 };

/* A copy of a Lexer is a bookmark. */
typedef struct Lexer {
    const char *cursor;
    const char *text, *end; /* SOURCE_PADDING zeros follow */
    Context *context;
    Loc base;
    bool in_directive; /* the end of the line is TOKEN_END, and is not passed */
    bool is_quiet;     /* it reports nothing */
    bool is_unspliced; /* the text has no line splices */
} Lexer;

static inline Lexer lexer_for_file(Context *context, const SourceFile *file)
{
    return (Lexer){file->text, file->text, file->text + file->size, context, file->base, false, false, false};
}

static inline Loc lexer_loc(const Lexer *lexer, const char *at)
{
    return lexer->base + (Loc)(at - lexer->text);
}

/* Reads a token. True if it can go straight to the parser: it is no macro, no directive, no stray and not the end. */
bool lex(Lexer *lexer, Token *token);

/* For one line that is in no file, such as the result of `##`. Spellings point into `line`; Locs mean nothing. */
Lexer lexer_for_line(Context *context, Buffer *line);

/* For lexer.re. These read the token at `start`, and take its flags and Loc from what `token` holds. */
COLD bool lex_across_splices(Lexer *lexer, const char *start, Token *token);
COLD bool lex_extended_name(Lexer *lexer, const char *start, Token *token);
/* What follows the NUL, line splice or blank beyond ASCII at `start`; `start` if none is there. */
COLD const char *lex_odd_blank(const Lexer *lexer, const char *start);

#endif
