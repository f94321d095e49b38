#!/bin/bash
# compare.sh CLEF SOURCE [FLAGS...]: builds a C++ program with clef and with Clang, for x86-64 and ARM, and fails unless
# the two print the same and exit alike.
set -e
clef=$1 source=$2
shift 2
flags=(-w -fno-rtti -fno-exceptions -fno-threadsafe-statics)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compare() {
    local target=$1 linker=$2 emulator=$3
    shift 3
    clang++-14 --target="$target" -std=gnu++17 -fPIC "${flags[@]}" -c "$source" -o "$work/clang.o"
    "$clef" --target="$target" "${flags[@]}" "$@" -S -emit-llvm "$source" -o "$work/clef.ll"
    llc-14 -O0 -filetype=obj -relocation-model=pic "$work/clef.ll" -o "$work/clef.o"
    for compiler in clang clef; do
        "$linker" -static "$work/$compiler.o" -lm -o "$work/$compiler"
        $emulator "$work/$compiler" > "$work/$compiler.out" || echo "exit status $?" >> "$work/$compiler.out"
    done
    test -s "$work/clang.out"
    diff -u "$work/clang.out" "$work/clef.out"
}

compare x86_64-pc-linux-gnu gcc "" "$@"
compare armv7-unknown-linux-gnueabihf arm-linux-gnueabihf-gcc qemu-arm "$@"
