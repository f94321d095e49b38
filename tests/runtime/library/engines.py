# tests/runtime/library/engines.py: machine code and the interpreter agree on every row of builtins.def that the device
# offers. The calls are made up from each overload's types, so a new row is covered as it is.
# RUN: python3 -B %s %clef
"""Calls a sample of each row's overloads in both engines, in a folder of its own, and compares what they leave."""

import argparse
import fnmatch
import json
import math
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

from harness import CODES, FORMATS, REALS, limits, samples

ITEMS = 24  # one work-group, whose last sub-group is not full
WIDEST, ROOM = 128, 256  # the bytes of the largest vector, and of what a pointer points to
POOL = 2048  # the numbers of each type from which arguments are drawn
CALLS_IN_KERNEL, CALLS_IN_PROGRAM = 12, 600
NUMBER = re.compile(rf"({'|'.join(CODES)})(\d*)")
ALIASES = dict(size_t="ulong", uintptr_t="ulong", intptr_t="long", ptrdiff_t="long", bool="int", flag="int",
               cl_mem_fence_flags="uint", void="int")
MAY_BE_ABSENT = re.compile(r"cl_(amd|arm|intel)_|cl_khr_(mipmap_image|gl_msaa_sharing)")

# Reals may differ by the specification's errors, except in these.
EXACT = re.compile(r"^(convert|as_|vload|vstore|async|atom|write_image|fma$|sqrt|ceil|floor|rint|round|trunc|nextafter)"
                   r"|shuffle|select|broadcast|copysign")
# These are undefined for some arguments, or may be fused or approximate. They get numbers from 0.5 to 8.
MODERATE = re.compile(r"^(half_|native_|fast_|m(ad|ul)24|(mad|mix|dot|cross|smoothstep)$"
                      r"|convert_u?(char|short|int|long)\d*(_rt.)?$)")
# An argument that the specification restricts: the builtin, the argument's place, and its value.
RESTRICTED = [
    (r"^get_(global|local|group|num|enqueued)", 0, "id % 4"),
    (r"^bitfield_", -1, "id % 5"), (r"^bitfield_", -2, "id % 4"),
    (r"^(vload|vstore)", -2, "id % 2"),
    *((r"^async_.*D$", place, "1") for place in (1, 3, 5)), *((r"^async_.*2D$", place, "3") for place in range(4, 9)),
    *((r"^async_.*3D$", place, "2") for place in (4, 6, 7, 8, 10)), (r"^async_.*3D$", 9, "5"), (r"^async_.*3D$", 11, "4"),
    (r"^async_", 2, "1"), (r"^async_.*strided", 3, "1"), (r"^prefetch", 1, "1"), (r"^wait_group_events", 0, "1"),
    (r"^work_group_broadcast", 1, "5"), (r"^work_group_broadcast", 2, "0"), (r"^work_group_broadcast", 3, "0"),
    (r"^sub_group_shuffle_up", 1, "min(get_sub_group_local_id(), 3u)"),
    (r"^sub_group_shuffle_down", 1, "min(get_sub_group_size() - 1 - get_sub_group_local_id(), 3u)"),
    (r"^sub_group_(shuffle|ballot_bit_extract)", 1, "id * 3 % 8"),
    (r"^sub_group_rotate", 1, "get_sub_group_size() == get_max_sub_group_size() ? 3 : 0"),
    (r"^sub_group_clustered", -1, "4"), (r"^sub_group_.*(broadcast|rotate)$", 1, "3"),
    (r"^sub_group_(inverse_ballot|ballot_)", 0, "0x5a6c"),
    (r"^(read|write)_pipe", 2, "0"), (r"reserve_.*_pipe", 1, "1"), (r"^ndrange_1D", 0, "4"), (r"^ndrange_1D", 1, "2"),
    (r"^ndrange_1D", 2, "2"), (r"^enqueue_marker", 1, "1"), (r"^enqueue_kernel", 3, "1"), (r"^enqueue_kernel", -1, "8"),
    (r"^set_user_event_status", 1, "CL_COMPLETE"),
]
FIXED = {
    "memory_order": "memory_order_seq_cst", "memory_scope": "memory_scope_work_group", "event_t": "0",
    "cl_mem_fence_flags": "CLK_GLOBAL_MEM_FENCE", "queue_t": "get_default_queue()", "ndrange_t": "ndrange_1D(20, 20)",
    "kernel_enqueue_flags_t": "CLK_ENQUEUE_FLAGS_WAIT_KERNEL", "clk_profiling_info": "CLK_PROFILING_COMMAND_EXEC_TIME",
    "global void *": "times", "private const size_t *": "(size_t[]){4, 2, 2}",
    "void (^)(void)": "^{}", "void (^)(local void *)": "^(local void *room) {}", "generic clk_event_t *": "NULL",
    "generic event_t *": "(event_t[]){0}", "read_only pipe int": "source", "write_only pipe int": "sink",
}
SAMPLERS = ["CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST", "CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST",
            "CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR",
            "CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR"]
