// tests/codegen/inline-definitions.c: always_inline links with no optimiser, and GNU's `extern inline` gives way to a
// later definition.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

inline __attribute__((always_inline)) int forced(void) { return 1; }
extern inline __attribute__((gnu_inline, always_inline)) int replaced(void) { return 2; }
static int (*const early)(void) = replaced;
int use_early(void) { return replaced(); }
int replaced(void) { return 3; }

int main(void)
{
    CHECK(forced() == 1 && early() == 3 && replaced() == 3);
}
