"""Runs expressions that call builtins over lists of arguments, and compares the results with Python's.

A case is run as `python3 CASE.py CLEF TARGET [FLAG]...`, in a folder of its own.
"""

import itertools
import math
import struct
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

CODES = dict(char="b", uchar="B", short="h", ushort="H", int="i", uint="I", long="q", ulong="Q",
             half="e", float="f", double="d")
INTEGERS, REALS = list(CODES)[:8], list(CODES)[8:]
FORMATS = dict(half=(11, -14, 15), float=(24, -126, 127), double=(53, -1022, 1023))  # precision, range of exponents
INF, NAN = math.inf, math.nan


def bits(type):
    return struct.calcsize(CODES[type]) * 8


def limits(type):
    return (0, 2 ** bits(type) - 1) if type[0] == "u" else (-2 ** (bits(type) - 1), 2 ** (bits(type) - 1) - 1)


def wrap(value, type):
    return (value - limits(type)[0]) % 2 ** bits(type) + limits(type)[0]


def saturate(value, type):
    return min(max(value, limits(type)[0]), limits(type)[1])


def last_place(value, type):
    precision, least_exponent, _ = FORMATS[type]
    value = abs(Fraction(value))
    exponent = value.numerator.bit_length() - value.denominator.bit_length()
    exponent -= value < Fraction(2) ** exponent
    return Fraction(2) ** (max(exponent if value else least_exponent, least_exponent) - precision + 1)


ROUNDERS = dict(rte=round, rtz=math.trunc, rtp=math.ceil, rtn=math.floor)


def to_real(value, type, mode="rte"):
    """IEEE 754's rounding of an exact value."""
    if isinstance(value, float) and not math.isfinite(value) or value == 0:
        return float(value)
    unit, sign = last_place(value, type), -1 if value < 0 else 1
    rounded = abs(ROUNDERS[mode](Fraction(value) / unit) * unit)
    precision, _, greatest_exponent = FORMATS[type]
    greatest = (2 ** precision - 1) * 2 ** (greatest_exponent - precision + 1)
    if rounded > greatest:
        rounded = INF if mode in ("rte", "rtp" if sign > 0 else "rtn") else greatest
    return math.copysign(rounded, sign)


def samples(type):
    if type in REALS:
        precision, least_exponent, greatest_exponent = FORMATS[type]
        extremes = [2.0 ** (least_exponent - precision + 1), 2.0 ** least_exponent, 1.75 * 2.0 ** greatest_exponent]
        magnitudes = [0.0, 1e-9, 0.3, 0.5, 1.0, 1.5, 2.0, 2.5, 7.0, 1000.7, 1e20, *extremes, INF]
        return [to_real(sign * value, type) for value in magnitudes for sign in (1, -1)] + [NAN]
    least, greatest = limits(type)
    values = (0, 1, 5, -1, -6, least, least + 1, greatest, greatest - 1, 0x9E3779B97F4A7C15, 2 ** (bits(type) // 2))
    return sorted({wrap(value, type) for value in values})


@dataclass
class Check:
    """`expression` uses a, b and c, and # for the width. `reference` gives the exact result, or None if any will do."""
    result: str
    expression: str
    parameters: list
    reference: object
    ulps: float = 0
    arguments: list = None
    widths: tuple = (1, 3)

    def cases(self, width):
        cases = list(self.arguments or itertools.product(*map(samples, self.parameters)))
        return cases + cases[:1] * (-len(cases) % width)

    def accepts(self, found, expected):
        if expected is None or self.result in INTEGERS:
            return expected is None or found == wrap(int(expected), self.result)
        nearest = to_real(expected, self.result)
        if self.ulps and expected != 0 and math.isfinite(nearest) and math.isfinite(found):
            return abs(Fraction(found) - Fraction(expected)) <= self.ulps * last_place(expected, self.result)
        return repr(found) == repr(nearest)


def function_text(name, check, width):
    """Each argument, and the result, is an array whose items take 8 bytes' room."""
    count, suffix = len(check.cases(width)), str(width) if width > 1 else ""
    lines = [f"__attribute__((noinline)) static void {name}(global long *data) {{",
             f"for (volatile int i = 0; i < {count // width}; i++) {{"]
    for index, type in enumerate(check.parameters):
        array = f"(global {type} *)(data + {index * count})"
        value = f"vload{width}(i, {array})" if suffix else f"({array})[i]"
        lines.append(f"{type}{suffix} {'abc'[index]} = {value};")
    lines.append(f"{check.result}{suffix} result = {check.expression.replace('#', suffix)};")
    array = f"(global {check.result} *)(data + {len(check.parameters) * count})"
    return "\n".join(lines + [f"vstore{width}(result, i, {array});" if suffix else f"({array})[i] = result;", "}}"])


def run(checks):
    clef, target, *flags = sys.argv[1:]
    runs = [(check, width) for check in checks for width in check.widths]
    functions, calls, data, offsets = [], [], bytearray(), []
    for index, (check, width) in enumerate(runs):
        functions.append(function_text(f"check_{index}", check, width))
        calls.append(f"check_{index}(data + {len(data) // 8});")
        for type, column in zip(check.parameters, zip(*check.cases(width))):
            data += struct.pack(f"{len(column)}{CODES[type]}", *column).ljust(8 * len(column), b"\0")
        offsets.append(len(data))
        data += bytes(8 * len(check.cases(width)))
    Path("checks.cl").write_text("\n".join(["#pragma OPENCL EXTENSION cl_khr_fp16 : enable", *functions,
                                            "kernel void test(global long *data) {", *calls, "}\n"]))
    output = subprocess.run(["sh", Path(__file__).parent / "run.sh", clef, target, "checks.cl", *flags], input=data,
                            stdout=subprocess.PIPE, check=True).stdout

    wrong = 0
    for (check, width), offset in zip(runs, offsets):
        cases = check.cases(width)
        results = struct.unpack_from(f"{len(cases)}{CODES[check.result]}", output, offset)
        faults = [(case, found) for case, found in zip(cases, results)
                  if not check.accepts(found, check.reference(*case))]
        wrong += len(faults)
        for case, found in faults[:2]:
            expected = check.reference(*case)
            print(f"{check.expression} of {check.parameters}, width {width}: {case} gave {found}, not",
                  to_real(expected, check.result) if check.result in REALS else expected)
    print(f"{sum(len(check.cases(width)) for check, width in runs)} results, {wrong} wrong")
    sys.exit(wrong > 0)
