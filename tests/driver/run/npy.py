# tests/driver/run/npy.py: NumPy's files are read and saved, or refused with the cause.
# RUN: python3 %s %clef
import struct
import subprocess
import sys
from pathlib import Path


def npy(descr, shape, data, fortran=False, version=1):
    header = f"{{'descr': {descr!r}, 'fortran_order': {fortran}, 'shape': {shape}, }}"
    length = "<H" if version == 1 else "<I"
    header += " " * (-(9 + struct.calcsize(length) + len(header)) % 64) + "\n"
    return b"\x93NUMPY" + bytes([version, 0]) + struct.pack(length, len(header)) + header.encode() + data


def run(element, *words, contents=b"", body=""):
    Path("k.cl").write_text(f"typedef struct {{ int a; float b; }} S; kernel void k(global {element} *x) {{ {body} }}")
    Path("x.npy").write_bytes(contents)
    return subprocess.run([sys.argv[1], "run", "k.cl", *words], capture_output=True, text=True)


SIX = struct.pack("<6i", *range(6))
READ = [
    ("int", npy("<i4", (2, 3), SIX, version=version), "0 1 2 3 4 5") for version in (1, 2, 3)
] + [
    ("int", npy("<i4", (2, 3), SIX, fortran=True), "0 2 4 1 3 5"),
    ("float3", npy("<i4", (6,), SIX), "(0, 1, 2) (3, 4, 5)"),
    ("float", npy(">f8", (2,), struct.pack(">2d", 0.5, -3)), "0.5 -3"),
    ("float", npy("<f2", (), struct.pack("<e", 1.5)), "1.5"),
    ("char", npy("<i8", (1,), struct.pack("<q", -128)), "-128"),
    ("int", npy("|b1", (2,), b"\1\0"), "1 0"),
    ("float2", npy(">c8", (1,), struct.pack(">2f", 1, 2)), "(1, 2)"),
]
REFUSED = [
    ("float", npy("<f8", (1,), struct.pack("<d", 0.1)), "would be rounded"),
    ("double", npy("<u8", (1,), struct.pack("<Q", 2**53 + 1)), "would be rounded"),
    ("uint", npy("<i4", (1,), struct.pack("<i", -1)), "-1 is no unsigned integer"),
    ("int", npy("<f4", (1,), struct.pack("<f", float("nan"))), "is no integer"),
    ("int4", npy("<i4", (6,), SIX), "each element has 4"),
    ("int", npy("<i4", (7,), SIX), "needs 28 bytes"),
    ("int", npy("<i4", (5,), SIX), "needs 20 bytes"),
    ("int", npy("<i4", (0, 3), b""), "empty"),
    ("int", npy("<i4", (2**32, 2**32), SIX), "limit"),
    ("int", npy("<i4", (-6,), SIX), "damaged"),
    ("int", npy("<i4", (6,), SIX, version=4), "4.0"),
    ("int", npy("|O", (6,), SIX), "dtype '|O'"),
    ("int", npy([("a", "<i4")], (6,), SIX), "structured"),
    ("int", npy("<i4", (6,), SIX)[:40], "ends inside"),
    ("int", b"", "does not start"),
]
for element, contents, printed in READ:
    result = run(element, "x=file:x.npy", contents=contents)
    assert result.stdout == f"x = {printed}\n", (contents, result)
for element, contents, message in REFUSED:
    result = run(element, "x=file:x.npy", contents=contents)
    assert result.returncode == 1 and message in result.stderr, (contents, result)

saved = Path("y.npy")
for engine in ([], ["--native"]):
    result = run("int", "x=file:x.npy", "--save", "x=y.npy", *engine, contents=npy(">i2", (1, 2), b"\0\1\0\2"),
                 body="x[get_global_id(0)] *= 2;")
    assert result.stdout == "" and saved.read_bytes() == npy("<i4", (1, 2), struct.pack("<2i", 2, 4)), result
    saved.unlink()
run("int3", "x=range:0:6", "--save", "x=y.npy")
assert saved.read_bytes() == npy("<i4", (2, 3), SIX)

for element, words, body, message in [
    ("int", ["x=1", "--save", "x=y.npy"], "x[1] = 0;", "writes x[1]"),
    ("int", ["x=1", "--save", "x=y.npy", "--save", "x=missing/z.npy"], "", "missing/z.npy"),
    ("int", ["x=1", "--save", "x=y.npy", "--save", "x=y.npy"], "", "another output"),
    ("int", ["x=1", "--save", "x=y.npy", "--save", "x=./y.npy"], "", "another output"),
    ("int", ["x=1", "--save", "x=./new.npy", "-o", "new.npy"], "", "another output"),
    ("int", ["x=1", "--save", "z=y.npy"], "", "no buffer"),
    ("int", ["x=1", "--save", "x=k.cl"], "", "NAME=PATH.npy"),
    ("int", ["x=file:x.npy", "--save", "x=x.npy"], "", "x.npy"),
    ("S", ["x=1,2", "--save", "x=y.npy"], "", "several types"),
]:
    result = run(element, *words, body=body, contents=npy("<i4", (6,), SIX))
    assert result.returncode == 1 and message in result.stderr, (words, result)
    assert saved.read_bytes() == npy("<i4", (2, 3), SIX)
    assert sorted(path.name for path in Path().iterdir()) == ["k.cl", "x.npy", "y.npy"]
