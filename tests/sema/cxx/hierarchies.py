"""Random class hierarchies must behave as they do with Clang: hierarchies.py CLEF FIRST_SEED COUNT.

A program is a header, and two sources that define the members of alternate classes. On each target it is built four
ways: by Clang, by clef, and with either source from each. The classes vary in depth, data and padding, `final`, where
the first virtual function appears, virtual and plain destructors, inline members, and covariant results.
"""

import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

TARGETS = {"x86_64-pc-linux-gnu": ("gcc", []),
           "armv7-unknown-linux-gnueabihf": ("arm-linux-gnueabihf-gcc", ["qemu-arm"])}
FLAGS = ["-w", "-fno-rtti", "-fno-exceptions", "-fno-threadsafe-statics", "-fPIC"]
RUNTIME = """
void *operator new(size_t n) { printf("new %d\\n", (int)n); return malloc(n); }
void *operator new[](size_t n) { printf("new[] %d\\n", (int)n); return malloc(n); }
void operator delete(void *p) noexcept { printf("delete\\n"); free(p); }
void operator delete[](void *p) noexcept { printf("delete[]\\n"); free(p); }
"""


@dataclass
class Method:
    name: str
    kind: str  # "number", "pointer" or "reference"
    result: "Class"
    is_final: bool = False


@dataclass(eq=False)
class Class:
    name: str
    base: "Class"
    is_final: bool
    members: list = field(default_factory=list)
    definitions: list = field(default_factory=list)
    fields: list = field(default_factory=list)
    virtuals: dict = field(default_factory=dict)
    has_virtual_destructor: bool = False

    def lineage(self):
        return [self] + (self.base.lineage() if self.base else [])


def add_member(rng, owner, prefix, result, head, suffix, body):
    """Defines the member in its class, inline after it, or in a source."""
    place = rng.choice(["class", "inline", "source", "source"])
    declaration = f"{prefix} {result} {head} {suffix}"
    owner.members.append(f"{declaration} {body}" if place == "class" else f"{declaration};")
    if place != "class":
        owner.definitions.append((place, f"{result} {owner.name}::{head} {body}"))


def initializers(parts):
    return f": {', '.join(parts)}" if parts else ""


def add_structors(rng, new):
    """Every object and base is value-initialised, so a class with no constructor has zeros in its fields."""
    if rng.random() < 0.65:
        early_call = 'printf("%d\\n", n0(1));' if "n0" in new.virtuals else ""
        parts = [f"{base.name}()" for base in new.lineage()[1:2]] + [f"{name}({rng.randint(1, 99)})" for name in new.fields]
        add_member(rng, new, "", "", f"{new.name}()", "", f'{initializers(parts)} {{ printf("{new.name}()\\n"); {early_call} }}')
        if rng.random() < 0.3:
            parts = [f"{base.name}(o)" for base in new.lineage()[1:2]] + [f"{name}(o.{name} + 1)" for name in new.fields]
            add_member(rng, new, "", "", f"{new.name}(const {new.name} &o)", "",
                       f'{initializers(parts)} {{ printf("copy {new.name}\\n"); }}')
    if rng.random() < 0.6:
        is_virtual = rng.random() < 0.4
        new.has_virtual_destructor |= is_virtual
        add_member(rng, new, "virtual" if is_virtual else "", "", f"~{new.name}()", "", f'{{ printf("~{new.name}\\n"); }}')


def add_method(rng, new, name, kind):
    earlier = new.virtuals.get(name)
    allowed = [c for c in new.lineage() if not earlier or earlier.result in c.lineage()]
    method = new.virtuals[name] = Method(name, kind, rng.choice([new, new, rng.choice(allowed)]), rng.random() < 0.15)
    suffix = ("override " if earlier and rng.random() < 0.7 else "") + ("final" if method.is_final else "")
    total = " + ".join(["k"] + [f"(int){name}" for c in new.lineage() for name in c.fields])
    result, value = {"number": ("int", total), "pointer": (f"{method.result.name} *", "k ? this : nullptr"),
                     "reference": (f"{method.result.name} &", "*this")}[kind]
    add_member(rng, new, "" if earlier else "virtual", result, f"{name}(int k)", suffix,
               f'{{ printf("{new.name}::{name}\\n"); return {value}; }}')


def make_class(rng, index, classes):
    bases = [c for c in classes if not c.is_final]
    base = rng.choice([bases[-1], rng.choice(bases)]) if bases and rng.random() < 0.9 else None
    new = Class(f"C{index}", base, bool(base) and rng.random() < 0.25)
    if base:
        new.virtuals, new.has_virtual_destructor = dict(base.virtuals), base.has_virtual_destructor
    for i in range(rng.choice([0, 1, 1, 2, 3])):
        new.fields.append(f"m{index}_{i}")
        new.members.append(f"{rng.choice(['char', 'short', 'int', 'long long', 'float', 'double'])} {new.fields[-1]}"
                           f"{rng.choice(['', ' = 7'])};")
    for name, kind in rng.sample([(f"{k[0]}{i}", k) for k in ("number", "pointer", "reference") for i in range(2)], 6):
        earlier = new.virtuals.get(name)
        if rng.random() < (0 if earlier and earlier.is_final else 0.5 if earlier else 0.04 + 0.04 * index):
            add_method(rng, new, name, kind)
    add_structors(rng, new)
    return new


