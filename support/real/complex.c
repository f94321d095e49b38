/* support/real/complex.c: products and quotients of complex numbers. The textbook formulas overflow early, and turn
 * infinities into NaNs. So the operands are scaled first, and an infinity that was lost is recovered (C17 G.5.1). */
#include "support/real/real.h"

static bool is_infinite(RealPair z)
{
    return real_is_infinite(z.real) || real_is_infinite(z.imaginary);
}

static bool is_finite(RealPair z)
{
    return real_is_finite(z.real) && real_is_finite(z.imaginary);
}

static bool is_lost(RealPair z)
{
    return real_is_nan(z.real) && real_is_nan(z.imaginary);
}

static Real direction_of_part(Real part, bool of_infinity)
{
    if (!of_infinity && !real_is_nan(part))
        return part;
    return real_with_sign(real_is_infinite(part) ? REAL_ONE : REAL_ZERO, real_has_sign(part));
}

/* A finite number that points the same way. */
static RealPair direction_of(RealPair z)
{
    return (RealPair){direction_of_part(z.real, is_infinite(z)), direction_of_part(z.imaginary, is_infinite(z))};
}

static RealPair times(RealPair z, Real factor)
{
    return (RealPair){QUAD_MULTIPLY(factor, z.real), QUAD_MULTIPLY(factor, z.imaginary)};
}

static RealPair scaled(RealPair z, int exponent)
{
    return (RealPair){real_scale(z.real, exponent), real_scale(z.imaginary, exponent)};
}

static int exponent_of(RealPair z)
{
    return is_finite(z) ? MAX(real_exponent(z.real), real_exponent(z.imaginary)) : 0;
}

static RealPair conjugate(RealPair z)
{
    return (RealPair){z.real, real_is_nan(z.imaginary) ? z.imaginary : real_negate(z.imaginary)};
}

static RealPair plain_product(RealPair x, RealPair y)
{
    return (RealPair){QUAD_SUBTRACT(QUAD_MULTIPLY(x.real, y.real), QUAD_MULTIPLY(x.imaginary, y.imaginary)),
                      QUAD_ADD(QUAD_MULTIPLY(x.real, y.imaginary), QUAD_MULTIPLY(x.imaginary, y.real))};
}

RealPair real_complex_product(RealPair x, RealPair y)
{
    RealPair z = plain_product(x, y);
    if (is_finite(x) && is_finite(y) && !is_finite(z))
        return scaled(plain_product(scaled(x, -exponent_of(x)), scaled(y, -exponent_of(y))),
                      exponent_of(x) + exponent_of(y));
    if (is_lost(z) && (is_infinite(x) || is_infinite(y)))
        return times(plain_product(direction_of(x), direction_of(y)), REAL_INFINITY);
    return z;
}

RealPair real_complex_quotient(RealPair x, RealPair y)
{
    RealPair divisor = scaled(y, -exponent_of(y));
    RealPair z = plain_product(scaled(x, -exponent_of(x)), conjugate(divisor));
    Real norm = plain_product(divisor, conjugate(divisor)).real;
    z = scaled((RealPair){QUAD_DIVIDE(z.real, norm), QUAD_DIVIDE(z.imaginary, norm)}, exponent_of(x) - exponent_of(y));
    if (!is_lost(z))
        return z;
    if (real_is_zero(norm))
        return times(x, real_with_sign(REAL_INFINITY, real_has_sign(y.real)));
    if (is_infinite(x) && is_finite(y))
        return times(plain_product(direction_of(x), conjugate(divisor)), REAL_INFINITY);
    if (is_infinite(y) && is_finite(x))
        return times(plain_product(scaled(x, -exponent_of(x)), conjugate(direction_of(y))), REAL_ZERO);
    return z;
}
