# tests/runtime/library/convert.py: conversions, and halves, round and saturate as exact arithmetic says.
# RUN: python3 -B %s %clef x86_64-linux-gnu -cl-std=CL3.0 -O1
# RUN: python3 -B %s %clef armv7-linux-gnueabihf -O0
import math
import struct

from harness import INTEGERS, REALS, ROUNDERS, Check, limits, run, samples, saturate, to_real

NEAR_POWERS = [sign * (2 ** power + step) for power in (7, 8, 11, 15, 16, 24, 25, 31, 32, 53, 54, 63, 64)
               for sign in (1, -1) for step in (-129, -1, -0.5, 0, 1, 3, 2 ** (power - 24) + 1)]


def sources(type):
    near = [to_real(x, type) if type in REALS else saturate(int(x), type) for x in NEAR_POWERS]
    return [(x,) for x in samples(type) + sorted(set(near))]


def to_integer(x, type, mode, saturates):
    whole = 0 if math.isnan(x) else x if math.isinf(x) else ROUNDERS[mode](x)
    if saturates:
        return saturate(whole, type)
    is_in_range = not math.isnan(x) and limits(type)[0] <= whole <= limits(type)[1]
    return whole if is_in_range or isinstance(x, int) else None


def conversion(source, result, mode, saturation=""):
    def reference(x):
        if result in REALS:
            return to_real(x, result, mode or "rte")
        return to_integer(x, result, mode or "rtz", saturation)
    name = f"convert_{result}#{saturation}{mode and '_' + mode}"
    return Check(result, f"{name}(a)", [source], reference, arguments=sources(source))


def half_value(bits):
    return struct.unpack("e", struct.pack("H", bits))[0]


def half_store(source, mode):
    near = [sign * (half_value(bits) + half_value(bits + 1) * weight) / (1 + weight) * factor
            for bits in (0, 1, 0x3FF, 0x400, 0x3BFF, 0x3C00, 0x7BFE) for sign in (1, -1) for weight in (0, 1)
            for factor in (1, 1 - 2 ** -20, 1 + 2 ** -45)]
    values = samples(source) + near + [65504.0, 65519.0, 65520.0, -65520.0, 65536.0]
    return Check("ushort", f"({{ ushort# bits; vstore_half#{mode and '_' + mode}(a, 0, (half *)&bits); bits; }})",
                 [source], lambda x: struct.unpack("H", struct.pack("e", to_real(x, "half", mode or "rte")))[0],
                 arguments=[(to_real(x, source),) for x in values])


MODES = ["", *ROUNDERS]
run([*(conversion(source, result, "", saturation) for source in INTEGERS + REALS for result in INTEGERS
       for saturation in ("", "_sat")),
     *(conversion(source, result, mode, saturation) for source in REALS for result in ("uchar", "int", "ulong")
       for mode in ROUNDERS for saturation in ("", "_sat")),
     *(conversion(source, result, mode) for source in INTEGERS[2:] + REALS for result in REALS for mode in MODES),
     *(half_store(source, mode) for source in ("float", "double") for mode in MODES),
     Check("float", "vload_half#(0, (half *)&a)", ["ushort"], half_value, widths=(1, 16),
           arguments=[(bits,) for bits in (*range(0, 0x10000, 31), 0x3FF, 0x400, 0x7C00, 0x8000, 0xFC00)])])
