#!/bin/bash
# same.sh VERSIONS CLEF ARGUMENTS...: checks that each of these LLVMs reads the bitcode and the text as one module.
# The version `newest` is whichever `make setup` found: Debian 12 has LLVM 22 only among its security updates.
set -e -o pipefail
newest=$(compgen -c llvm-as- | sort -V | tail -1)
versions=${1/newest/${newest#llvm-as-}}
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
