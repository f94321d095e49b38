/* support/config/restraint.h: what the source can forbid the compiler for one function, whatever the flags allow, with
 * `optimize("...")`, `#pragma GCC optimize` and their kin. */
#ifndef CLEF_SUPPORT_CONFIG_RESTRAINT_H
#define CLEF_SUPPORT_CONFIG_RESTRAINT_H

#include "support/config/options.h"

typedef enum Restraint {
    RESTRAIN_OPTIMIZER = 1 << 0,
    RESTRAIN_MATH = 1 << 1, /* it has none of the MathLiberty */
    RESTRAIN_FUSING = 1 << 2,
    RESTRAIN_TRAPS = 1 << 3,
    RESTRAIN_FOR_FENV = 1 << 4, /* the same, but asked for by FENV_ACCESS, which alone takes it back */
    RESTRAIN_OVERFLOW = 1 << 5,
    RESTRAIN_BUILTINS = 1 << 6,
    RESTRAIN_INLINING = 1 << 7,
    RESTRAIN_TAIL_CALLS = 1 << 8,
    RESTRAIN_FRAME = 1 << 9,
    RESTRAIN_NO_PROTECTOR = 1 << 10,
    RESTRAIN_PROTECTOR = 1 << 11,
    RESTRAIN_NULL = 1 << 12, /* there may be an object at address 0 */
    RESTRAIN_JUMP_TABLES = 1 << 13,
} Restraint;

/* What one attribute or pragma asks for. `added` and `lifted` are sets of Restraint. */
typedef struct Restraints {
    uint16_t added, lifted;
    const char *features; /* for LLVM, as in "+avx2,-fma"; NULL if none is switched */
    const char *cpu;
} Restraints;

/* These read one argument, which may be a list such as "O0,no-fast-math". They give the first item that cannot be
 * honoured, or NULL. */
const char *restraints_read_optimize(Restraints *restraints, Arena *arena, const char *list);
const char *restraints_read_target(Restraints *restraints, Arena *arena, const Options *options, const char *list);

/* Either may be NULL. */
const char *join_features(Arena *arena, const char *first, const char *second);

/* Changes a copy of the unit's options into those of one function. */
void restrain_options(CodeOptions *code, unsigned restraints);

#endif
