/* frontend/preprocessor/macro.h: a macro's definition (C17 6.10.3). */
#ifndef CLEF_FRONTEND_PREPROCESSOR_MACRO_H
#define CLEF_FRONTEND_PREPROCESSOR_MACRO_H

#include "frontend/token.h"

/* Macros whose value is computed. */
typedef enum BuiltinMacro {
    NOT_BUILTIN,
    MACRO_LINE,
    MACRO_FILE,
    MACRO_FILE_NAME,
    MACRO_BASE_FILE,
    MACRO_INCLUDE_LEVEL,
    MACRO_COUNTER,
    MACRO_DATE,
    MACRO_TIME,
    MACRO_TIMESTAMP,
    MACRO_PRAGMA,
    MACRO_HAS_INCLUDE,
    MACRO_HAS_INCLUDE_NEXT,
    MACRO_HAS_BUILTIN,
    MACRO_HAS_ATTRIBUTE,
    MACRO_HAS_FOREIGN_ATTRIBUTE,
    MACRO_HAS_FEATURE,
    MACRO_HAS_EXTENSION,
    MACRO_HAS_WARNING,
    MACRO_IS_IDENTIFIER,
} BuiltinMacro;

/* In a body, `#` and `##` are not tokens but flags of their operands. */
enum {
    BODY_IS_PASTED = 16, /* to the token before it */
    BODY_IS_STRINGIFIED = 32,
    BODY_IS_UNEXPANDED = 64, /* a parameter beside `##` */
    BODY_OPERATORS = BODY_IS_PASTED | BODY_IS_STRINGIFIED | BODY_IS_UNEXPANDED,
};

/* Most macros in a header are never used, so a body stays text until it is needed. Then each token's `loc` is its
 * offset in that text. A TOKEN_PARAMETER's `number` is its place in the list; a TOKEN_VA_OPT's is how many tokens it
 * holds. */
typedef struct Macro {
    Name *name;
    Name **parameters;
    union {
        const char *text;
        const Token *body; /* once `is_scanned` */
    };
    Loc loc, body_loc;  /* NO_LOC if it is predefined */
    uint32_t body_size; /* in bytes */
    uint32_t token_count, parameter_count;
    uint8_t builtin;
    bool is_function_like : 1, is_variadic : 1;
    bool is_scanned : 1;
    bool needs_substitution : 1; /* the body has parameters or operators */
    bool is_expanding, is_used;
} Macro;

#endif
