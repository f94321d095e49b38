// tests/codegen/expr/complex-with-real.c: a real operand has no imaginary part to spoil an infinity or a zero's sign.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

#define INFINITE __builtin_inf()
#define IS(z, real, imaginary)                                                                                         \
    (__real__(z) == (real) && __imag__(z) == (imaginary) &&                                                            \
     !__builtin_signbit(__imag__(z)) == !__builtin_signbit(imaginary))
#define RESULTS(far, below, above, two)                                                                                \
    {far * two, two * far, far / two, below + two, two + below, below - two, two - above,                              \
     two / (1 + 1.0i), below + (_Complex double)two}

static void check(const _Complex double *z)
{
    CHECK(IS(z[0], INFINITE, 2.0) && IS(z[1], INFINITE, 2.0) && IS(z[2], INFINITE, 0.5));
    CHECK(IS(z[3], 3, -0.0) && IS(z[4], 3, -0.0) && IS(z[5], -1, -0.0) && IS(z[6], 1, -0.0));
    CHECK(IS(z[7], 1, -1.0) && IS(z[8], 3, 0.0));
}

#define FAR __builtin_complex(INFINITE, 1.0)
#define BELOW __builtin_complex(1.0, -0.0)
#define ABOVE __builtin_complex(1.0, 0.0)
static const _Complex double folded[] = RESULTS(FAR, BELOW, ABOVE, 2);

int main(void)
{
    volatile _Complex double far = FAR, below = BELOW, above = ABOVE;
    volatile float two = 2;
    check(folded);
    check((_Complex double[])RESULTS(far, below, above, two));
    far *= two;
    below++;
    CHECK(IS(far, INFINITE, 2.0) && IS(below, 2, -0.0));
    two *= above + 1;
    _Complex int whole = 7 + 9i;
    CHECK(two == 4 && whole / 2 == 3 + 4i && 1 - whole == -6 - 9i && (two < 5) * whole == whole);
}
