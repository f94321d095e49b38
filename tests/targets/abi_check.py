"""Calling conventions and layout against GCC: abi_check.py CLEF TRIPLE FIRST_SEED COUNT.

Each seed makes random structs, unions and bit-fields, and functions (some variadic) that take and return them. One
compiler builds the callers and the other the callees, both ways round; every value has to arrive intact, and sizes and
alignments have to agree. It works in the current folder.
"""

import random
import subprocess
import sys
from pathlib import Path

SCALARS = ["char", "signed char", "unsigned short", "int", "unsigned", "long", "long long", "_Bool",
           "float", "double", "long double"]
PROMOTED = ["int", "unsigned", "long long", "double"]


class Program:
    def __init__(self, seed, target):
        self.random = random.Random(seed)
        self.scalars = SCALARS + (["__int128", "__float128"] if target.startswith("x86") else [])
        self.leaves = {name: [("", name, None)] for name in self.scalars}  # type -> (path, scalar, bits)
        for part in ("float", "double", "long double"):
            self.leaves[f"_Complex {part}"] = [("", f"_Complex {part}", None)]
        self.scalars = list(self.leaves)
        self.header = ["#include <stdarg.h>", "extern int failed_at;"]
        self.callees, self.calls = [], []
        records = []
        for n in range(8):
            records.append(self.record(n, records))
        for n in range(16):
            self.function(n, records)

    def record(self, n, earlier):
        pick = self.random
        name = f"{pick.choice(['struct'] * 5 + ['union'])} R{n}"
        pool = pick.choice([self.scalars, self.scalars + earlier, ["float"], ["double"], ["char"], ["int", "long long"]])
        fields, leaves = [], []
        for f in range(pick.randint(1, 5)):
            kind, shape = pick.choice(pool), pick.random()
            if kind in ("unsigned", "int", "long long") and shape < 0.5:
                bits = pick.randint(2, 31)
                fields.append(f"{kind} f{f}:{bits};")
                own = [(f".f{f}", kind, bits)]
            else:
                count = pick.randint(1, 4) if shape > 0.8 else 0
                fields.append(f"{kind} f{f}{f'[{count}]' if count else ''};")
                own = [(f".f{f}{f'[{i}]' if count else ''}{path}", scalar, bits)
                       for i in range(count or 1) for path, scalar, bits in self.leaves[kind]]
            leaves = max(leaves, own, key=len) if name.startswith("union") else leaves + own
        attribute = pick.choice([""] * 8 + ["__attribute__((packed))", "__attribute__((aligned(8)))"])
        self.header += [f"{name} {{ {' '.join(fields)} }} {attribute};", f"extern int layout{n};"]
        self.leaves[name] = leaves
        layout = f"sizeof({name}) * 100 + _Alignof({name})"
        self.callees.append(f"int layout{n} = {layout};")
        self.calls.append(f"if (layout{n} != {layout}) failed_at = {100 + n};")
        return name

    def value(self, kind, variable):
        """Statements that fill a variable, and a condition that holds if it has changed."""
        fill, changed = [], []
        for path, scalar, bits in self.leaves[kind]:
            width = bits - 1 if bits else 1 if scalar == "_Bool" else 62
            literal = (f"{self.random.randint(-999, 999)}.25" if "float" in scalar or "double" in scalar
                       else f"({scalar}){self.random.getrandbits(width)}LL")
            if "_Complex" in scalar:
                literal = f"({literal} + 0.5i)"
            fill.append(f"{variable}{path} = {literal};")
            changed.append(f"{variable}{path} != {literal}")
        return " ".join(fill), " || ".join(changed)

    def function(self, n, records):
        pick = self.random
        result = pick.choice(self.scalars + records * 2)
        named = [pick.choice(self.scalars + records) for _ in range(pick.randint(1, 10))]
        extra = [pick.choice(PROMOTED + records) for _ in range(pick.choice([0, 0, 0, 2, 6]))]
        if extra:
            named.append("int")
        head = (f"{result} f{n}({', '.join(f'{kind} a{i}' for i, kind in enumerate(named))}"
                f"{', ...' if extra else ''})")
        self.header.append(head + ";")
        callee = [f"va_list list; va_start(list, a{len(named) - 1});"] if extra else []
        caller = []
        for i, kind in enumerate(named + extra):
            fill, changed = self.value(kind, f"a{i}")
            caller.append(f"{kind} a{i}; {fill}")
            if i >= len(named):
                callee.append(f"{kind} a{i} = va_arg(list, {kind});")
            callee.append(f"if ({changed}) failed_at = {n + 1};")
        fill, changed = self.value(result, "r")
        arguments = ", ".join(f"a{i}" for i in range(len(named + extra)))
        self.callees += [head + " {", *callee, "va_end(list);" if extra else "",
                         f"{result} r; {fill} return r; }}"]
        self.calls += ["{", *caller, f"{result} r = f{n}({arguments});",
                       f"if ({changed}) failed_at = {n + 1}; }}"]

    def sources(self):
        main = ["int failed_at;", "int main(void) {", *self.calls, "return failed_at; }"]
        return {"callees": "\n".join(self.header + self.callees), "callers": "\n".join(self.header + main)}


def check(clef, target, seed):
    """Returns what went wrong, or None."""
    is_arm = target.startswith("arm")
    gcc = f"arm-linux-{target.split('-')[-1]}-gcc" if is_arm else "gcc"
    for side, text in Program(seed, target).sources().items():
        Path(f"{side}.c").write_text(text + "\n")
        subprocess.run([gcc, "-w", "-Wno-psabi", "-c", f"{side}.c", "-o", f"gcc-{side}.o"], check=True)
        subprocess.run([clef, "-w", f"--target={target}", "-c", f"{side}.c", "-o", f"clef-{side}.o"], check=True)
    for callers, callees in (("clef", "gcc"), ("gcc", "clef")):
        subprocess.run([gcc, "-static", f"{callers}-callers.o", f"{callees}-callees.o", "-o", "mixed"], check=True)
        if code := subprocess.run(["qemu-arm"] * is_arm + ["./mixed"]).returncode:
            where = "a crash" if code < 0 else f"R{code - 100}" if code >= 100 else f"f{code - 1}"
            return f"seed {seed}, {callers} callers, {callees} callees: {where}"
    return None


def main():
    clef, target, first, count = sys.argv[1:]
    faults = [fault for seed in range(int(first), int(first) + int(count)) if (fault := check(clef, target, seed))]
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main())
