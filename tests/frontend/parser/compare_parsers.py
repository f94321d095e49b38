"""compare_parsers.py CLEF PLAIN_CLEF: the parser that tools/direct_parser.awk writes must act as Bison's own does.

Both programs compile every C and OpenCL C source of the tests and examples, as it is and with a few tokens damaged,
so that recovery from errors is compared in many states. Output, messages and exit status must be the same.
"""

import concurrent.futures
import os
import random
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TOKEN = re.compile(rb"\w+|[^\w\s]")
COMMENT = re.compile(rb"^\s*//.*|\s//.*", re.MULTILINE)
DAMAGES_IN_A_FILE = 6


def damaged(text, seed):
    """Drops, doubles or replaces some tokens."""
    chance = random.Random(seed)
    text = COMMENT.sub(b"", text)
    for _ in range(DAMAGES_IN_A_FILE):
        tokens = list(TOKEN.finditer(text))
        if tokens:
            token = chance.choice(tokens)
            new = chance.choice([b"", token[0] + b" " + token[0], chance.choice(tokens)[0]])
            text = text[:token.start()] + new + text[token.end():]
    return text


def compile_with(clef, source, text):
    language = ["-x", "c", "-D_DEFAULT_SOURCE"] if source.suffix == ".c" else ["-x", "cl", "-cl-std=CL2.0"]
    command = [clef, *language, "-Wall", "-ferror-limit=0", "-S", "-emit-llvm", f"-I{source.parent}", "-", "-o", "-"]
    result = subprocess.run(command, input=text, capture_output=True, env={**os.environ, "SOURCE_DATE_EPOCH": "0"})
    return result.returncode, result.stdout, result.stderr


def compare(job):
    """Returns the exit status, and what is wrong or None."""
    source, is_damaged = job
    text = damaged(source.read_bytes(), source.name) if is_damaged else source.read_bytes()
    direct, plain = (compile_with(clef, source, text) for clef in sys.argv[1:3])
    if direct == plain and direct[0] in (0, 1):
        return direct[0], None
    reports = [f"exit status {status}\n{messages.decode(errors='replace')}" for status, _, messages in (direct, plain)]
    return direct[0], f"FAIL {source}{' (damaged)' * is_damaged}\ndirect: {reports[0]}plain: {reports[1]}"


def main():
    sources = sorted(path for folder in ("tests", "examples") for path in (ROOT / folder).rglob("*")
                     if path.suffix in (".c", ".cl"))
    jobs = [(source, is_damaged) for source in sources for is_damaged in (False, True)]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        statuses, faults = zip(*pool.map(compare, jobs))
    faults = [fault for fault in faults if fault]
    print(*faults, f"The parsers agree on {len(jobs) - len(faults)} of {len(jobs)} sources; "
          f"{statuses.count(0)} compile, and {statuses.count(1)} have errors", sep="\n")
    return 1 if faults or set(statuses) != {0, 1} else 0


if __name__ == "__main__":
    sys.exit(main())
