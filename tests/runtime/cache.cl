// tests/runtime/cache.cl: machine code is made once for the same IR, and again if its entry is damaged.
// RUN: export CLEF_CACHE_DIR=$PWD/new/cache; \
// RUN:     runs_llc() { %clef --target=x86_64-linux-gnu -fcache -v -c %s "$@" 2> log; grep -q llc log; }; \
// RUN:     runs_llc -DN=1 -o first.o; not runs_llc -DN=1 -DUNUSED -o second.o; cmp first.o second.o; \
// RUN:     printf x | dd of="$(echo new/cache/*)" bs=1 seek=100 conv=notrunc 2> /dev/null; \
// RUN:     runs_llc -DN=1 -o third.o; cmp first.o third.o; not runs_llc -DN=1; \
// RUN:     chmod a+w new/cache/*; runs_llc -DN=1; \
// RUN:     runs_llc -DN=2; runs_llc -DN=1 -O1; test $(ls new/cache | wc -l) = 3; \
// RUN:     CLEF_CACHE_DIR=/dev/null/cache runs_llc -DN=1; CLEF_CACHE_DIR= runs_llc -DN=1
kernel void store(global int *out) { *out = N; }
