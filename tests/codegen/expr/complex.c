// tests/codegen/expr/complex.c: complex arithmetic, conversions and parts.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

#define PAIR(type, real, imaginary) ({ _Complex type z; __real__ z = real; __imag__ z = imaginary; z; })

static _Complex double constant = 1.5 + 2.0i;

static _Complex float scale(_Complex float z, _Complex long double by)
{
    return z * by;
}

int main(void)
{
    _Complex double a = PAIR(double, 1, 2), b = PAIR(double, 3, -4);
    CHECK(a * b == PAIR(double, 11, 2) && a * b / b == a && a + b - a == b);
    CHECK(-a == PAIR(double, -1, -2) && ~a == PAIR(double, 1, -2) && a != b);
    CHECK(scale(a, b) == PAIR(float, 11, 2));
    CHECK(__real__ constant == 1.5 && __imag__ constant == 2 && (double)a == 1);
    CHECK(PAIR(float, 0, 1) && !PAIR(float, 0, 0));
    a += 1;
    a *= 2;
    CHECK(a == PAIR(double, 4, 4));
    CHECK(PAIR(int, 11, 2) / PAIR(int, 3, -4) == PAIR(int, 1, 2));

    _Complex double infinite = PAIR(double, 1 / 0.0, 0 / 0.0) * b;
    CHECK(__real__ infinite > 1e308);
}
