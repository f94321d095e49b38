#!/bin/bash
# for-newest.sh FILE: prints the IR whole for LLVM 22 or later, and else without the words that LLVM 19 lacks.
if (($("$(dirname "$0")/newest.sh") >= 22)); then
    cat "$1"
else
    sed -E 's/ captures\([^)]*\)//g; s/ samesign//g; /DILabel/s/, column: [0-9]+//' "$1"
fi
