"""Times clef beside Clang, TinyCC and an empty process.

Each compiler turns a source into text IR in a file, at the same -O level (TinyCC: into an object file), as a whole process.
The commands take turns, and the median counts. Clang's driver is bypassed (-cc1), and for each file the faster of
versions 14 and 22 counts. A class's ratio is the geometric mean over its files.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import corpus
from corpus import Source

Command = list[str]


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is missing; `make setup bench` installs it")


@dataclass
class Bench:
    build: Path
    scratch: Path
    runs: int
    level: str

    def output(self, extension: str) -> str:
        return str(self.scratch / f"out.{extension}")

    def clef(self, *words: str) -> Command:
        return [str(self.build / "clef"), *words]

    def seconds(self, command: Command) -> float:
        for old in self.scratch.glob("out.*"):  # replacing a file would time the file system
            old.unlink()
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(command[0], command, os.environ), 0)
        elapsed = time.perf_counter() - start
        return elapsed if status == 0 else sys.exit(f"failed: {shlex.join(command)}")

    def milliseconds(self, commands: list[Command]) -> list[float]:
        rounds = [[self.seconds(command) for command in commands] for _ in range(self.runs + 1)]
        return [1000 * statistics.median(times) for times in zip(*rounds[1:])]  # the first round warms the caches

    def peak_mib(self, command: Command) -> float:
        report = self.scratch / "peak"
        self.seconds([program("time"), "-f", "%M", "-o", str(report), *command])
        return int(report.read_text()) / 1024

    def compare_source(self, kind: str, source: Source) -> tuple[float, float]:
        """Prints a row, and returns how many times Clang's time and memory are clef's."""
        target = "x86_64-unknown-linux-gnu" if kind == "c" else "spir64"
        inputs = ["-w", *source.flags, str(source.path)]
        words = [f"--target={target}", f"-O{self.level}", "-S", "-emit-llvm", *inputs, "-o", self.output("ll")]
        commands = [self.clef(*words)]
        for clang in ("clang-14", "clang-22"):
            plan = subprocess.run([program(clang), "-###", *words], capture_output=True, text=True, check=True)
            commands.append(shlex.split(plan.stderr.splitlines()[-1]))
        tinycc = [[program("tcc"), "-c", *inputs, "-o", self.output("o")]] if kind == "c" else []
        own, *others = self.milliseconds(commands + tinycc)
        clang_time, clang_command = min(zip(others[:2], commands[1:]))
        own_mib, clang_mib = self.peak_mib(commands[0]), self.peak_mib(clang_command)
        print(f"{kind:7}{source.path.name:25}{own:7.1f} ms{own_mib:6.1f} MiB   Clang{clang_time:7.1f} ms"
              f"{clang_mib:6.1f} MiB{clang_time / own:7.1f}x" + (f"   TinyCC {others[2]:.1f} ms" if tinycc else ""),
              flush=True)
        return clang_time / own, clang_mib / own_mib

    def compare_class(self, kind: str) -> str:
        ratios = [self.compare_source(kind, source) for source in corpus.CLASSES[kind]()]
        speed, memory = map(statistics.geometric_mean, zip(*ratios))
        return f"{kind}: {speed:.1f} times as fast as Clang, in 1/{memory:.1f} of its memory"

    def empty(self) -> str:
        return f"an empty process: {self.milliseconds([[str(self.build / 'bench/empty')]])[0]:.2f} ms"

    def library(self) -> str:
        rates = [float(subprocess.check_output([self.build / "bench/throughput", source.path,
                                                shlex.join(["-w", *source.flags])]))
                 for source in corpus.small_kernels()]
        return f"small kernels through clef.h: {statistics.geometric_mean(rates):.0f} compiles a second on one thread"

    def formats(self) -> str:
        extensions = ["ll", "bc", "spv"]
        times = [self.milliseconds([self.clef("-w", *source.flags, str(source.path), "-o", self.output(extension))
                                    for extension in extensions]) for source in corpus.application_kernels()]
        totals = [f"{sum(column):.1f} ms to .{extension}" for extension, column in zip(extensions, zip(*times))]
        return f"apps, in all: {', '.join(totals)}"

    def tools(self) -> str:
        duktape, other = str(self.scratch / "duktape.ll"), str(self.scratch / "other.ll")
        self.seconds(self.clef("-w", str(corpus.duktape().path), "-o", duktape))
        self.seconds(self.clef(str(Path(__file__).with_name("empty.c")), "-o", other))
        linking = [duktape, other, "-o", self.output("ll")]
        verify, assemble, link, llvm_link = self.milliseconds([
            self.clef("verify", duktape), [program("llvm-as-14"), "--disable-output", duktape],
            self.clef("link", *linking), [program("llvm-link-14"), "-S", *linking]])
        return (f"Duktape's IR: verify {verify:.0f} ms, llvm-as {assemble:.0f} ms ({assemble / verify:.1f}x); "
                f"link {link:.0f} ms, llvm-link {llvm_link:.0f} ms ({llvm_link / link:.1f}x)")

    def size(self) -> str:
        self.seconds([program("strip"), str(self.build / "clef"), "-o", self.output("stripped")])
        return f"the stripped compiler: {os.path.getsize(self.output('stripped')) / 1e6:.2f} MB"


FIGURES = {"empty": Bench.empty, "library": Bench.library, "formats": Bench.formats, "tools": Bench.tools,
           "size": Bench.size}


def main() -> None:
    parts = [*corpus.CLASSES, *FIGURES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder that holds clef")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--level", default="0", help="the -O level at which the classes are compiled")
    parser.add_argument("parts", nargs="*", default=parts, help=f"any of: {' '.join(parts)}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part '{min(unknown)}'")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build.resolve(), Path(scratch), options.runs, options.level)
        for summary in [bench.compare_class(part) for part in options.parts if part in corpus.CLASSES]:
            print(summary)
        for part in options.parts:
            if part in FIGURES:
                print(FIGURES[part](bench), flush=True)


if __name__ == "__main__":
    main()
