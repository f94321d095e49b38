"""Runs the test cases: the files under tests/ that have RUN lines.

Each RUN line is a bash command that must succeed; a last backslash continues it on the next RUN line. In a command,
%clef is the compiler, %s the case, %S its folder, %t a path in a folder of the case's own, and %root the project.
`not COMMAND` succeeds if COMMAND exits with status 1, so a crash is never taken for an error.
"""

import argparse
import concurrent.futures
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUN_LINE = re.compile(rb"^\s*(?://|;|#|/?\*)\s*RUN:(.*?)(?:\*/)?\s*$", re.MULTILINE)
PRELUDE = """set -e -o pipefail
not() { local status=0; "$@" || status=$?; [ $status = 1 ]; }
FileCheck() { FileCheck-14 "$@"; }
"""
SECONDS_UNTIL_HUNG = 300


def commands_of(case):
    lines = [line.decode().strip() for line in RUN_LINE.findall(case.read_bytes())]
    return "\n".join(lines).replace("\\\n", " ").splitlines()


def find_cases(path):
    files = [path] if path.is_file() else sorted(path.rglob("*"))
    return [file.resolve() for file in files if file.is_file() and file.suffix != ".pyc" and commands_of(file)]


def run_case(case, clef):
    """Returns what went wrong, or None."""
    with tempfile.TemporaryDirectory(prefix="clef-test-") as folder:
        values = {"clef": clef, "root": ROOT, "s": case, "S": case.parent, "t": Path(folder) / "t"}
        for command in commands_of(case):
            command = re.sub(r"%(clef|root|s|S|t)(?![a-zA-Z])", lambda m: shlex.quote(str(values[m[1]])), command)
            try:
                result = subprocess.run(["bash", "-c", PRELUDE + command], cwd=folder, stdin=subprocess.DEVNULL,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=SECONDS_UNTIL_HUNG)
            except subprocess.TimeoutExpired:
                return f"$ {command}\nhung"
            if result.returncode != 0:
                return f"$ {command}\n{result.stdout.decode(errors='replace')[:4000]}exit status {result.returncode}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clef", type=Path, default=ROOT / "build/clef")
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT / "tests"])
    options = parser.parse_args()

    cases = []
    for path in options.paths:
        found = find_cases(path)
        if not found:
            sys.exit(f"there is no case at {path}: a case is a file with a RUN line")
        cases += found

    failed = 0
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, fault in zip(cases, pool.map(lambda case: run_case(case, options.clef.resolve()), cases)):
            if fault:
                failed += 1
                print(f"FAIL {os.path.relpath(case)}\n{fault}\n", flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
