"""Long chains, deep nesting and shared operands go through each of the workbench's tools in a small stack, and give
output in proportion to the source."""
# RUN: ulimit -s ${LARGE_FRAMES:+6}1024; python3 %s %clef

import subprocess
import sys
from pathlib import Path

LENGTH, DEPTH = 10000, 1000
BODIES = {
    "operands": "return a" + " + c" * LENGTH + ";",
    "constants": "return 1" + " + 1L" * LENGTH + ";",
    "conditions": "return a" + " && c" * LENGTH + ";",
    "else-ifs": "if (a) a++; else " * LENGTH + "return a;",
    "blocks": "{" * DEPTH + "a++;" + "}" * DEPTH,
    "operators": "return " + "-(" * (DEPTH // 2) + "a" + ")" * (DEPTH // 2) + ";",
    "ranges": "int n[8][8] = {[0 ... 7] = {[0 ... 7] = 1 + 2}}; return n[a][a];",
    "shared": "return " + "(" * 100 + "1" + " ?: 2)" * 100 + ";",
}

for name, body in BODIES.items():
    Path("k.cl").write_text(f"int f(int a, char c) {{ {body} }}\n")
    for command in (["--dump-ast"], ["--dump-ast=json"], ["show"], ["reflect"], ["explain", "k.cl:1"]):
        result = subprocess.run([sys.argv[1], *command, "k.cl", "-Wall"], capture_output=True)
        assert result.returncode == 0, (name, command, result.returncode, result.stderr[:500])
        assert 0 < len(result.stdout) < 100000 + 500 * len(body), (name, command, len(result.stdout))
