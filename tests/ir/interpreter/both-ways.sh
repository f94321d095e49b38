#!/bin/bash
# both-ways.sh CLEF FILE ARGUMENT...: runs each kernel of FILE twice. With WRONG as 0 it must pass in silence. With WRONG
# as 1 it must fail, and the errors and notes of all the kernels must be exactly those in FILE's .expected.
set -e -o pipefail
clef=$1 file=$(basename "$2")
cd "$(dirname "$2")"
shift 2
for kernel in $(sed -n 's/^kernel void \([a-z_]*\).*/\1/p' "$file"); do
    echo "$kernel:"
    "$clef" run -w -DWRONG=0 "$file" --kernel "$kernel" "$@" 2>&1 >/dev/null || echo "the correct kernel failed"
    { "$clef" run -w -DWRONG=1 "$file" --kernel "$kernel" "$@" 2>&1 >/dev/null || echo "exit status $?"; } | grep -v '^ '
done | diff "${file%.cl}.expected" -
