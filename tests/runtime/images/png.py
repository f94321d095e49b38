"""`clef run` reads and saves PNG files, and explains what is wrong with a bad file or a bad value."""
# RUN: python3 -B %s %clef
# RUN: for way in --native --check=none; do \
# RUN:     %clef run $way %root/examples/blur.cl in=file:%root/docs/sharp.png out=like:in --save out=blurred.png; \
# RUN:     for file in blurred.png %root/docs/blurred.png; do %clef run copy.cl in=file:$file out=like:in | cksum; done | \
# RUN:         uniq | wc -l | grep -x 1; done

import struct
import subprocess
import sys
import zlib
from pathlib import Path

GREY, RGB, PALETTE, RGBA = 0, 2, 3, 6
Path("copy.cl").write_text("""kernel void copy(image2d_t in, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (get_image_channel_data_type(in) == CLK_UNSIGNED_INT8) write_imageui(out, at, read_imageui(in, at));
    else write_imagef(out, at, read_imagef(in, at)); }""")


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, bits, color, rows, extra=b""):
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, color, 0, 0, 0)) + extra +
            chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def check(file, words, wanted, status=0):
    Path("in.png").write_bytes(file)
    done = subprocess.run([sys.argv[1], "run", "copy.cl", *words.split()], capture_output=True, text=True)
    assert done.returncode == status and wanted in done.stdout + done.stderr, (words, wanted, done)
    assert Path("in.png").read_bytes() == file


COPY = "in=file:in.png out=like:in"
good = png(2, 1, 8, RGBA, bytes([0, 1, 2, 3, 4, 255, 51, 0, 128]))
check(good, COPY, "out = (1, 2, 3, 4) (255, 51, 0, 128)\n")
check(png(1, 2, 8, GREY, bytes([0, 7, 0, 9])), COPY, "out = (7, 7, 7, 255) (9, 9, 9, 255)\n")
check(png(1, 1, 16, RGB, bytes([0, 1, 2, 3, 4, 5, 6])), COPY, "out = (258, 772, 1286, 65535)\n")
check(png(2, 1, 1, PALETTE, bytes([0, 0x40]), chunk(b"PLTE", bytes(range(6)))), COPY, "(0, 1, 2, 255) (3, 4, 5, 255)\n")
check(png(2, 1, 8, PALETTE, bytes([0, 1, 200]), chunk(b"PLTE", bytes(range(6))) + chunk(b"tRNS", b"\7\6")), COPY,
      "(3, 4, 5, 6) (0, 0, 0, 255)\n")
check(good, "in=image:rg:float:file:in.png out=like:in", "(1, 0.2)\n")
check(good, "in=image:rgba:unsigned_int8:file:in.png out=like:in", "(255, 51, 0, 128)\n")

for value, saved in [("file:in.png", "(1, 2, 3, 4) (255, 51, 0, 128)"),
                     ("image:2x1:r:half_float:0.2,7", "(51, 51, 51, 255) (255, 255, 255, 255)"),
                     ("image:1x1:bgra:unsigned_int8:1,2,3,4", "(3, 2, 1, 4)"),
                     ("image:1x1:rgb:unorm_short_565:0xf800", "(255, 0, 0, 255)")]:
    check(good, f"in={value} out=like:in --save out=out.png", "")
    check(Path("out.png").read_bytes(), COPY, f"out = {saved}\n")
check(good, f"{COPY} --save out=out.npy", "")
assert b"'shape': (1, 2, 4)" in Path("out.npy").read_bytes()
check(good, "in=image:2x1:rgba:unorm_int8:file:out.npy out=like:in", "(255, 51, 0, 128)\n")

for length in range(0, len(good), 5):
    check(good[:length], COPY, "does not start as a PNG" if length < 8 else "is cut short", 1)
check(good[:45] + bytes([good[45] ^ 1]) + good[46:], COPY, "a checksum is wrong", 1)
check(good[:8] + chunk(b"IEND", b""), COPY, "it has no header", 1)
check(png(2, 2, 8, RGBA, bytes(9)), COPY, "the PNG is damaged", 1)
check(good[:33] + chunk(b"IDAT", b"\x78\x9c\xff\xff\xff") + good[-12:], COPY, "the PNG is damaged\n", 1)
check(png(2, 1, 3, RGBA, bytes(9)), COPY, "the PNG is damaged", 1)
check(png(1, 1, 8, GREY, bytes(1 << 24)), COPY, "the PNG is damaged or too large", 1)
check(png(2**31, 1, 8, GREY, b""), COPY, "2147483648 pixels along a side, and can have from 1 to 16384", 1)
check(png(16384, 16384, 16, GREY, b""), COPY, "it passes the limit of 1 GiB", 1)

for words, message in [
        (f"{COPY} --save out=./in.png", "in.png"),
        ("in=image:1x1:r:signed_int8 out=like:in --save out=a.png", "a PNG can hold only unsigned_int8"),
        ("in=image:3x3:file:in.png out=like:in", "the PNG's size is 2x1"),
        ("in=image:2 out=like:in", "its size must be like 640x480"),
        ("in=image:2x0 out=like:in", "it has 0 pixels along a side"),
        ("in=1,2 out=like:in", "it has neither a size nor a PNG file"),
        ("in=like:out out=like:in", "it has neither a size nor a PNG file"),
        ("in=like:none out=like:in", "no value has that name"),
        ("in=image:2x2:r:float:1,2,3 out=like:in", "the image has 4 pixels, but is given 3"),
        ("in=image:1x1:bgra:float out=like:in", "the order 'bgra' does not go with the type 'float'"),
        ("in=image:1x1:r:double out=like:in", "'double' is no channel type"),
        ("in=image:1x1:depth:float out=like:in", "the order 'depth' is for depth images")]:
    check(good, words, message, 1)
