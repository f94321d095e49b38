/* support/suggest.h: picks, for a misspelt word, the nearest of the candidates that it is shown. */
#ifndef CLEF_SUPPORT_SUGGEST_H
#define CLEF_SUPPORT_SUGGEST_H

#include "support/compiler.h"

/* Start with `(Suggestion){.written = word}`. `best` stays NULL while nothing is near enough. */
typedef struct Suggestion {
    const char *written, *best;
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

#endif
