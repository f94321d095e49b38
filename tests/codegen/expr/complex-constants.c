// tests/codegen/expr/complex-constants.c: folded products and quotients keep their range, and their infinities (C17 G.5.1).
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

_Complex float one = (1e30f + 1e30fi) / (1e30f + 1e30fi);
_Complex double large = 1.0 / 0x1p-600i, by_zero = (1.0 + 1.0i) / (0.0 + 0.0i);
_Complex double infinite = __builtin_complex(__builtin_inf(), __builtin_inf()) * (1.0 + 0.0i);
_Complex int whole = (3 + 4i) * (1 + 2i) / (1 + 0i);

int main(void)
{
    CHECK(one == 1 && large == -0x1p600i && whole == -5 + 10i);
    CHECK(__builtin_isinf(__real__ by_zero) && __builtin_isinf(__real__ infinite));
}
