"""Runs a generated kernel with `clef run`, and reads what it prints."""

import re
import struct
import subprocess
import sys
from pathlib import Path


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def run(source, values):
    """The command line is clef, and then flags for it. Gives the numbers of each name that is printed."""
    Path("generated.cl").write_text(source)
    command = [sys.argv[1], "run", "generated.cl", *sys.argv[2:], "--global", "1"]
    text = subprocess.run(command + [f"{name}={value}" for name, value in values.items()], check=True,
                          stdout=subprocess.PIPE, text=True).stdout
    lines = (line.split(" = ") for line in text.splitlines())
    return {name: [float(word) for word in re.findall(r"[^ (),]+", numbers)] for name, numbers in lines}


def listed(numbers):
    return ",".join(map(repr, numbers))


def expect(what, seen, wanted, tolerance=0):
    if len(seen) != len(wanted) or any(a != b and not abs(a - b) <= tolerance for a, b in zip(seen, wanted)):
        sys.exit(f"{what}:\n  seen   {seen}\n  wanted {wanted}")
