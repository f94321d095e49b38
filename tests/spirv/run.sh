#!/bin/bash
# run.sh CLEF ARGUMENTS...: runs the test() of a program in OpenCL C by way of SPIR-V, which Khronos's translator turns
# back into IR for this machine.
set -e -o pipefail
here=$(dirname "$0")
"$here/validate.sh" "$@" > /dev/null
llvm-spirv-14 -r module.spv -o - | llvm-dis-14 | sed '/^target /d; s/ spir_func//; s/PU3AS[14]V/PU8CLglobalV/' > back.ll
"$1" --target=x86_64-linux-gnu -fdevice-library -c back.ll -o back.o
"$1" back.o "$here/../codegen/run_opencl.c" -lm -o program
./program
