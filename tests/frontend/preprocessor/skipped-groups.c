// tests/frontend/preprocessor/skipped-groups.c: in a false group only a `#` that starts a line counts, and only conditionals are looked at.
// RUN: %clef -E -P -Werror %s | FileCheck --implicit-check-not=wrong %s
#if 0
wrong, and it's not closed
#nonsense
#if 1 +
#else junk
#endif junk
/*
#else
*/ wrong
"/*" '"' x # else
a line that goes on \
#else
// a comment that goes on \
#else
wrong /*
*/ #else
wrong
/* a */ /* b
*/ %: /* c */ el\
se
right
#endif
// CHECK: right
