#!/bin/bash
# for-newest.sh FILE: prints the IR whole if LLVM 22 is installed, and else without the words that LLVM 19 lacks.
if command -v llvm-as-22 > /dev/null; then
    cat "$1"
else
    sed -E 's/ captures\([^)]*\)//g; s/ samesign//g; /DILabel/s/, column: [0-9]+//' "$1"
fi
