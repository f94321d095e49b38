/* support/limits.h: the sizes past which input is refused. They bound the stack, the time and the memory that any
 * input can take. Flat things (operands, cases, `else if`s, functions) have no limit. */
#ifndef CLEF_SUPPORT_LIMITS_H
#define CLEF_SUPPORT_LIMITS_H

enum {
    LIMIT_NESTING = 1024, /* brackets, statements, declarators, operators and macro arguments */
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_SOURCE_BYTES = 1 << 30,
};

#endif
