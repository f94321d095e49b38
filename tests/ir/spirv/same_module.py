"""same_module.py FILE.spv...: checks that the modules hold the same instructions.

The text of a module has its variables before its functions, so ids and the order of declarations may differ. A declared
id is therefore replaced by a digest of what it declares, and a function's own ids are counted from its start.
"""

import hashlib
import re
import subprocess
import sys

ID = re.compile(r"%\d+")


def canonical(path):
    lines = subprocess.check_output(["spirv-dis", "--raw-id", "--no-header", "--no-indent", path], text=True).splitlines()
    names = dict(line.split(maxsplit=2)[1:] for line in lines if line.startswith("OpName"))
    meaning, function, count = {}, None, 0

    def spelt(text):
        return ID.sub(lambda found: meaning.get(found[0], "%later"), text)

    for line in lines:
        result, _, rest = line.partition(" = ")
        if not ID.fullmatch(result):
            continue
        if rest.startswith("OpFunction "):  # an entry point has no name, and follows its kernel
            function, count = names.get(result, f"after {function}"), 0
        count += 1
        digest = hashlib.sha1((names.get(result, "") + spelt(rest)).encode()).hexdigest()[:12]
        meaning[result] = f"%{function}.{count}" if function else f"%{digest}"
    parts = re.split(r"\n(?=\S+ = OpFunction )", "\n".join(lines))
    return {spelt(part) for part in parts[0].splitlines() + parts[1:]}


def main():
    first = canonical(sys.argv[1])
    for path in sys.argv[2:]:
        if differences := first ^ canonical(path):
            return f"{path} differs from {sys.argv[1]}:\n" + "\n".join(sorted(differences))[:2000]
    return 0


if __name__ == "__main__":
    sys.exit(main())
