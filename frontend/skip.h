/* frontend/skip.h: passing over text without making tokens of it. `end` is the end of a padded text. */
#ifndef CLEF_FRONTEND_SKIP_H
#define CLEF_FRONTEND_SKIP_H

#include "support/compiler.h"

static inline bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

/* What follows any line splices at `at`. Spaces may stand between the backslash and the end of the line. */
const char *skip_splices(const char *at);

/* What follows the comment at `slash`: `slash` itself if it starts none, and NULL if the comment is never closed. */
const char *skip_comment(const char *slash, const char *end);

/* The first character of the next token; or the end of the line, if that comes first and `stays_on_line`. */
const char *skip_blanks(const char *at, const char *end, bool stays_on_line);

/* The newline that ends the line, past splices and comments. Where the lexer has to look at the line, `needs_lexer` is
 * set: there is a `#` in it, or a comment is not closed. */
const char *skip_line(const char *at, const char *end, bool *needs_lexer);

/* The `#` of the next directive, or `end`. `at` is not at the start of a line. */
const char *skip_to_directive(const char *at, const char *end);

#endif
