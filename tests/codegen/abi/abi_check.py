"""Calling conventions and layout against GCC: abi_check.py CLEF TRIPLE FIRST_SEED COUNT [FLAG...].

Each seed makes random structs, unions, bit-fields and vectors, some empty, packed or over-aligned, and functions (some
variadic) that take and return them. One compiler builds the callers and the other the callees, both ways round; every
value has to arrive intact, and sizes and alignments have to agree. Both compilers get the flags. It works in the
current folder.
"""

import random
import subprocess
import sys
from pathlib import Path

SIZES = {"signed char": 1, "unsigned short": 2, "int": 4, "long long": 8, "float": 4, "double": 8}
SCALARS = [*SIZES, "char", "unsigned", "long", "_Bool", "long double",
           "_Complex float", "_Complex double", "_Complex long double"]
ENUMERATIONS = {"enum Byte": "BYTE = 255", "enum SignedByte": "SIGNED_BYTE = -1", "enum Half": "HALF = 256",
                "enum SignedHalf": "SIGNED_HALF = -129", "enum Word": "WORD = 65536"}
PROMOTED = ["int", "unsigned", "long long", "double"]
EMPTY_MEMBERS = ["struct {} NAME;", "struct {} NAME[2];", "union {} NAME;", "int :0;", "long long :0;", "char :0;",
                 "struct { struct {} inner[3]; } NAME[1];", "struct { int :0; } NAME;", "struct {} NAME[0];",
                 "float NAME[0];", "double NAME[0];", "int NAME[0];", "struct { float inner[0]; } NAME;"]


def aligned(bytes_):
    return f"__attribute__((aligned({bytes_})))"


