"""Kernels read and write each format as OpenCL C's "Conversion Rules" say, and get its border colour."""
# RUN: for way in --native --check=all --target=armv7-linux-gnueabihf; do python3 -B %s %clef $way; done

import math
import struct

from common import expect, listed, run, single

INTEGERS = [f"{sign}_int{bits}" for sign in ("signed", "unsigned") for bits in (8, 16, 32)]
REALS = ["snorm_int8", "snorm_int16", "unorm_int8", "unorm_int16", "half_float", "float"]
BYTES = [name for name in INTEGERS + REALS if name.endswith("int8")]
PACKED = {"unorm_short_565": [5, 6, 5], "unorm_short_555": [5, 5, 5], "unorm_int_101010": [10, 10, 10],
          "unorm_int_101010_2": [10, 10, 10, 2]}
FORMATS = [(order, name) for orders, names in [
    (["r", "a", "rg", "ra", "rgba"], INTEGERS + REALS), (["bgra", "argb", "abgr"], BYTES),
    (["intensity", "luminance"], REALS), (["srgba", "sbgra"], ["unorm_int8"]), (["rgb"], list(PACKED)[:3]),
    (["rgba"], ["unorm_int_101010_2"]), (["depth"], ["unorm_int16", "float"])] for order in orders for name in names]

COLORS = {"f": [0.25, -2.0, 0.7, 1e6, math.nan, -0.5, 1e-3, 1.0], "i": [5, -2**31, 2**31 - 1, -129, 128, -1, 40000, 0],
          "ui": [5, 2**32 - 1, 256, 255, 65536, 2**31, 40000, 0]}
TYPES = {"f": "float", "i": "int", "ui": "uint"}


def suffix_of(name):
    return "i" if name.startswith("signed") else "ui" if name.startswith("unsigned") else "f"


def channels_of(order):
    return "r" if order in ("intensity", "luminance", "depth") else order.removeprefix("s")


def limits(name, channel):
    bits = PACKED[name][channel] if name in PACKED else int(name.split("int")[1])
    return (-2**(bits - 1), 2**(bits - 1) - 1) if name.startswith("s") else (0, 2**bits - 1)


def encode(order, name, channel, value):
    if name == "float":
        return single(value)
    if name == "half_float":
        return math.inf if value > 65520 else struct.unpack("e", struct.pack("e", value))[0]
    least, greatest = limits(name, channel)
    if order in ("srgba", "sbgra") and channel < 3:
        value = 1.055 * value**(1 / 2.4) - 0.055 if value >= 0.0031308 else 12.92 * value
    if suffix_of(name) == "f":
        value = 0 if math.isnan(value) else round(single(single(value) * greatest))
    return min(max(value, least), greatest)


def decode(order, name, channel, stored):
    if "norm" not in name:
        return stored
    value = max(stored / limits(name, channel)[1], -1)
    if order in ("srgba", "sbgra") and channel < 3:
        return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055)**2.4
    return value


def round_trip(order, name, color):
    """Gives the pixel's numbers as they lie in memory, and the colour that is read from them."""
    letters = channels_of(order)
    stored = [encode(order, name, i, color["rgba".index(letter)]) for i, letter in enumerate(letters)]
    lanes = {letter: decode(order, name, i, stored[i]) for i, letter in enumerate(letters)}
    lanes |= dict.fromkeys({"intensity": "gba", "luminance": "gb"}.get(order, ""), lanes.get("r"))
    if name in PACKED:
        stored = [sum(number << sum(PACKED[name][i + 1:]) for i, number in enumerate(stored))]
    return stored, [lanes.get(letter, int(letter == "a")) for letter in "rgba"]


source = "constant sampler_t to_border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;\n"
for suffix, kind, shape in [*((suffix, kind, "") for suffix, kind in TYPES.items()), ("f", "float", "_depth")]:
    source += f"""__attribute__((noinline)) void try_{suffix}{shape}(read_write image2d{shape}_t image,
        read_only image2d{shape}_t same, constant {kind}4 *colors, global {kind}4 *out) {{
    for (int x = 0; x < 2; x++) write_image{suffix}(image, (int2)(x, 0), colors[x]{".x" if shape else ""});
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    for (int x = 0; x < 2; x++) out[x] = read_image{suffix}(image, (int2)(x, 0));
    out[2] = read_image{suffix}(same, to_border, (int2)(2, 0)); }}\n"""
parameters = [f"constant {kind}4 *colors_{suffix}" for suffix, kind in TYPES.items()]
values = {f"colors_{suffix}": listed(colors) for suffix, colors in COLORS.items()}
body = ""
for i, (order, name) in enumerate(FORMATS):
    suffix, shape = suffix_of(name), "_depth" if order == "depth" else ""
    parameters += [f"read_write image2d{shape}_t image{i}", f"read_only image2d{shape}_t same{i}",
                   f"global {TYPES[suffix]}4 *out{i}"]
    values |= {f"image{i}": f"image:2x1:{order}:{name}", f"same{i}": f"image{i}", f"out{i}": "zeros:3"}
    body += f"try_{suffix}{shape}(image{i}, same{i}, colors_{suffix}, out{i});\n"
results = run(f"{source}kernel void k({', '.join(parameters)}) {{\n{body}}}\n", values)


def comparable(numbers, name):
    """A floating-point number is printed with just enough digits for its own type."""
    if name not in ("float", "half_float"):
        return numbers
    code = "f" if name == "float" else "e"
    return [12345 if math.isnan(x) else struct.unpack(code, struct.pack(code, x))[0] for x in numbers]


for i, (order, name) in enumerate(FORMATS):
    colors = COLORS[suffix_of(name)]
    (first, first_color), (second, second_color) = (round_trip(order, name, colors[at:at + 4]) for at in (0, 4))
    expect(f"the pixels of {order} {name}", comparable(results[f"image{i}"], name), comparable(first + second, name))
    wanted = first_color + second_color + [0, 0, 0, int("a" not in channels_of(order) and order != "intensity")]
    if order == "depth":
        wanted = [wanted[at - at % 4] for at in range(len(wanted))]
    expect(f"the colours of {order} {name}", comparable(results[f"out{i}"], name), comparable(wanted, name), 2e-7)
