/* frontend/parse.h: the front end, which reads source text and calls sema for each construct (C17 5.1.1.2).
 *
 *     lexer.re  ->  preprocessor/  ->  token_source.c  ->  parser.y  ->  sema/
 *
 * The lexer cuts text into tokens, the preprocessor runs directives and expands macros, token_source.c tells keywords
 * and typedef names from other names, and the parser matches the grammar. The parser pulls one token at a time through
 * all of them, so no list of a file's tokens is ever made. Read token.h first, and then follow the arrows. recovery.c
 * handles syntax errors, headers/ holds the standard headers that clef supplies, and cxx/ adds C++. */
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
