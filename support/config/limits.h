/* support/config/limits.h: the sizes past which input is refused. They bound the stack, the time and the memory that
 * any input can take. Flat things (operands, cases, `else if`s, functions) have no limit. */
#ifndef CLEF_SUPPORT_CONFIG_LIMITS_H
#define CLEF_SUPPORT_CONFIG_LIMITS_H

enum {
    LIMIT_NESTING = 1024, /* brackets, statements, declarators, operators and macro arguments */
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_INCLUSIONS = 1 << 20,
    LIMIT_EXPANSION = 1 << 24,     /* tokens, and bytes of `#` and `##`, that macros may make... */
    LIMIT_EXPANSION_PER_BYTE = 32, /* ...and this many more for each byte of source */
    LIMIT_SOURCE_BYTES = 1 << 30,
    LIMIT_VECTOR_LANES = 128,
};

#endif
