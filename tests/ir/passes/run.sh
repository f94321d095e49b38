#!/bin/bash
# run.sh CLEF PASSES FILE: checks the IR that the passes make against the file's CHECK lines, and that LLVM accepts it.
# If the file has a main(), that must give 0 before and after. A source is first compiled and put in SSA form.
set -e -o pipefail
clef=$1 passes=$2 file=$3 input=$3
shift 3
if [[ $file != *.ll ]]; then
    "$clef" -w -O2 -disable-llvm-passes -fno-discard-value-names -S -emit-llvm "$file" "$@" -o before.ll
    input=before.ll passes=ssa,$passes
fi
"$clef" opt --verify-each --passes="$passes" "$input" -o after.ll
opt-14 -verify -disable-output after.ll
FileCheck-14 "$file" < after.ll
if grep -q '^define.* @main(' after.ll; then
    lli-14 "$input"
    lli-14 after.ll
fi
