// tests/codegen/inline-constructor.c: only the unit with a constructor's external definition has it run.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

int runs;

inline __attribute__((constructor)) void elsewhere(void) { runs += 10; }
inline __attribute__((destructor, always_inline)) void never(void) { exit(1); }
extern inline __attribute__((constructor)) void here(void) { runs += 1; }

int main(void)
{
    CHECK(runs == 1);
}
