#!/bin/bash
# both_ways.sh CLEF OTHER SOURCE FLAGS...: builds the source twice, once with -DCALLER, and runs each compiler's caller
# with the other's callees.
set -e
clef=$1 other=$2
shift 2
"$clef" -w -c "$@" -DCALLER -o own-caller.o
"$clef" -w -c "$@" -o own-callees.o
"$other" -w -Wno-psabi -c "$@" -DCALLER -o other-caller.o
"$other" -w -Wno-psabi -c "$@" -o other-callees.o
gcc own-caller.o other-callees.o -o program
./program
gcc other-caller.o own-callees.o -o program
./program
