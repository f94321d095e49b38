#!/bin/bash
# run_everywhere.sh CLEF ARGUMENTS...: builds a program for x86-64, plain and optimised, and for both ARM EABIs, and
# runs each.
set -e
clef=$1
shift
trap 'echo "failed with: $flags"' ERR
for flags in -O0 -O2 --target=armv7-linux-gnueabihf --target=armv7-linux-gnueabi; do
    if [[ $flags = --target=* ]]; then
        "$clef" -w $flags -static "$@" -o program
        qemu-arm ./program
    else
        "$clef" -w $flags "$@" -o program
        ./program
    fi
done