class Program:
    def __init__(self, seed, target, flags=()):
        self.random = pick = random.Random(seed)
        self.has_wide_registers = any("avx" in flag for flag in flags)
        self.scalars = SCALARS + (["__int128", "__float128"] if target.startswith("x86") else [])
        enumerations = ENUMERATIONS if "none" in target else {}  # only there do they differ from ints
        self.scalars += enumerations
        self.leaves = {name: [("", name, None)] for name in self.scalars}  # type -> (path, scalar, bits)
        self.header = ["#include <stdarg.h>", "void fail(const char *where);"]
        self.header += [f"{name} {{ {values} }};" for name, values in enumerations.items()]
        self.callees, self.calls = [], []
        self.realigned = []  # typedefs with an alignment of their own, of which there may be no arrays
        self.vectors = {size: [self.vector(size, n) for n in range(2)] for size in (1, 2, 4, 8, 16, 32, 64)}
        self.any_vector = [name for size in (1, 2, 4, 8, 8, 16, 16, 16, 32, 64) for name in self.vectors[size]]
        for kind in ("float", "double", "int", "long long", self.vectors[8][0], self.vectors[16][0]):
            self.realign(kind)
        self.records, self.floating = [], []  # the second are likely to go in floating-point registers
        for n in range(12):
            self.record(n)
        for kind in pick.sample(self.records, 2):
            self.realign(kind)
        for n in range(16):
            self.function(n)

    def vector(self, size, n):
        element = self.random.choice([name for name in SIZES if SIZES[name] <= size])
        name, last = f"V{size}_{n}", size // SIZES[element] - 1
        self.header.append(f"typedef {element} {name} __attribute__((vector_size({size})));")
        self.leaves[name] = [(f"[{lane}]", element, None) for lane in sorted({0, last // 2, last})]
        return name

    def realign(self, kind):
        name = f"A{len(self.realigned)}"
        self.header.append(f"typedef {kind} {name} {aligned(self.random.choice([2, 4, 8, 16]))};")
        self.leaves[name] = self.leaves[kind]
        self.realigned.append(name)

    def member(self, name, kind):
        """A member's declaration, and its leaves."""
        pick = self.random
        shape = pick.random()
        attribute = pick.choice([""] * 20 + [aligned(8), aligned(8), aligned(16), "__attribute__((packed))"])
        if kind in ("unsigned", "int", "long long") and shape < 0.5:
            bits = pick.randint(2, 31)
            return f"{kind} {name}:{bits};", [(f".{name}", kind, bits)]
        count = pick.randint(1, 4) if shape > 0.8 and kind not in self.realigned else 0
        return (f"{kind} {name}{f'[{count}]' if count else ''} {attribute};",
                [(f".{name}{f'[{i}]' if count else ''}{path}", scalar, bits)
                 for i in range(count or 1) for path, scalar, bits in self.leaves[kind]])

    def record(self, n):
        pick = self.random
        name = f"{pick.choice(['struct'] * 5 + ['union'])} R{n}"
        small = [kind for kind in self.records if len(self.leaves[kind]) < 12]
        is_floating = pick.random() < 0.6
        if is_floating:
            pool = pick.choice([["float"], ["float"] * 3 + ["A0", "_Complex float"], ["double"], ["double", "A1"],
                                self.vectors[8] + ["A4"], self.vectors[16] + ["A5"], ["double"] + self.vectors[8],
                                [pick.choice([kind for kind in small if kind in self.floating] or ["float"])]])
        else:
            pool = pick.choice([self.scalars, self.scalars + small + self.realigned, ["char"], ["int", "long long"],
                                ["float", "int"], ["long long"], self.any_vector])
        fields, leaves = [], []
        for f in range(pick.choice([0] + [1, 1, 2, 2, 2, 3, 4, 5] * 2)):
            field, own = self.member(f"f{f}", pick.choice(pool))
            fields.append(field)
            leaves = max(leaves, own, key=len) if name.startswith("union") else leaves + own
        for f in range(pick.choice([0, 0, 0, 1, 1, 2])):
            filler = pick.choice(EMPTY_MEMBERS + ["int :3;"] * bool(leaves))  # C has no struct of padding alone
            fields.insert(pick.randint(0, len(fields)), filler.replace("NAME", f"e{f}"))
        packed = "__attribute__((packed))"
        attribute = pick.choice([""] * 10 + [packed, packed, aligned(8), aligned(16), aligned(32), packed + aligned(4)])
        self.header += [f"{name} {{ {' '.join(fields)} }} {attribute};", f"extern int layout{n};"]
        self.leaves[name] = leaves
        layout = f"sizeof({name}) * 100 + __alignof__({name})"
        self.callees.append(f"int layout{n} = {layout};")
        self.calls.append(f'if (layout{n} != {layout}) fail("the layout of {name}");')
        self.records.append(name)
        self.floating += [name] * is_floating

    def value(self, kind, variable, where):
        """Statements that fill a variable, and one that fails if it has changed."""
        fill, changed = [], ["0"]
        for path, scalar, bits in self.leaves[kind]:
            width = bits - 1 if bits else 1 if scalar == "_Bool" else 62
            literal = (f"{self.random.randint(-999, 999)}.25" if "float" in scalar or "double" in scalar
                       else f"({scalar}){self.random.getrandbits(width)}LL")
            if "_Complex" in scalar:
                literal = f"({literal} + 0.5i)"
            fill.append(f"{variable}{path} = {literal};")
            changed.append(f"{variable}{path} != {literal}")
        return " ".join(fill), f'if ({" || ".join(changed)}) fail("{variable} of {where}");'

    def function(self, n):
        pick = self.random
        others = self.records * 2 + self.any_vector + self.realigned
        pool = pick.choice([self.scalars * 2 + others,
                            ["float", "float", "double", "int"] * 2 + self.floating + self.vectors[16]])
        result = pick.choice(pool)
        named = [pick.choice(pool) for _ in range(pick.randint(1, 12))]
        unpromoted = [kind for kind in others if kind != "A0"]  # A0 is a float
        extra = [pick.choice(PROMOTED * 6 + unpromoted) for _ in range(pick.choice([0, 0, 0, 0, 2, 6]))]
        if extra and self.has_wide_registers:  # LLVM cannot give a variadic function a named wide vector in one
            named = [kind for kind in named if kind in self.scalars]
        if extra:
            named.append("int")
        head = (f"{result} f{n}({', '.join(f'{kind} a{i}' for i, kind in enumerate(named))}"
                f"{', ...' if extra else ''})")
        self.header.append(head + ";")
        callee = [f"va_list list; va_start(list, a{len(named) - 1});"] if extra else []
        caller = []
        for i, kind in enumerate(named + extra):
            fill, verify = self.value(kind, f"a{i}", f"f{n}")
            caller.append(f"{kind} a{i}; {fill}")
            if i >= len(named):
                callee.append(f"{kind} a{i} = va_arg(list, {kind});")
            callee.append(verify)
        fill, verify = self.value(result, "r", f"f{n}")
        arguments = ", ".join(f"a{i}" for i in range(len(named + extra)))
        self.callees += [head + " {", *callee, "va_end(list);" if extra else "",
                         f"{result} r; {fill} return r; }}"]
        self.calls += ["{", *caller, f"{result} r = f{n}({arguments});", verify, "}"]

    def sources(self):
        main = ["long write(int, const void *, unsigned long); unsigned long strlen(const char *);",
                'void fail(const char *where) { write(1, where, strlen(where)); write(1, "\\n", 1); }',
                "int main(void) {", *self.calls, "}"]
        return {"callees": "\n".join(self.header + self.callees), "callers": "\n".join(self.header + main)}


def check(clef, target, seed, flags):
    """Yields what went wrong."""
    is_arm = target.startswith("arm")
    gcc = f"arm-linux-{target.split('-')[-1]}-gcc" if is_arm else "gcc"
    for side, text in Program(seed, target, flags).sources().items():
        Path(f"{side}.c").write_text(text + "\n")
        subprocess.run([gcc, "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat", *flags, "-c", f"{side}.c",
                        "-o", f"gcc-{side}.o"], check=True)
        subprocess.run([clef, "-w", f"--target={target}", *flags, "-c", f"{side}.c", "-o", f"clef-{side}.o"],
                       check=True)

    def faults_of(callers, callees):
        subprocess.run([gcc, "-static", f"{callers}-callers.o", f"{callees}-callees.o", "-o", "mixed"], check=True)
        ran = subprocess.run(["qemu-arm"] * is_arm + ["./mixed"], capture_output=True, text=True, check=False)
        return ran.stdout.splitlines() + ["a crash"] * bool(ran.returncode)

    for callers, callees in (("clef", "gcc"), ("gcc", "clef")):
        if faults := faults_of(callers, callees):
            # GCC is no judge of a function that its own code cannot call. Its va_arg misplaces some empty structs,
            # and may crash on an over-aligned one.
            unjudged = {fault.split()[-1] for fault in faults_of("gcc", "gcc")}
            if faults := [fault for fault in faults if fault.split()[-1] not in unjudged]:
                yield f"seed {seed}, {callers} callers, {callees} callees: {', '.join(faults)}"


def main():
    clef, target, first, count, *flags = sys.argv[1:]
    seeds = range(int(first), int(first) + int(count))
    return "\n".join(fault for seed in seeds for fault in check(clef, target, seed, flags)) or 0


if __name__ == "__main__":
    sys.exit(main())
