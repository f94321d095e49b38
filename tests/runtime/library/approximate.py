# tests/runtime/library/approximate.py: the half_ functions keep to their 8192 ulp and their edge cases, and the native_
# ones to the errors that docs/device-library.md states. Python's doubles are exact enough to judge them.
# RUN: python3 -B %s %clef x86_64-linux-gnu -O2 -march=native -cl-fast-relaxed-math -fno-finite-math-only -fsigned-zeros
# RUN: python3 -B %s %clef x86_64-linux-gnu -O1
# RUN: python3 -B %s %clef armv7-linux-gnueabihf -O0
import math
import random
import struct
from dataclasses import dataclass

from harness import INF, NAN, Check, run

chance = random.Random(1)


def floats(values):
    return [struct.unpack("f", struct.pack("f", x)) for x in values]


def between(low, high):
    return floats(chance.uniform(low, high) for _ in range(2000))


@dataclass
class Near(Check):
    relative: float = 0
    absolute: float = 0

    def accepts(self, found, expected):
        return abs(found - expected) <= max(self.relative * abs(expected), self.absolute)


def near(name, reference, arguments, **errors):
    count = len(arguments[0])
    return Near("float", f"{name}({', '.join('ab'[:count])})", ["float"] * count, reference, arguments=arguments,
                **errors)


def exactly(name, results):
    cases = [(case if isinstance(case, tuple) else (case,), result) for case, result in results]
    expected = {repr(case): result for case, result in cases}  # unlike its value, the text of -0.0 is not that of 0.0
    count = len(cases[0][0])
    return Check("float", f"{name}({', '.join('ab'[:count])})", ["float"] * count, lambda *case: expected[repr(case)],
                 arguments=[case for case, _ in cases], widths=(1, 8))


HALF = 8192 * 2.0 ** -24
RIGHT_ANGLES = floats(n * math.pi / 2 for n in range(1, 41722))  # where the reduction loses most
POSITIVE = floats(2 ** x for x, in between(-149, 127.9)) + between(0.5, 2) + between(0.999, 1.001)
NOT_FINITE = [(INF, NAN), (-INF, NAN), (NAN, NAN)]


def checks():
    for name in "sin", "cos", "tan":
        reference = getattr(math, name)
        yield near(f"half_{name}", reference, RIGHT_ANGLES + between(-65536, 65536), relative=HALF, widths=[4])
        yield near(f"native_{name}", reference, between(-100, 100) + between(-1e-3, 1e-3), relative=5e-7)
        yield exactly(f"half_{name}", [(0.0, reference(0.0)), (-0.0, reference(-0.0)), *NOT_FINITE])
    for name, bound in ("sin", 1), ("cos", 1), ("tan", INF):  # outside the domain, a result is still a number
        yield near(f"native_{name}", lambda x: 0, POSITIVE + [(-x,) for x, in POSITIVE], absolute=bound)
    for name, base in ("exp", math.e), ("exp2", 2), ("exp10", 10):
        def power(x, base=base):
            return base ** x
        ends = [math.log(2, base) * x for x in (-125.9999, 127.9999)]
        yield near(f"half_{name}", power, between(*ends) + floats(ends), relative=1e-5)
        yield near(f"native_{name}", power, between(-math.log(1e4, base), math.log(1e4, base)), relative=1e-6)
        yield exactly(f"native_{name}", [(0.0, 1), (-INF, 0), (-2.0 ** 100, 0), (-200.0, 0), (128.0, INF),
                                         (2.0 ** 100, INF), (INF, INF), (NAN, NAN)])
    for name in "log", "log2", "log10":
        yield near(f"native_{name}", getattr(math, name), POSITIVE, relative=5e-7)
        yield exactly(f"half_{name}", [(1.0, 0), (0.0, -INF), (-0.0, -INF), (-1.0, NAN), (-INF, NAN), (INF, INF),
                                       (NAN, NAN)])
    yield exactly("native_exp2", [(float(n), 2.0 ** n) for n in range(-126, 128)])
    yield exactly("native_log2", [(2.0 ** n, n) for n in range(-149, 128)])
    powers = [(x, *floats([size / math.log2(x)])[0])
              for (x,), (size,) in zip(POSITIVE[::3], between(-125, 127)) if x != 1]
    yield near("half_powr", math.pow, powers, relative=5e-5)
    yield near("native_powr", math.pow, [x + y for x, y in zip(between(0.05, 4), between(-2.4, 2.4))], relative=2e-6)
    yield exactly("half_powr", [((0.0, 2.0), 0), ((-0.0, 3.0), 0), ((0.0, -1.0), INF), ((0.0, 0.0), NAN),
                                ((5.0, 0.0), 1), ((INF, 0.0), NAN), ((1.0, INF), NAN), ((1.0, 9.0), 1),
                                ((-2.0, 2.0), NAN), ((0.5, INF), 0), ((INF, -1.0), 0), ((NAN, 0.0), NAN)])
    yield exactly("native_rsqrt", [(4.0, 0.5), (0.0, INF), (INF, 0), (-1.0, NAN)])
    yield exactly("native_sqrt", [(4.0, 2), (0.0, 0), (INF, INF), (-1.0, NAN)])
    yield exactly("native_recip", [(4.0, 0.25), (-0.0, -INF), (INF, 0)])
    yield exactly("native_divide", [((3.0, 4.0), 0.75), ((1.0, 0.0), INF)])


run(list(checks()))
