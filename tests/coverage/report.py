"""report.py BUILD: prints the line coverage of each folder, and fails if no test raised some message."""

import collections
import json
import re
import subprocess
import sys
from pathlib import Path

build = Path(sys.argv[1])
lines = collections.defaultdict(bool)
for counts in (build / "obj").rglob("*.gcda"):
    for file in json.loads(subprocess.check_output(["gcov", "--json-format", "--stdout", counts]))["files"]:
        for line in file["lines"]:
            lines[file["file"], line["line_number"]] |= line["count"] > 0

folders = collections.defaultdict(list)
for (path, _), is_run in lines.items():
    if not path.startswith(("/", "build/", "tests/")):
        folders[path.split("/")[0]].append(is_run)
for name, runs in [*sorted(folders.items()), ("all", sum(folders.values(), []))]:
    print(f"{name:10} {sum(runs) / len(runs):6.1%} of {len(runs)} lines")

rows = [row for path in Path("support/diagnostics").glob("*.def") for row in re.findall(r"(?m)^DIAG\((\w+)", path.read_text())]
silent = sorted(set(rows) - set((build / "raised").read_text().split()))
print(f"{len(rows) - len(silent)} of {len(rows)} messages raised", *silent, sep="\n  never: ")
sys.exit(bool(silent))
