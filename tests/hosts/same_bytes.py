"""Gives the same command lines to clef on several hosts, and compares the files, messages and statuses that they give.

    same_bytes.py [--darktable] REFERENCE OTHER...

Each host is a command, such as "node build/wasm/command.js". The inputs are the standard-headers program and a sample of
the tests' own sources, faulty ones too; with --darktable, all those sources and darktable's kernels.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bench"))
import corpus

TEXT, BITCODE, SPIRV = ["-S", "-emit-llvm"], ["-c", "-emit-llvm"], ["--target=spirv64", "-c"]


def own_sources(suffix, step):
    """Outputs are named after their inputs, so only one file of each name is taken."""
    by_name = {path.stem: path for folder in ("examples", "tests") for path in sorted((ROOT / folder).rglob("*" + suffix))}
    return [by_name[name] for name in sorted(by_name)[::step]]


def command_lines(is_whole):
    step = 1 if is_whole else 4
    headers = ROOT / "tests/hosts/standard-headers.c"
    groups = [([headers], [TEXT, BITCODE, [*TEXT, "-g"], [*TEXT, "--target=armv7-linux-gnueabihf"]]),
              (own_sources(".cl", step), [[*form, "-cl-std=CL2.0"] for form in (TEXT, SPIRV)]),
              (own_sources(".c", step), [[*TEXT, "-g"]]),
              (own_sources(".cpp", step), [BITCODE]),
              (own_sources(".ll", step), [BITCODE])]
    if is_whole:
        folder = corpus.package("darktable") / "usr/share/darktable/kernels"
        groups.append((sorted(folder.glob("*.cl")), [[*form, "-cl-std=CL1.2", f"-I{folder}"] for form in (TEXT, BITCODE, SPIRV)]))
    for sources, forms in groups:
        for flags in forms:
            for level in "-O0", "-O2":
                yield [level, *flags], sources
    for words in ["show", "-O2"], ["reflect"], ["-E"], ["-fsyntax-only", "-fdiagnostics-format=json", "-Wall"]:
        yield [*words, "-cl-std=CL2.0"], [ROOT / "examples/pipeline.cl"]
    yield ["builtins", "--json"], []


def outcome(host, words):
    with tempfile.TemporaryDirectory(prefix="clef-hosts-") as folder:
        result = subprocess.run([*shlex.split(host), *words], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL,
                                env={**os.environ, "SOURCE_DATE_EPOCH": "5000000000"})
        files = {path.name: path.read_bytes().replace(os.fsencode(folder), b".") for path in Path(folder).iterdir()}
    return {"the status": result.returncode, "standard output": result.stdout, "standard error": result.stderr, **files}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darktable", action="store_true")
    parser.add_argument("hosts", nargs="+")
    options = parser.parse_args()
    file_count = difference_count = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for flags, sources in command_lines(options.darktable):
            expected, *others = pool.map(lambda host: outcome(host, [*flags, *sources]), options.hosts)
            made = sum(not name.startswith(("the ", "standard ")) for name in expected) + bool(expected["standard output"])
            assert expected["the status"] in (0, 1) and (made or "-fsyntax-only" in flags), (flags, expected)
            file_count += made
            for host, actual in zip(options.hosts[1:], others):
                for name in sorted(expected.keys() | actual.keys()):
                    if expected.get(name) != actual.get(name):
                        difference_count += 1
                        print(f"{host} {' '.join(flags)}: {name} differs", flush=True)
    print(f"{file_count} outputs on {len(options.hosts)} hosts, {difference_count} differences")
    return 1 if difference_count else 0


if __name__ == "__main__":
    sys.exit(main())
