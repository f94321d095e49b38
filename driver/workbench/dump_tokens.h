/* driver/workbench/dump_tokens.h: --dump-tokens. */
#ifndef CLEF_DRIVER_WORKBENCH_DUMP_TOKENS_H
#define CLEF_DRIVER_WORKBENCH_DUMP_TOKENS_H

#include "frontend/preprocessor.h"

/* Runs the preprocessor to its end, and writes each token with its place, its kind and the macro that gave it. */
void dump_tokens(Context *context, Preprocessor *pp, bool as_json, Buffer *out);

const char *token_kind_name(TokenKind kind);

#endif
