// tests/codegen/inline-named-like-builtin.c: an inline function keeps its body if its name is only part of a builtin's.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

inline __attribute__((always_inline)) int print(int n) { return __builtin_printf("%d\n", n); }
inline __attribute__((always_inline)) int len(const char *text) { return __builtin_strlen(text); }

int main(void)
{
    CHECK(print(12) == 3 && len("four") == 4);
}