PIXELS = dict(imagei="signed_int16", imageui="unsigned_int8", imageh="half_float")


def number_of(type):
    """The element and the width of a number, an atomic or an alias; or None."""
    type = type.removeprefix("atomic_")
    match = NUMBER.fullmatch(ALIASES.get(type, type))
    return match and (match[1], int(match[2] or 1))


def pools(chance):
    """For each type, numbers of every kind and then moderate ones."""
    for type, code in CODES.items():
        if type in REALS:
            _, least, greatest = FORMATS[type]
            values = [chance.uniform(-2, 2) * 2.0 ** chance.choice([0, 2, 5, chance.randint(least, greatest - 1)])
                      for _ in range(POOL)]
            moderate = [chance.uniform(0.5, 8) for _ in range(POOL)]
        else:
            values = [chance.randint(*limits(type)) >> chance.choice([0, 0, 5, 28]) for _ in range(POOL)]
            moderate = [chance.randint(1, 8) for _ in range(POOL)]
        edges = samples(type)
        values = [chance.choice(edges) if chance.random() < 0.3 else value for value in values]
        Path(f"{type}.bytes").write_bytes(struct.pack(f"{2 * POOL}{code}", *values, *moderate))


class Call:
    """One call by each work-item, as a block of a kernel, and the places in `out` where it leaves something."""

    def __init__(self, row, overload, program):
        self.name, self.types = overload["name"], overload["parameters"]
        self.program, self.chance = program, program.chance
        self.title = f"{overload['result']} {self.name}({', '.join(self.types)})"
        self.is_collective = "convergent" in (row["properties"] or "")
        self.before, self.after, self.declarations, self.images = [], [], [], {}
        arguments = ", ".join(self.argument(place, type) for place, type in enumerate(self.types))
        call = self.keep_result(overload["result"], f"{self.name}({arguments})")
        # Work-items would reach a pipe or a queue in no certain order.
        is_alone = not self.is_collective and re.search(r"pipe|queue_t|clk_event_t|printf", self.title)
        self.text = "\n".join(["if (id == 0) {" if is_alone else "{", *self.before, call, *self.after, "}"])

    def drawn(self, element, pool=None):
        start = 16 * self.chance.randrange(POOL // 16 - ITEMS - 16) + POOL * bool(MODERATE.search(self.name))
        return f"({pool or element + 's'} + {start} + 16 * id)"

    def argument(self, place, type):
        if type in FIXED and not (type == "global void *" and self.name.startswith("async_")):
            return FIXED[type]
        if self.name == "printf":
            return '"%v2hd", (short2)id'
        if "clk_event_t" in type:
            self.before.append("clk_event_t event = create_user_event();" +
                               "retain_event(event);" * ("release" in self.name))
            self.after.append("set_user_event_status(event, CL_COMPLETE);" * ("set_user" not in self.name) +
                              "release_event(event);" * (1 + ("retain" in self.name)))
            return "&event" if "*" in type else "event"
        if type == "reserve_id_t":
            return self.reservation()
        if "image" in type:
            return self.image(type)
        if type == "sampler_t":
            is_filtered = self.types[-1].startswith("float") and not re.search("image(i|ui)$", self.name)
            self.declarations.append(f"const sampler_t sampler{self.program.size} = "
                                     f"{self.chance.choice(SAMPLERS if is_filtered else SAMPLERS[:2])};")
            return f"sampler{self.program.size}"
        if type.endswith("*"):
            return self.pointer(place, type)
        if "_image" in self.name and place == (2 if "sampler_t" in self.types else 1):
            return self.coordinates(type)
        for pattern, where, value in RESTRICTED:
            if where in (place, place - len(self.types)) and re.search(pattern, self.name):
                return f"({type})({value})"
        if self.name.startswith("as_"):
            type = self.name.removeprefix("as_")
        element, width = number_of(type)
        return f"*(global const {element}{width if width > 1 else ''} *){self.drawn(element)}"

    def pointer(self, place, type):
        space, *qualifiers, pointee, _ = type.split()
        element, width = number_of(pointee)
        if space == "constant":
            return f"({type}){self.drawn(element, f'constant_{element}s')}"
        space = self.chance.choice(["global", "local", "private"][:2 if "volatile" in qualifiers else 3]
                                   if space == "generic" else [space])
        kept = self.program.reserve(self, element, width, ROOM)
        memory = f"memory{place}"
        self.before.append({"global": f"global uchar *{memory} = {kept};",
                            "local": f"local uchar *{memory} = shared + {ROOM} * id;",
                            "private": f"uchar {memory}[{ROOM}] __attribute__((aligned({WIDEST})));"}[space])
        self.before.append(f"__builtin_memcpy({memory}, {self.drawn(element)}, {ROOM});")
        if self.is_collective:  # all work-items give the first one's memory
            self.before.append("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);")
            self.after.append("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);")
        if space != "global":
            self.after.append(f"__builtin_memcpy({kept}, {memory}, {ROOM});")
        return f"({type})({memory}{f' - {ROOM} * id' * self.is_collective})"

    def reservation(self):
        group = re.match(r"((work|sub)_group_)?", self.name)[0]
        way, pipe = ("write", "sink") if "write" in self.name else ("read", "source")
        self.before.append(f"reserve_id_t reservation = {group}reserve_{way}_pipe({pipe}, 1);")
        if "commit" not in self.name:
            self.after.append(f"commit_{way}_pipe({pipe}, reservation);")
        return "reservation"

    def image(self, type):
        axes = int(re.search(r"(\d)d", type)[1]) + ("array" in type)
        sizes, is_depth = [ITEMS, 3, 2][:axes], "depth" in type
        format = "depth:float" if is_depth else "rgba:" + PIXELS.get(self.name.split("_")[-1], "unorm_int8")
        numbers = (self.chance.randrange(100) for _ in range(math.prod(sizes) * (1 if is_depth else 4)))
        name = f"image{self.program.size}"
        self.program.reserve(self, "int", 1, 0)
        self.images[name] = type, f"image:{'x'.join(map(str, sizes))}:{format}:{','.join(map(str, numbers))}"
        return name

    def coordinates(self, type):
        element, width = number_of(type)
        inside = ["id", "id % 3", "id % 2", "0"]
        around = ["id * 1.25f - 2", "id * 0.25f - 1", "id * 0.125f - 1", "0"]
        lanes = (around if "sampler_t" in self.types else inside)[:width]
        return f"({type})({', '.join(f'({element})({lane})' for lane in lanes)})"

    def keep_result(self, type, call):
        if type == "void":
            return f"{call};"
        if type == "event_t":
            return f"event_t event = {call}; wait_group_events(1, &event);"
        if type == "reserve_id_t":
            self.before.append(f"reserve_id_t reservation = {call};")
            self.after.append(f"{self.name.replace('reserve', 'commit')}({FIXED[self.types[0]]}, reservation);")
            type, call = "int", "is_valid_reserve_id(reservation)"
        elif type == "clk_event_t":
            self.before.append(f"clk_event_t event = {call};")
            self.after.append("set_user_event_status(event, CL_COMPLETE); release_event(event);")
            type, call = "int", "is_valid_event(event)"
        elif type == "queue_t":
            type, call = "int", f"{call} != CLK_NULL_QUEUE"
        elif type == "ndrange_t":
            self.before.append(f"ndrange_t range = {call};")
            type, call = "ulong2", "(ulong2)(range.workDimension, range.globalWorkSize[range.workDimension - 1])"
        elif type.endswith("*"):
            type, call = "int", f"{call} != NULL"
        element, width = number_of(type)
        kept = self.program.reserve(self, element, width, WIDEST)
        return f"*(global {element}{width if width > 1 else ''} *)({kept}) = {call};"

    def agree(self, element, native, interpreted):
        if self.name.startswith("clock_read"):  # each engine has a clock of its own
            return True
        if element not in REALS or not math.isfinite(native + interpreted) or EXACT.search(self.name):
            is_zero_of_any_sign = re.search("min|max", self.name) and native == interpreted
            return repr(native) == repr(interpreted) or is_zero_of_any_sign
        precision, least_exponent, _ = FORMATS[element]
        size, ulps = max(abs(native), 2.0 ** least_exponent), 1 if element == "half" else 8
        if re.match("half_|native_", self.name):  # the interpreter uses the full functions
            ulps = 64
        if MODERATE.search(self.name) or "image" in self.name:  # a sum's error depends on its terms
            size = max(size, 64 if re.match("cross|mix", self.name) else 1)
        if "lgamma" in self.name:  # the specification sets no limit, and C libraries differ near its zeros
            size = max(size, 1)
        return abs(native - interpreted) <= size * ulps * 2.0 ** (1 - precision)


class Program:
    def __init__(self, chosen, chance):
        self.chance, self.size, self.places = chance, 0, []
        self.calls = [Call(row, overload, self) for row, overload in chosen]
        self.images = {name: (call, *image) for call in self.calls for name, image in call.images.items()}

    def reserve(self, call, element, width, room):
        """Gives each work-item `room` bytes of `out`, and returns their address."""
        start = self.size
        self.places.append((call, element, width, start, room))
        self.size += max(room * ITEMS, WIDEST)
        return f"out + {start} + {room} * id"

    def write(self):
        """Returns the names of the kernels."""
        lines = ["#pragma OPENCL EXTENSION cl_khr_fp16 : enable",
                 "kernel void fill(write_only pipe int source) { write_pipe(source, (int[]){7}); }"]
        lines += [line for call in self.calls for line in call.declarations]
        parameters = ["global uchar *out", "global ulong *times", "read_only pipe int source",
                      "write_only pipe int sink",
                      *(f"global const {type} *{type}s, constant {type} *constant_{type}s" for type in CODES)]
        starts = range(0, len(self.calls), CALLS_IN_KERNEL)
        for start in starts:
            calls = self.calls[start:start + CALLS_IN_KERNEL]
            images = [f"{type} {name}" for call in calls for name, (type, _) in call.images.items()]
            lines += [f"kernel void calls{start}({', '.join(parameters + images)}) {{",
                      f"local uchar shared[{ROOM * ITEMS}] __attribute__((aligned({WIDEST})));",
                      "int id = get_local_id(0);", *(call.text for call in calls), "}"]
        Path("calls.cl").write_text("\n".join(lines) + "\n")
        return [f"calls{start}" for start in starts]

    def run(self, clef, kernels, way):
        """Returns the bytes of `out` and of each image that can be written."""
        saved = ["out", *(name for name, (call, _, _) in self.images.items() if "write" in call.name)]
        command = [clef, "run", "calls.cl", "-w", way, "--kernel", "fill", "--global", "256", "--print", "times"]
        for kernel in kernels:
            command += ["--kernel", kernel, "--global", str(ITEMS), "--local", str(ITEMS)]
        command += [f"out=zeros:{self.size + 1}", "times=zeros:2", "source=pipe:256", "sink=pipe:256"]
        command += [value for type in CODES for value in (f"{type}s=bytes:{type}.bytes", f"constant_{type}s={type}s")]
        command += [f"{name}={value}" for name, (_, _, value) in self.images.items()]
        command += [word for name in saved for word in ("--save", f"{name}={name}.npy")]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            sys.exit(f"clef run {way} failed")
        return {name: Path(f"{name}.npy").read_bytes().split(b"\n", 1)[1] for name in saved}

    def differences(self, clef):
        kernels = self.write()
        interpreted, native = self.run(clef, kernels, "--check=all"), self.run(clef, kernels, "--native")
        for name in native.keys() - {"out"}:
            if native[name] != interpreted[name]:
                yield f"{self.images[name][0].title}: the images differ"
        for call, element, width, start, room in self.places:
            parts = [result["out"][start:start + room * ITEMS] for result in (native, interpreted)]
            if parts[0] == parts[1]:
                continue
            pairs = zip(*(struct.iter_unpack(CODES[element], part) for part in parts))
            for index, ((one,), (other,)) in enumerate(pairs):
                if not (width == 3 and index % 4 == 3) and not call.agree(element, one, other):
                    yield f"{call.title}: number {index} is {one} in machine code, and {other} in the interpreter"
                    break


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clef")
    parser.add_argument("pattern", nargs="?", default="*", help="only the rows whose names match, as in the shell")
    parser.add_argument("--all", action="store_true", help="every overload, and not a sample")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_intermixed_args()
    table = subprocess.run([options.clef, "builtins", "--expand", "--json", "--target=x86_64-linux-gnu",
                            "-fdevice-features"], stdout=subprocess.PIPE, check=True).stdout
    rows = [row for row in json.loads(table) if row["name"][0] != "_" and fnmatch.fnmatch(row["name"], options.pattern)
            and not MAY_BE_ABSENT.match(row["needs"] or "")]
    lacking = [row["signature"] for row in rows if not row["overloads"]]
    if lacking:
        sys.exit("\n".join(["the device lacks these rows:", *lacking]))
    chance, chosen = random.Random(options.seed), []
    for row in rows:
        overloads = row["overloads"]
        count = len(overloads) if options.all else 1 + math.isqrt(len(overloads)) // 4
        chosen += [(row, overload) for overload in chance.sample(overloads, count)]
    pools(chance)
    wrong = 0
    for start in range(0, len(chosen), CALLS_IN_PROGRAM):
        for difference in Program(chosen[start:start + CALLS_IN_PROGRAM], chance).differences(options.clef):
            print(difference)
            wrong += 1
    print(f"{len(rows)} rows, {len(chosen)} overloads, {wrong} differences")
    sys.exit(wrong > 0 or not chosen)


main()
