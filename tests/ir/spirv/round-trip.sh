#!/bin/bash
# round-trip.sh CLEF ARGUMENTS...: checks that a source gives the same SPIR-V directly and by way of LLVM text, and also
# when that text has lost its lowerings, as if Clang had written it.
set -e -o pipefail
clef=$1
shift
"$clef" -cl-kernel-arg-info "$@" -o direct.spv
"$clef" -cl-kernel-arg-info "$@" -o marked.ll
sed 's/"spirv-lowering"=/"other"=/' marked.ll > unmarked.ll
for route in marked unmarked; do
    "$clef" opt -Werror $route.ll -o $route.spv
done
python3 -B "$(dirname "$0")/same_module.py" direct.spv marked.spv unmarked.spv
