#!/bin/bash
# run_optimised.sh CLEF ARGUMENTS...: puts a C program through clef's passes, and not LLVM's, and runs it.
set -e
clef=$1
shift
"$clef" -w --verify-each -S -emit-llvm "$@" -o optimised.ll
opt-14 -verify -disable-output optimised.ll 2>&1 | diff - /dev/null
"$clef" optimised.ll -lm -lstdc++ -o program
./program
