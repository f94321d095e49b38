# tests/runtime/library/half.py: arithmetic on halves rounds once after each operation, and their maths is within 1 ulp.
# real.py and convert.py have the edge cases and the rounding modes.
# RUN: for llc in llc-14 ""; do test -n "$llc" && export CLEF_LLC=$llc || unset CLEF_LLC; \
# RUN:     python3 -B %s %clef x86_64-linux-gnu -O2 && \
# RUN:     python3 -B %s %clef x86_64-linux-gnu -O2 -march=native && \
# RUN:     python3 -B %s %clef armv7-linux-gnueabihf -O1 || exit 1; done
import itertools
import math
import operator
import random
import struct
from fractions import Fraction

from harness import NAN, Check, run, samples, to_real

chance = random.Random(1)


def value(bits):
    return struct.unpack("e", struct.pack("H", bits))[0]


def rounded(x):
    return to_real(x, "half")


def some(count, least=0, greatest=0x7BFF):
    return [tuple(chance.choice((1, -1)) * value(chance.randint(least, greatest)) for _ in range(count))
            for _ in range(320)]


def divide(a, b):
    return a / b if b else a * math.copysign(math.inf, b)


def next_after(a, b):
    if math.isnan(a) or math.isnan(b) or a == b:
        return b if a == b else NAN
    if a == 0:
        return math.copysign(value(1), b)
    return value(struct.unpack("H", struct.pack("e", a))[0] + (1 if (a < b) == (a > 0) else -1))


def checks():
    pairs = list(itertools.product(samples("half"), repeat=2)) + some(2) + some(2, 0x3000, 0x4800) + some(2, 0, 0x900)
    for sign, operation in ("+", operator.add), ("-", operator.sub), ("*", operator.mul), ("/", divide):
        yield Check("half", f"a {sign} b", ["half"] * 2, operation, arguments=pairs, widths=(1, 3, 8))
    yield Check("half", "-a", ["half"], operator.neg)
    yield Check("half", "nextafter(a, b)", ["half"] * 2, next_after, arguments=pairs)
    yield Check("half", "copysign(fabs(a), b)", ["half"] * 2, math.copysign, arguments=some(2))
    yield Check("half", "a < b ? a : b", ["half"] * 2, lambda a, b: a if a < b else b, arguments=pairs)
    yield Check("half", "a + b - a", ["half"] * 2, lambda a, b: rounded(a + b) - a, arguments=[(2048, 1), *pairs])
    yield Check("half", "(a += 1, a *= b)", ["half"] * 2, lambda a, b: rounded(a + 1) * b, arguments=some(2))
    # A product that is a tie, and an addend that a float's sum would lose.
    ties = [(1.5 * sign, 683.5 + n, tiny) for n in range(0, 32) for sign in (1, -1) for tiny in (value(1), -value(1))]
    ties += [(3.0 * sign, 683.0 + 2 * n, tiny) for n in range(8) for sign in (1, -1) for tiny in (value(1), -value(1))]
    yield Check("half", "fma(a, b, c)", ["half"] * 3, lambda a, b, c: Fraction(a) * Fraction(b) + Fraction(c),
                arguments=ties + some(3))
    yield Check("half", "sqrt(fabs(a))", ["half"], lambda a: math.sqrt(abs(a)), arguments=some(1))

    for source, nudge in ("float", 2 ** -23), ("double", 2 ** -52):
        near_ties = [(to_real((value(bits) + min(value(bits + 1), 65536)) / 2 * factor, source),)
                     for bits in (*range(0, 0x7C00, 101), 0x3FF, 0x7BFF) for factor in (1, -1, 1 + nudge, nudge - 1)]
        yield Check("half", "convert_half#(a)", [source], float, arguments=near_ties, widths=(1, 4, 16))
        yield Check(source, f"convert_{source}#(a)", ["half"], float, widths=(1, 16),
                    arguments=[(value(bits),) for bits in (*range(0, 0x10000, 61), 0x3FF, 0x400, 0x7C00, 0x8000)])

    below_one = [(abs(x),) for x, in some(1, 1, 0x3BFF)]
    for name in ("acos asin asinh atan atanh cos cosh erf erfc exp expm1 lgamma log log2 log10 log1p sin sinh tan "
                 "tanh").split():
        yield Check("half", f"{name}(a)", ["half"], getattr(math, name), 1, below_one, widths=[2])
    yield Check("half", "dot((half2)(a, b), (half2)(b, a))", ["half"] * 2, lambda a, b: 2 * a * b, 1, some(2), [1])


run(list(checks()))
