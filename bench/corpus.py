"""The benchmark's inputs: real sources from Debian's packages, downloaded on first use and never installed."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("CLEF_CORPUS") or USER_CACHE / "clef-corpus")


@dataclass
class Source:
    path: Path
    flags: list[str]


def package(name: str) -> Path:
    """The folder that holds the unpacked files of a package."""
    root = CACHE / name
    if not root.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            subprocess.run(["apt-get", "-qq", "download", name], cwd=scratch, check=True)
            subprocess.run(["dpkg", "-x", next(Path(scratch).glob("*.deb")), "files"], cwd=scratch, check=True)
            (Path(scratch) / "files").rename(root)
    return root


def small_kernels() -> list[Source]:
    """One-screen kernels from piglit."""
    folder = package("piglit") / "usr/lib/x86_64-linux-gnu/piglit/tests/cl/program/execute"
    names = ["for-loop", "get-global-id", "local-memory", "pyrit-wpa-psk", "switch-case"]
    return [Source(folder / f"{name}.cl", ["-cl-std=CL1.2"]) for name in names]


def application_kernels() -> list[Source]:
    """Every third file of darktable's."""
    folder = package("darktable") / "usr/share/darktable/kernels"
    return [Source(path, ["-cl-std=CL1.2", f"-I{folder}"]) for path in sorted(folder.glob("*.cl"))[::3]]


def macro_kernels() -> list[Source]:
    """Kernels of hashcat's, which are mostly headers and macros."""
    folder = package("hashcat-data") / "usr/share/hashcat/OpenCL"
    macros = ("KERNEL_STATIC XM2S(x)=#x M2S(x)=XM2S(x) LOCAL_MEM_TYPE=1 VENDOR_ID=64 CUDA_ARCH=0 VECT_SIZE=4 "
              "DEVICE_TYPE=2 DGST_R0=0 DGST_R1=3 DGST_R2=2 DGST_R3=1 DGST_ELEM=4 KERN_TYPE=0 ATTACK_EXEC=11 "
              "ATTACK_KERN=3 ATTACK_MODE=3")
    flags = ["-cl-std=CL1.2", f"-I{folder}", f"-DINCLUDE_PATH={folder}", *(f"-D{macro}" for macro in macros.split())]
    names = ["m00000_a3-optimized", "m01400_a1-optimized", "m06000_a3-pure"]
    return [Source(folder / f"{name}.cl", flags) for name in names]


def duktape() -> Source:
    return Source(package("duktape-dev") / "usr/share/duktape/duktape.c", [])


def c_files() -> list[Source]:
    """The Duktape JavaScript engine, and stb's image decoders."""
    stb = package("libstb-dev") / "usr/include/stb/stb_image.h"
    return [duktape(), Source(stb, ["-xc", "-DSTB_IMAGE_IMPLEMENTATION", "-DSTBI_NO_SIMD", "-DSTBI_NO_THREAD_LOCALS"])]


CLASSES = {"small": small_kernels, "apps": application_kernels, "macros": macro_kernels, "c": c_files}
