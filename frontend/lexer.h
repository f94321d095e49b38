/* frontend/lexer.h: from text to preprocessing tokens (C17 5.1.1.2, phases 2 and 3). A line splice is a backslash at
 * the end of a line, which joins it to the next, even in the middle of a token. A stray is a character that starts no
 * token, such as @. */
#ifndef CLEF_FRONTEND_LEXER_H
#define CLEF_FRONTEND_LEXER_H

#include "frontend/token.h"
#include "support/context.h"

/* The bits of Name.macro_flags. Predefined macros are defined only when their name is first met; NAME_LOOKED_UP says
 * that this has been seen to. A name with only that bit needs nothing from the preprocessor. A poisoned name is one
 * that `#pragma GCC poison` forbids. */
enum { NAME_LOOKED_UP = 1, NAME_IS_MACRO = 2, NAME_IS_POISONED = 4 };

/* It is only a place in a text, so the way to look ahead is to copy it and read from the copy. */
typedef struct Lexer {
    const char *cursor;
    const char *text, *end; /* SOURCE_PADDING zeros follow */
    Context *context;
    Loc base;
    bool in_directive;     /* the end of the line is TOKEN_END, and is not passed */
    bool is_quiet;         /* it reports nothing */
    bool is_unspliced;     /* the text has no line splices */
    bool has_line_comment; /* noted only in C89, which has none */
} Lexer;

static inline Lexer lexer_for_file(Context *context, const SourceFile *file)
{
    return (Lexer){file->text, file->text, file->text + file->size, context, file->base, false, false, false, false};
}

static inline Loc lexer_loc(const Lexer *lexer, const char *at)
{
    return lexer->base + (Loc)(at - lexer->text);
}

/* Reads the token at or after `cursor`. `flags` are those of the blanks that have been passed. */
bool lex_from(Lexer *lexer, Token *token, const char *cursor, unsigned flags);

/* Reads the next token. True only if it can go straight to the parser: it is no macro, directive or stray, nor the end.
 * About half of all tokens follow one space, and the processor cannot predict which, so that space is skipped by
 * arithmetic and not by a branch. */
static inline bool lex(Lexer *lexer, Token *token)
{
    bool has_space = *lexer->cursor == ' ';
    return lex_from(lexer, token, lexer->cursor + has_space, has_space ? TOKEN_AFTER_SPACE : 0);
}

/* For one line that is in no file, such as the result of `##`. Spellings point into `line`; Locs mean nothing. */
Lexer lexer_for_line(Context *context, Buffer *line);

/* What lex_from() hands over to lexer_rare.c: a comment, a character that starts no ordinary token, and a token that
 * runs into a backslash or into a character beyond ASCII. */
bool lex_after_blanks(Lexer *lexer, Token *token, const char *start, unsigned flags);
bool lex_odd_character(Lexer *lexer, Token *token, const char *start, unsigned flags);
bool lex_again(Lexer *lexer, Token *token, const char *start, unsigned flags);

#endif
