"""seeds.py FOLDER CLEF: makes each fuzzer's first inputs from the tests, and a dictionary from the tables."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODES = {".cl": "234:", ".c": "567;", ".cpp": "89"}  # the last byte, whose remainder by 10 is the mode in source.c
LARGEST = 4096

folder, clef = Path(sys.argv[1]), sys.argv[2]


def save(fuzzer, name, data):
    path = folder / f"{fuzzer}-inputs" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def save_runnable(name, ir):
    ir = re.sub(rb"(?m) ![\w.]+ !\d+(?=.* {$)|, ![\w.]+ !\d+|^!.*\n| #\d+|^attributes.*\n", b"", ir)
    if b"define" in ir and len(ir) <= 2 * LARGEST:
        save("interpreter", name, ir)


for number, path in enumerate(sorted((ROOT / "tests").rglob("*.*"))):
    text = path.read_bytes()
    if b"expected-error" in text:  # after an error no code is made
        valid = re.sub(rb"(?m)^.*expected-error.*\n|//.*", b"", text)[:LARGEST]
        for mode in MODES.get(path.suffix, ""):
            save("source", f"{number}-valid-{mode}", valid + mode.encode())
    text = re.sub(rb"(?m)(//|^;).*", b"", text)
    text = re.sub(rb'#include ".*check.h"', b"#define CHECK(...) (void)(__VA_ARGS__)", text)
    if len(text) > LARGEST or "unit" in path.parts:
        continue
    for mode in MODES.get(path.suffix, ""):
        save("source", f"{number}-{mode}", text + mode.encode())
    if path.suffix in MODES:
        ir = subprocess.run([clef, "-w", "-S", "-emit-llvm", path, "-o", "-"], capture_output=True).stdout
        save("ir", str(number), ir[: 2 * LARGEST])
        save_runnable(str(number), ir)
    elif path.suffix in (".ll", ".def"):
        save("ir" if path.suffix == ".ll" else "rows", str(number), text)
        if path.suffix == ".ll":
            save_runnable(str(number), text)

# Each kernel of the interpreter's tests by itself, with the builtins that it calls.
DEVICE = ["-w", "-DWRONG=1", "-cl-std=CL2.0", "--target=x86_64-linux-gnu", "-fdevice-library", "-S", "-emit-llvm"]
for path in sorted((ROOT / "tests/ir/interpreter").glob("*.cl")):
    paragraphs = path.read_text().split("\n\n")
    shared = [text for text in paragraphs if "kernel void" not in text]
    for number, kernel in enumerate(text for text in paragraphs if "kernel void" in text):
        for level in ("-O0", "-O2"):
            source = "\n".join([*shared, kernel]).encode()
            ir = subprocess.run([clef, *DEVICE, level, "-xcl", "-", "-o", "-"], input=source, capture_output=True).stdout
            save_runnable(f"{path.stem}-{number}{level}", ir)

for number, module in enumerate((ROOT / "tests/fuzz/oddities.txt").read_bytes().split(b"\n\n")):
    save("interpreter", f"odd-{number}", module)

parts = ("builtins.def", "sema/builtin/vendors.def", "sema/builtin/gnu.def", "sema/builtin/clang.def")
table = "".join((ROOT / part).read_text() for part in parts)
families = dict((name, row) for row, name in re.findall(r"(?ms)^(FAMILY\((\w+).*?\)\))$", table))
for number, row in enumerate(re.findall(r"(?ms)^BUILTIN\(\w+(.*?\))$(?!\n )", table)[::5]):
    used = [families[name] for name in re.findall(r"_IN\((\w+)\)", row) if name in families]
    save("rows", f"row-{number}", "\n".join([*used, "BUILTIN(probe" + row]).encode())

tables = [path for path in ROOT.glob("**/*.def") if "diagnostics" not in str(path) and "build" not in path.parts]
words = {word for path in tables for word in re.findall(r"(?m)^[A-Z_]+\((\w+)", path.read_text(errors="replace"))}
(folder / "words").write_text("".join(f'"{word}"\n' for word in sorted(words)))
