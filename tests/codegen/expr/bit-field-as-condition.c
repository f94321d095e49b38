// tests/codegen/expr/bit-field-as-condition.c: in `a ?: b`, a bit-field is promoted by its width.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

struct { unsigned narrow : 3, full : 32; } bits;

int main(void)
{
    CHECK((bits.narrow ?: -1) < 0 && (bits.full ?: -1) > 0);
    bits.narrow = 5;
    CHECK((bits.narrow ?: -1) - 6 < 0);
}
