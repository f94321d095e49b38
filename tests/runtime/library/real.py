# tests/runtime/library/real.py: maths keeps to the limits of "Relative Error as ULPs" and to "Edge Case Behavior".
# The references are exact fractions, or decimals of 60 digits; they do not use libm for the function under test.
# RUN: python3 -B %s %clef x86_64-linux-gnu -cl-std=CL3.0 -O1
# RUN: python3 -B %s %clef armv7-linux-gnueabihf -O0
import decimal
import itertools
import random
from decimal import Decimal
from fractions import Fraction
from math import copysign, factorial, floor, isfinite, isinf, isnan

from harness import FORMATS, INF, NAN, REALS, Check, run, samples, to_real

decimal.getcontext().prec = 60
PI = Decimal("3.14159265358979323846264338327950288419716939937510582097494")


def sine(x):
    return Fraction(sum((-1) ** k * x ** (2 * k + 1) / factorial(2 * k + 1) for k in range(40)))


def sinpi(x):
    if not isinstance(x, Fraction) and not isfinite(x):
        return NAN
    part = Fraction(x) - 2 * round(Fraction(x) / 2)
    return sine(PI * part.numerator / part.denominator) if part.denominator > 1 else copysign(0, x)


def cospi(x):
    return sinpi(Fraction(x) + Fraction(1, 2)) or 0.0 if isfinite(x) else NAN


def tanpi(x):
    if isfinite(x) and (2 * Fraction(x)).denominator == 1:
        sign = -1 if floor(x) % 2 else 1
        return copysign(0, sign * x) if x == floor(x) else sign * INF
    return sinpi(x) / cospi(x)


def rootn(x, n):
    if n == 0 or isnan(x) or (x < 0 and n % 2 == 0):
        return NAN
    sign = int(copysign(1, x)) if n % 2 else 1
    if x == 0 or isinf(x):
        return sign * (INF if (x == 0) == (n < 0) else 0.0)
    return sign * Fraction((Decimal(abs(x)).ln() / n).exp())


def remquo(x, y):
    if isnan(x) or isnan(y) or isinf(x) or y == 0:
        return NAN, 0
    if isinf(y):
        return x, 0
    quotient = round(Fraction(x) / Fraction(y))
    return Fraction(x) - quotient * Fraction(y) or copysign(0, x), abs(quotient) % 128 * (-1 if quotient < 0 else 1)


def fract(x, type):
    if isnan(x) or isinf(x) or x == 0:
        return x if isnan(x) else copysign(0, x)
    return min(Fraction(x) - floor(x), 1 - Fraction(1, 2 ** FORMATS[type][0]))


def length(*point):
    return Fraction(sum(Decimal(x) ** 2 for x in point).sqrt())


# An expression in a, a's value, and the result that the specification prescribes.
EDGES = [
    ("acospi(a)", {1: 0.0, -1: 1, 1.5: NAN}), ("asinpi(a)", {-0.0: -0.0, 1: 0.5}), ("atanpi(a)", {-INF: -0.5}),
    ("atan2pi(a, -fabs(a))", {INF: 0.75, -INF: -0.75, -0.0: -1}), ("atan2pi(a, fabs(a))", {INF: 0.25, -0.0: -0.0}),
    ("ceil(a)", {-0.5: -0.0}), ("rint(a)", {-0.5: -0.0, 2.5: 2}), ("round(a)", {-0.25: -0.0, 2.5: 3}),
    ("exp10(a)", {-INF: 0, 2: 100}), ("fdim(a, 1)", {NAN: NAN, 3: 2, -3: 0}), ("fmax(a, 1)", {NAN: 1, 2: 2}),
    ("maxmag(a, 2)", {-3: -3, -2: 2, NAN: 2}), ("minmag(a, 2)", {-3: 2, -2: -2, NAN: 2}),
    ("pown(a, 0)", {NAN: 1, 0: 1}), ("pown(a, -3)", {-0.0: -INF, 2: 0.125}), ("pown(a, INT_MAX)", {-1: -1}),
    ("powr(a, a)", {0: NAN, 2: 4, -2: NAN}), ("powr(a, 0)", {INF: NAN, 3: 1, NAN: NAN}),
    ("powr(a, (T)INFINITY)", {1: NAN, 0: 0}), ("powr(a, -1)", {-0.0: INF}), ("half_recip(a)", {4: 0.25}),
    ("sign(a)", {NAN: 0, -0.0: -0.0, -7: -1, INF: 1}), ("step((T)2, a)", {1: 0, 2: 1}),
    ("mix(a, 2 * a, a / 16)", {4: 5}), ("ldexp(a, 3)", {1.5: 12}),
    ("smoothstep((T)0, (T)4, a)", {-1: 0, 1: 0.15625, 9: 1}), ("clamp(a, (T)1, (T)2)", {NAN: 1, 3: 2}),
    ("modf(a, &a)", {-INF: -0.0, -2.25: -0.25}), ("(fract(a, &a), a)", {-2.25: -3, -0.0: -0.0}),
    ("(sincos(a, &a), a)", {0: 1}), ("lgamma(a)", {1: 0, 0: INF}), ("mad(a, a, a)", {3: 12}),
]
INTEGER_EDGES = [
    ("ilogb(a)", {0: -2 ** 31, NAN: 2 ** 31 - 1, INF: 2 ** 31 - 1, 9: 3}),
    ("({ int# n; frexp(a, &n); n; })", {INF: 0, NAN: 0, 9: 4}),
    ("({ int# n; lgamma_r(a, &n); n; })", {0: 0, -2: 0, -0.5: -1, 3: 1}),
]
RELATIONS = dict(isequal=lambda a, b: a == b, isnotequal=lambda a, b: a != b, isless=lambda a, b: a < b,
                 islessequal=lambda a, b: a <= b, isgreater=lambda a, b: a > b, isgreaterequal=lambda a, b: a >= b,
                 islessgreater=lambda a, b: a < b or a > b, isordered=lambda a, b: not isnan(a) and not isnan(b),
                 isunordered=lambda a, b: isnan(a) or isnan(b))


