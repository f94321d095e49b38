/* frontend/parse.h: translation phase 7 (C17 5.1.1.2): from the preprocessor's tokens to calls into sema. */
#ifndef CLEF_FRONTEND_PARSE_H
#define CLEF_FRONTEND_PARSE_H

#include "frontend/preprocessor.h"
#include "sema/sema.h"

/* Reads to the end of the source, and finishes the unit. Mistakes are in the context's diagnostics. */
void parse_translation_unit(Preprocessor *pp, Sema *sema);
/* Lets the preprocessor answer __has_builtin and its kin, whether or not anything is parsed. */
void parse_answer_queries(Preprocessor *pp, Sema *sema);
bool parse_is_keyword(Sema *sema, Name *name);

#endif