def calls(view, receiver):
    """Prints what each virtual function that `view` knows gives, with addresses as offsets from `start`."""
    for method in view.virtuals.values():
        call = f"{receiver}.{method.name}"
        if method.kind == "number":
            yield f'printf("%d\\n", {call}(2));'
        else:
            yield f'printf("%d\\n", (int)((char *){"&" if method.kind == "reference" else ""}{call}(1) - start));'
        if method.kind == "pointer":
            yield f'printf("%d\\n", {call}(0) == nullptr);'


def exercise(own):
    name = own.name
    yield f'void test_{name}() {{ printf("{name} %d %d\\n", (int)sizeof({name}), (int)alignof({name}));'
    yield f"{name} object = {name}(); char *start = (char *)&object; {name} *unknown = &object;"
    for view in own.lineage():
        yield f"use_{view.name}(object, start);"
        yield from calls(view, f"static_cast<{view.name} &>(object)")
        yield from calls(view, f"(*static_cast<{view.name} *>(unknown))")
        if view.has_virtual_destructor or view is own:
            yield f"drop_{view.name}(new {name}());"
            yield f"{{ {name} *made = new {name}(); static_cast<{view.name} *>(made)->~{view.name}(); free(made); }}"
    yield f"{{ {name} copy = pass_{name}(1, object, 2.5); copy = object; use_{name}(copy, (char *)&copy); }}"
    yield f"drop_many_{name}(new {name}[2]()); }}"


def helpers(own):
    name = own.name
    return {f"void use_{name}({name} &object, char *start)":
            " ".join([*calls(own, "object"), *(f'printf("%d\\n", (int)object.{f});' for c in own.lineage() for f in c.fields)]),
            f"void drop_{name}({name} *object)": "delete object;",
            f"void drop_many_{name}({name} *objects)": "delete[] objects;",
            f"{name} pass_{name}(int a, {name} object, double b)": 'printf("%d %g\\n", a, b); return object;'}


def write_program(seed, folder):
    rng = random.Random(seed)
    classes = []
    for index in range(rng.randint(3, 8)):
        classes.append(make_class(rng, index, classes))
    header = ['typedef __SIZE_TYPE__ size_t;',
              'extern "C" { int printf(const char *, ...); void *malloc(size_t); void free(void *); }']
    sources = [['#include "classes.h"', RUNTIME], ['#include "classes.h"']]
    for index, own in enumerate(classes):
        header.append(f"struct {own.name} {'final' if own.is_final else ''} {': ' + own.base.name if own.base else ''} {{")
        header += [*own.members, "};", f"void test_{own.name}();", *(f"{head};" for head in helpers(own))]
        for place, text in own.definitions:
            (header if place == "inline" else sources[index % 2]).append(f"inline {text}" if place == "inline" else text)
        sources[index % 2] += [f"{head} {{ {body} }}" for head, body in helpers(own).items()]
        sources[1 - index % 2] += exercise(own)
    sources[0].append(f"int main() {{ {' '.join(f'test_{c.name}();' for c in classes)} }}")
    for name, lines in {"classes.h": header, "0.cpp": sources[0], "1.cpp": sources[1]}.items():
        (folder / name).write_text("\n".join(lines) + "\n")


def run(folder, *command):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, timeout=600).stdout


def disagreements(clef, seed, folder):
    write_program(seed, folder)
    for target, (linker, emulator) in TARGETS.items():
        run(folder, "clang++-14", f"--target={target}", "-std=gnu++17", *FLAGS, "-c", "0.cpp", "1.cpp")
        for half in "01":
            run(folder, clef, f"--target={target}", *FLAGS, "-emit-llvm", f"{half}.cpp", "-o", "clef.ll")
            run(folder, "llc-14", "-O0", "-filetype=obj", "-relocation-model=pic", "clef.ll", "-o", f"clef{half}.o")
        outputs = {}
        for objects in (("0.o", "1.o"), ("clef0.o", "clef1.o"), ("clef0.o", "1.o"), ("0.o", "clef1.o")):
            run(folder, linker, *(["-static"] if emulator else []), *objects, "-o", "program")
            outputs[objects] = run(folder, *emulator, "./program")
        yield from (f"{' '.join(objects)} on {target}" for objects in outputs if outputs[objects] != outputs["0.o", "1.o"])


def main():
    clef, first, count = Path(sys.argv[1]).resolve(), int(sys.argv[2]), int(sys.argv[3])
    failed = 0
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory(prefix="clef-hierarchy-") as folder:
            try:
                faults = list(disagreements(clef, seed, Path(folder)))
            except subprocess.CalledProcessError as error:
                faults = [str(error)]
        if faults:
            failed += 1
            print(f"seed {seed}: {'; '.join(faults)}", flush=True)
    print(f"{count - failed} seeds agree, {failed} differ")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
