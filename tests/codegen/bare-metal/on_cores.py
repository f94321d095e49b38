"""Compares clef with arm-none-eabi-gcc by running random programs on Cortex-M cores under qemu-system-arm.

`abi` has code from the two compilers call each other, both ways round; see ../abi/abi_check.py. `csmith` compares the
checksums that Csmith's programs print. Clef's level of optimisation goes by the seed. Many programs share one link,
which clef makes and which must give no warning, and one run of QEMU. It works in the current folder.
"""

import argparse
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "abi"))
from abi_check import Program  # noqa: E402

MEMORY = 4 << 20
CORES = {
    "m0": ("-mcpu=cortex-m0", f"microbit -global nrf51-soc.flash-size={MEMORY} -global nrf51-soc.sram-size={MEMORY}"),
    "m3": ("-mcpu=cortex-m3", "mps2-an385"),
    "m4": ("-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard", "mps2-an386"),
    "m4-softfp": ("-mcpu=cortex-m4 -mfloat-abi=softfp", "mps2-an386"),
    "m7": ("-mcpu=cortex-m7 -mfloat-abi=hard", "mps2-an500"),
}
LEVELS = ["-O0", "-Os", "-O2"]
SEEDS_PER_IMAGE = 10
ALL_TICKS = 0xFFFFFF  # SysTick counts no further
CSMITH = "csmith --max-funcs 4 --max-block-depth 3 --max-array-dim 2 --max-array-len-per-dim 5 --no-argc".split()


def run(*command):
    ran = subprocess.run(command, check=False, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if ran.returncode:
        sys.exit(f"{' '.join(map(str, command))}\n{ran.stderr}")
    return ran.stdout


class Core:
    def __init__(self, name, clef):
        flags, board = CORES[name]
        self.name, self.board = name, board.split()
        common = ["-mthumb", *flags.split(), "--specs=nano.specs"]
        self.commands = {"clef": [clef, "--target=arm-none-eabi", *common],
                         "gcc": ["arm-none-eabi-gcc", *common, "-Wno-psabi", "-Wno-packed-bitfield-compat"]}

    def compile(self, compiler, source, seed):
        level = LEVELS[seed % len(LEVELS)] if compiler == "clef" else "-O0"
        made = f"{Path(source).stem}-{compiler}.o"
        run(*self.commands[compiler], level, "-w", "-I/usr/include/csmith", "-c", source, "-o", made)
        return made

    def outputs(self, programs):
        """What each program prints. A program is its object files and how many ticks it may take."""
        for n, (objects, _) in enumerate(programs):
            run("arm-none-eabi-ld", "--fatal-warnings", "-r", *objects, "-o", f"program{n}.o")
            run("arm-none-eabi-objcopy", f"--redefine-sym=main=main{n}", f"--keep-global-symbol=main{n}",
                f"program{n}.o")
        numbers = range(len(programs))
        Path("programs.h").write_text(
            "".join(f"int main{n}(int, char **);\n" for n in numbers) + "static const Program programs[] = {" +
            "".join(f"{{main{n}, {programs[n][1]}}}," for n in numbers) + "};\n")
        run(*self.commands["clef"], "-I.", HERE / "harness.c", *(f"program{n}.o" for n in numbers), "-nostartfiles",
            "--specs=rdimon.specs", "-T", HERE / "harness.ld", "-Wl,--fatal-warnings", "-o", "image")
        # With -icount, the core's time is a count of instructions, so the host's load changes nothing.
        printed = run("qemu-system-arm", "-M", *self.board, "-display", "none", "-nic", "none", "-serial", "null",
                      "-icount", "shift=5", "-semihosting", "-kernel", "image").split("====\n")[:-1]
        assert len(printed) == len(programs), printed
        return [[line for line in text.splitlines() if line] for text in printed]


def write_abi(seed):
    for side, text in Program(seed, "arm-none-eabi").sources().items():
        Path(f"{side}{seed}.c").write_text(text + "\n")


def check_abi(core, seeds):
    """Yields, for each seed, a list of what went wrong."""
    pairs = [("clef", "gcc"), ("gcc", "clef"), ("gcc", "gcc")]
    programs = []
    for seed in seeds:
        made = {(side, compiler): core.compile(compiler, f"{side}{seed}.c", seed)
                for side in ("callers", "callees") for compiler in ("clef", "gcc")}
        programs += [([made["callers", callers], made["callees", callees]], ALL_TICKS) for callers, callees in pairs]
    printed = iter(core.outputs(programs))
    for seed in seeds:
        faults = {pair: next(printed) for pair in pairs}
        # GCC is no judge of a function that its own code cannot call.
        unjudged = {fault.split()[-1] for fault in faults["gcc", "gcc"]}
        yield [f"{callers} callers, {callees} callees: {fault}" for callers, callees in pairs
               for fault in faults[callers, callees] if fault.split()[-1] not in unjudged]


def write_csmith(seed):
    run(*CSMITH, "--seed", str(seed), "-o", f"csmith{seed}.c")


def check_csmith(core, seeds):
    """Likewise, but None for a program that does not end soon when GCC compiles it."""
    printed = iter(core.outputs([([core.compile(compiler, f"csmith{seed}.c", seed)], ticks) for seed in seeds
                                 for compiler, ticks in (("gcc", ALL_TICKS // 4), ("clef", ALL_TICKS))]))
    for wanted, seen in zip(printed, printed):
        if wanted == ["out of time"]:
            yield None
        else:
            yield [] if seen == wanted and "checksum" in seen[0] else [f"GCC gives {wanted}, and clef {seen}"]


def main():
    checks = {"abi": (write_abi, check_abi), "csmith": (write_csmith, check_csmith)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clef")
    parser.add_argument("check", choices=checks)
    parser.add_argument("--seeds", default="1-100", metavar="FIRST-LAST")
    parser.add_argument("--cores", default="m0,m3,m4", help=f"some of {','.join(CORES)}")
    arguments = parser.parse_args()
    first, last = map(int, arguments.seeds.split("-"))
    seeds = range(first, last + 1)
    write, check = checks[arguments.check]
    for seed in seeds:
        write(seed)
    has_failed = False
    for name in arguments.cores.split(","):
        core = Core(name, arguments.clef)
        results = [faults for start in range(0, len(seeds), SEEDS_PER_IMAGE)
                   for faults in check(core, seeds[start:start + SEEDS_PER_IMAGE])]
        for seed, faults in zip(seeds, results):
            for fault in faults or []:
                print(f"{name}, seed {seed}: {fault}")
        print(f"{arguments.check} on {name}: {results.count([])} agree, {sum(map(bool, results))} differ" +
              f", {results.count(None)} run too long under GCC" * (None in results), flush=True)
        has_failed |= any(results) or [] not in results
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
