/* math.h: mathematics (C17 7.12), for interpreted programs. The interpreter itself has most of the functions. */
#ifndef __CLEF_MATH_H
#define __CLEF_MATH_H

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)

#ifndef __STRICT_ANSI__
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#endif

double acos(double), acosh(double), asin(double), asinh(double), atan(double), atanh(double), cbrt(double),
    ceil(double), cos(double), cosh(double), erf(double), erfc(double), exp(double), exp2(double), expm1(double),
    fabs(double), floor(double), log(double), log2(double), log10(double), log1p(double), logb(double),
    nearbyint(double), rint(double), round(double), sin(double), sinh(double), sqrt(double), tan(double), tanh(double),
    tgamma(double), trunc(double);
double atan2(double, double), copysign(double, double), fdim(double, double), fmax(double, double),
    fmin(double, double), fmod(double, double), hypot(double, double), nextafter(double, double), pow(double, double),
    remainder(double, double);
double fma(double, double, double), ldexp(double, int), scalbn(double, int), frexp(double, int *),
    modf(double, double *), remquo(double, double, int *);
int ilogb(double);
long lround(double), lrint(double);
float acosf(float), acoshf(float), asinf(float), asinhf(float), atanf(float), atanhf(float), cbrtf(float), ceilf(float),
    cosf(float), coshf(float), erff(float), erfcf(float), expf(float), exp2f(float), expm1f(float), fabsf(float),
    floorf(float), logf(float), log2f(float), log10f(float), log1pf(float), logbf(float), nearbyintf(float),
    rintf(float), roundf(float), sinf(float), sinhf(float), sqrtf(float), tanf(float), tanhf(float), tgammaf(float),
    truncf(float);
float atan2f(float, float), copysignf(float, float), fdimf(float, float), fmaxf(float, float), fminf(float, float),
    fmodf(float, float), hypotf(float, float), nextafterf(float, float), powf(float, float), remainderf(float, float);
float fmaf(float, float, float), ldexpf(float, int), scalbnf(float, int), frexpf(float, int *), modff(float, float *),
    remquof(float, float, int *);
int ilogbf(float);
long lroundf(float), lrintf(float);
double lgamma(double);
long long llround(double);

#endif
