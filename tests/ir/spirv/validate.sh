#!/bin/bash
# validate.sh CLEF ARGUMENTS...: checks that the SPIR-V is valid for the version that it names, and that the assembly
# stands for the same words. Prints it as spirv-dis does, with names for ids.
set -e -o pipefail
clef=$1
shift
"$clef" --target=spirv64 "$@" -c -o module.spv
"$clef" --target=spirv64 "$@" -S -o module.spvasm
version=$(sed -n 's/^; Version: //p' module.spvasm)
spirv-val --target-env "spv$version" module.spv
spirv-as --target-env "spv$version" --preserve-numeric-ids module.spvasm -o assembled.spv
cmp --ignore-initial=20 module.spv assembled.spv
spirv-dis --no-indent module.spv
