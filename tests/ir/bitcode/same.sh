#!/bin/bash
# same.sh VERSIONS CLEF ARGUMENTS...: checks that each of these LLVMs reads the bitcode and the text as one module.
# The version `newest` is the one that newest.sh prints.
set -e -o pipefail
versions=${1/newest/$("$(dirname "$0")/newest.sh")}
shift
"$@" -w -S -emit-llvm -o module.ll
"$@" -w -c -emit-llvm -o module.bc
# The order of a value's uses is no part of what either form says.
canonical() { "llvm-dis-$version" | sed 's/ *; preds = .*//; /uselistorder/d; /^$/d'; }
for version in $versions; do
    "llvm-as-$version" < module.ll | canonical > from-text.ll
    canonical < module.bc > from-bitcode.ll
    diff from-text.ll from-bitcode.ll
done
