"""Each shape of image is sampled as OpenCL C's "Image Addressing and Filtering" says, in each mode, whether the sampler
is an argument or a constant. The numbers are such that no step is rounded."""
# RUN: for way in --native --check=races,uninitialized; do python3 -B %s %clef $way; done

import itertools
import math
import random

from common import expect, listed, run

# Their sizes, their dimensions, and the lanes of their coordinates.
SHAPES = {"image1d": ([4], 1, "x"), "image1d_array": ([4, 3], 1, "xy"), "image2d": ([4, 3], 2, "xy"),
          "image2d_array": ([2, 3, 2], 2, "xyzw"), "image3d": ([3, 2, 4], 3, "xyzw")}
SAMPLERS = [(addressing, kind, is_normalized)
            for addressing in ("clamp_to_edge", "clamp", "repeat", "mirrored_repeat")
            for kind in ("nearest", "linear") for is_normalized in (False, True)
            if is_normalized or "repeat" not in addressing]
random.seed(1)
POINTS = [[random.randrange(-12, 21) / 8 for _ in range(4)] for _ in range(40)] + [[x] * 4 for x in (0, 1, 0.5, 4096)]


def taps(s, size, addressing, kind, is_normalized):
    """The indexes along one axis that count, with their weights."""
    if addressing == "repeat":
        s -= math.floor(s)
    if addressing == "mirrored_repeat":
        s = abs(s - 2 * round(0.5 * s))
    u = s * size if is_normalized else s
    first = math.floor(u - 0.5)
    pairs = [(math.floor(u), 1)] if kind == "nearest" else [(first, 1 - (u - 0.5 - first)), (first + 1, u - 0.5 - first)]
    return [(i % size if addressing == "repeat" else i if addressing == "clamp" else min(max(i, 0), size - 1), weight)
            for i, weight in pairs]


def sample(sizes, dimensions, sampler, point):
    """Each pixel holds its own number, from 1, and the border is 0."""
    axes = [taps(s, size, *sampler) if axis < dimensions else [(min(max(round(s), 0), size - 1), 1)]
            for axis, (s, size) in enumerate(zip(point, sizes))]
    return sum(math.prod(weight for _, weight in corner) *
               (1 + sum(i * math.prod(sizes[:axis]) for axis, (i, _) in enumerate(corner)))
               for corner in itertools.product(*axes) if all(0 <= i < size for (i, _), size in zip(corner, sizes)))


source, body, parameters = "", "", ["constant float4 *points"]
values, wanted = {"points": listed(x for point in POINTS for x in point)}, {}
for i, (addressing, kind, is_normalized) in enumerate(SAMPLERS):
    source += (f"constant sampler_t constant{i} = CLK_ADDRESS_{addressing.upper()} | CLK_FILTER_{kind.upper()} | "
               f"CLK_NORMALIZED_COORDS_{str(is_normalized).upper()};\n")
    parameters.append(f"sampler_t given{i}")
    values[f"given{i}"] = f"{addressing},{kind}" + ",normalized" * is_normalized

for shape, (sizes, dimensions, lanes) in SHAPES.items():
    size, count = "x".join(map(str, sizes)), math.prod(sizes)
    parameters += [f"{shape}_t {shape}_reals", f"{shape}_t {shape}_integers", f"global float *{shape}_out"]
    values[f"{shape}_reals"] = f"image:{size}:{listed(x for n in range(count) for x in (n + 1, 0, 0, 0))}"
    values[f"{shape}_integers"] = f"image:{size}:r:signed_int16:range:1:{count + 1}"
    reads = []
    for i, sampler in enumerate(SAMPLERS):
        reads.append((f"read_imagef({shape}_reals, given{i}, point.{lanes})", sampler, float))
        if shape == "image2d":
            reads.append((f"read_imagef({shape}_reals, constant{i}, point.{lanes})", sampler, float))
        if sampler[1] == "nearest":
            reads.append((f"read_imagei({shape}_integers, given{i}, point.{lanes})", sampler, float))
        if sampler[1:] == ("nearest", False):
            reads.append((f"read_imagef({shape}_reals, constant{i}, convert_int4(point).{lanes})", sampler, int))
    body += "".join(f"*{shape}_out++ = {call}.x;\n" for call, _, _ in reads)
    wanted[f"{shape}_out"] = [sample(sizes, dimensions, sampler, [convert(s) for s in point])
                              for point in POINTS for _, sampler, convert in reads]
    values[f"{shape}_out"] = f"zeros:{len(wanted[f'{shape}_out'])}"

results = run(f"{source}kernel void k({', '.join(parameters)}) {{\n"
              f"for (int i = 0; i < {len(POINTS)}; i++) {{ float4 point = points[i];\n{body}}} }}\n", values)
for name, numbers in wanted.items():
    expect(name, results[name], numbers, 1e-5)
