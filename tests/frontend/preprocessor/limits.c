// tests/frontend/preprocessor/limits.c: flat input has no limit; nesting and expansion are refused past theirs.
// RUN: nest() { echo '#define f(x) x'; printf 'f(%.0s' $(seq $1); printf 1; printf ')%.0s' $(seq $1); }; \
// RUN:     (ulimit -s ${LARGE_FRAMES:+6}1024; nest 1024 | %clef -E -P -x c - | grep -x 1); \
// RUN:     nest 2000 | not %clef -E -x c - 2>&1 | grep 'macro arguments are nested more deeply than the limit of 1024'
// RUN: { echo '#define m0 done'; seq 100000 | awk '{print "#define m" $1, "m" $1 - 1}'; echo m100000; } | \
// RUN:     %clef -E -P -x c - | grep -x done
// RUN: { printf '#if '; printf '(-%.0s' $(seq 100000); printf 1; printf ')%.0s' $(seq 100000); printf '\nyes\n#endif'; } | \
// RUN:     %clef -E -P -x c - | grep -x yes
// RUN: { echo '#define m0'; seq 60 | awk '{print "#define m" $1, "m" $1 - 1, "m" $1 - 1}'; echo m60; } | \
// RUN:     not %clef -E -x c - 2>&1 | grep 'macro expansion passes the limit'
// RUN: echo '#include __FILE__' > %t.c && not %clef -E %t.c 2>&1 | grep 'nested more deeply than the limit of 200'
// RUN: touch 0.h; for i in 1 2 3; do yes "#include \"$((i - 1)).h\"" | head -110 > $i.h || true; done; \
// RUN:     not %clef --dump-tokens -x c 3.h 2>&1 | grep 'included more often than the limit'
