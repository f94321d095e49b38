// tests/runtime/cache-size.c: the entries that were used longest ago make room, and other files in the folder stay.
// RUN: mkdir cache; for name in notes 0123456789abcdef0123456789abcdef a.clef; do head -c 99999 /dev/zero > cache/$name; done
// RUN: echo killed > cache/0123456789abcdef0123456789abcdef.clef.Ab12Cd; touch -d 2001-01-01 cache/*
// RUN: export CLEF_CACHE_DIR=cache CLEF_CACHE_SIZE=250K; \
// RUN:     runs_llc() { %clef -fcache -v -c %s -DN=$1 2> log; grep -q llc log; }; \
// RUN:     runs_llc 1; runs_llc 2; not runs_llc 1; runs_llc 3; not runs_llc 1; not runs_llc 3; runs_llc 2; \
// RUN:     test $(ls cache | wc -l) = 5; CLEF_CACHE_SIZE=1K runs_llc 4; \
// RUN:     test "$(echo $(ls cache))" = '0123456789abcdef0123456789abcdef a.clef notes'; \
// RUN:     CLEF_CACHE_SIZE=lots not %clef -fcache -c %s -DN=5 2>&1 | grep "'CLEF_CACHE_SIZE' takes a size"
char table[100 << 10] = {N};
