"""Holds a compiler to the whole table: each difference must be one that docs/builtins.md lists for it.

    against.py CLEF COMPILER VERSION...        as in: against.py build/clef clang-14 CL1.2 CL3.0
"""

import json
import re
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[3] / "docs/builtins.md"


def listed(compiler):
    """Each pattern of the manual's table that is for this compiler, with the kinds of difference that it allows."""
    section = MANUAL.read_text().split("### Where Clang differs")[1].split("\n#")[0]
    for line in section.splitlines():
        cells = line.split(" | ")
        if line.startswith("| `") and compiler.removeprefix("clang-") in cells[1]:
            yield from ((pattern, cells[2]) for pattern in re.findall(r"`(.*?)`", cells[0]))


def main(clef, compiler, *versions):
    patterns = list(listed(compiler))
    unlisted = []
    for version in versions:
        command = [clef, "builtins", "--json", f"-cl-std={version}", f"--against={compiler} --target=spir64"]
        answer = json.loads(subprocess.check_output(command))
        assert answer["compared"] > 10000
        print(version, answer["compared"], "overloads,", len(answer["differences"]), "differences")
        for difference in answer["differences"]:
            name, parameters = re.search(r"(\w+)(\(.*)", difference["overload"]).groups()
            if not any(difference["differs"] in kinds and fnmatchcase(name + parameters * ("(" in pattern), pattern)
                       for pattern, kinds in patterns):
                unlisted.append(f"{version}: {difference}")
    sys.exit("\n".join(unlisted) or None)


main(*sys.argv[1:])
