"""same_as_gcc.py CLEF FLAGS...: each argument is the flags for one ARM core, which clef must see as GCC does.

It compares the macros, the build attributes of an object file, and the libraries that a link would use. With
--no-objects it leaves out the attributes, which take llc to make.
"""

import re
import subprocess
import sys
from pathlib import Path

WANTED = re.compile(r"__(ARM|thumb|THUMB|SOFTFP|VFP|APCS|USES_INITFINI|FP_FAST_FMA[FL]?$|GCC_ATOMIC|GCC_HAVE_SYNC|CHAR|"
                    r"(U?INT|WINT|WCHAR|SIZE|PTRDIFF)\w*_(TYPE|MAX)__|U?INT\w+_C\()")
# These promise headers or types that clef lacks.
UNCLAIMED = re.compile(r"NEON|MVE|FP16|BF16|CRYPTO|_AES|_SHA2|DOTPROD|QRDMX|MAXMIN|COMPLEX|MATMUL")
TAGS = r"Tag_(CPU_arch\w*|FP_arch|Advanced_SIMD_arch|MVE_arch|DSP_extension|CPU_unaligned_access|" \
       r"ABI_(?:PCS_wchar_t|FP_denormal|FP_number_model|align\w+|enum_size|HardFP_use|VFP_args)): (.*)"
ABSENT = {"None"}


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def meaning(macros, text):
    text = re.sub(r"'(.)'", lambda match: str(ord(match[1])), macros.get(text, text))
    text = re.sub(r"0x[0-9a-f]+", lambda match: str(int(match[0], 16)), text)
    words = text.split()
    return " ".join(sorted(word for word in words if word != "int" or not {"short", "long"} & set(words)))


def facts(command, has_objects):
    macros = dict(re.findall(r"#define (\S+) (.*)", output(*command, "-dM", "-E", "empty.c")))
    found = {name: meaning(macros, text) for name, text in macros.items()
             if WANTED.match(name) and not UNCLAIMED.search(name)}
    found["libgcc"] = output(*command, "-print-libgcc-file-name")
    if has_objects:
        output(*command, "-c", "sum.c")
        found |= {tag: value for tag, value in re.findall(TAGS, output("readelf", "-A", "sum.o")) if value not in ABSENT}
    return found


def main():
    clef, *cores = sys.argv[1:]
    has_objects = "--no-objects" not in cores
    Path("empty.c").write_text("")
    Path("sum.c").write_text("double sum(float a, double b) { return a + b; }\n")
    faults = []
    for flags in (core.split() for core in cores if core != "--no-objects"):
        seen = facts([clef, "--target=arm-none-eabi", *flags], has_objects)
        wanted = facts(["arm-none-eabi-gcc", *flags], has_objects)
        faults += [f"{' '.join(flags)}: {name} is {seen.get(name)}, not {wanted.get(name)}"
                   for name in sorted(seen.keys() | wanted.keys()) if seen.get(name) != wanted.get(name)]
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main())
