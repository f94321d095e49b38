#!/bin/bash
# run.sh CLEF ARGUMENTS...: runs the test() of a program in OpenCL C by way of SPIR-V, which Khronos's translator turns
# back into IR for this machine.
set -e -o pipefail
here=$(dirname "$0")
"$here/validate.sh" "$@" > /dev/null
# The machine has one address space, so an atomic on generic memory may as well be the one on local memory.
# Version 14 of the translator gives `sret` the wrong type.
llvm-spirv-14 -r module.spv -o - | llvm-dis-14 | sed -E '/^target /d; s/ spir_func| addrspace\([0-9]\)//g
    s/addrspacecast/bitcast/g; s/ sret\([^)]*\)//; s/PU3AS1V/PU8CLglobalV/; s/PU3AS4V/PU7CLlocalV/' > back.ll
"$1" --target=x86_64-linux-gnu -fdevice-library -c back.ll -o back.o
"$1" back.o "$here/../../codegen/run_opencl.c" -lm -o program
./program
