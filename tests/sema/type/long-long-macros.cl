// tests/sema/type/long-long-macros.cl: the macros for the size of long long agree with the type.
// RUN: %clef -w -fsyntax-only %s
// RUN: %clef -fsyntax-only -x c %s
_Static_assert(__SIZEOF_LONG_LONG__ == sizeof(long long), "");
_Static_assert(__LLONG_WIDTH__ == 8 * sizeof(long long) && __LONG_LONG_WIDTH__ == __LLONG_WIDTH__, "");