def checks_of(type):
    chance = random.Random(1)
    _, least_exponent, greatest_exponent = FORMATS[type]
    moderate = [(to_real(chance.uniform(-4, 4), type),) for _ in range(100)]
    spread = [(to_real(chance.uniform(-2, 2) * 2.0 ** chance.randint(least_exponent, greatest_exponent - 2), type),)
              for _ in range(100)]
    values = [(x,) for x in samples(type)] + moderate + spread
    for name, reference, ulps in ("sinpi", sinpi, 4), ("cospi", cospi, 4), ("tanpi", tanpi, 6):
        yield Check(type, f"{name}(a)", [type], reference, ulps, values)
    yield Check(type, "sin(a)", [type], lambda a: sine(Decimal(a)), 4, moderate)
    yield Check(type, "exp(a)", [type], lambda a: Fraction(Decimal(a).exp()), 3, moderate, widths=(1, 2, 8, 16))
    yield Check(type, "degrees(a)", [type], lambda a: Fraction(Decimal(a) * 180 / PI), 2, moderate)
    yield Check(type, "radians(a)", [type], lambda a: Fraction(Decimal(a) / 180 * PI), 2, moderate)
    yield Check(type, "cbrt(a)", [type], lambda a: rootn(a, 3), 2, values)
    yield Check(type, "rsqrt(fabs(a))", [type], lambda a: rootn(abs(a), -2), 2, values)
    yield Check(type, "rootn(a, b)", [type, "int"], rootn, 16, [(*x, n) for x in values[:150] for n in (0, -3, 2, 7)])
    yield Check(type, "fract(a, &b)", [type] * 2, lambda a, b: fract(a, type), 0, [(*x, 0) for x in values])
    yield Check(type, "({ int# n; remquo(a, b, &n); })", [type] * 2, lambda a, b: remquo(a, b)[0])
    yield Check("int", "({ int# n; remquo(a, b, &n); n; })", [type] * 2, lambda a, b: remquo(a, b)[1])

    for result, edges in (type, EDGES), ("int", INTEGER_EDGES):
        for expression, results in edges:
            if type == "float" or not expression.startswith("half_"):
                yield Check(result, expression.replace("(T)", f"({type})"), [type], results.get,
                            arguments=[(x,) for x in results])

    classes = dict(isnan=isnan, isinf=isinf, isfinite=isfinite, signbit=lambda a: copysign(1, a) < 0,
                   isnormal=lambda a: 2.0 ** least_exponent <= abs(a) < INF)
    for width, truth in (1, 1), (4, -1):
        for tests, arguments, count in (RELATIONS, "a, b", 2), (classes, "a", 1):
            for name, test in tests.items():
                yield Check("int", f"convert_int#({name}({arguments}))", [type] * count,
                            lambda *x, test=test, truth=truth: truth * test(*x), widths=[width])

    finite = [x for x in samples(type) if isfinite(x) and x]
    points = list(itertools.product(finite, finite)) + [(1.1 * 2.0 ** -450, 2.0 ** 560)] * (type == "double")
    yield Check(type, f"length(({type}3)(a, b, 0))", [type] * 2, length, 4, points, [1])
    yield Check(type, f"normalize(({type}2)(a, b)).x", [type] * 2, lambda a, b: Fraction(a) / length(a, b), 4,
                points, [1])
    directions = {(-INF, 5): -1, (-5, INF): -0.0, (-0.0, 0): -0.0, (1, NAN): NAN, (INF, NAN): NAN}
    yield Check(type, f"normalize(({type}2)(a, b)).x", [type] * 2, lambda *p: directions[p], 0, directions, [1])


run([check for type in REALS for check in checks_of(type)])
