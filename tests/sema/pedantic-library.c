/* tests/sema/pedantic-library.c: a valid program that uses the C library passes -pedantic-errors in every standard. */
/* RUN: for std in {c,gnu}{89,99,11,17}; do %clef -std=$std -pedantic-errors -Werror -fsyntax-only %s; done */
/* RUN: %clef -O2 -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -pedantic-errors -Werror -fsyntax-only %s */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pair {
    int first, second;
};
enum { OFFSET = offsetof(struct pair, second), LARGEST = INT_MAX, SMALLEST = INT_MIN, DIGITS = DBL_DIG };

int classic(int count, ...)
{
    va_list list;
    va_start(list, count);
    count = va_arg(list, int);
    va_end(list);
    assert(count > 0 && signal(SIGINT, SIG_IGN) != SIG_ERR);
    return isdigit(count) + toupper(count) + errno + (HUGE_VAL > DBL_MAX) + (LDBL_MAX > FLT_MAX) + (classic != NULL);
}

#if __STDC_VERSION__ >= 199901
#include <inttypes.h>
#include <stdbool.h>
#include <tgmath.h>
bool modern(float x, double complex z)
{
    printf("%" PRId64, INT64_C(1));
    return isnan(x) || sqrt(x) > fabs(z * I) || pow(x, 2) < INFINITY || x == NAN || fpclassify(x) == FP_ZERO;
}
#endif

#if __STDC_VERSION__ >= 201112
#include <stdalign.h>
#include <stdatomic.h>
static_assert(alignof(max_align_t) > 1, "");
atomic_flag flag = ATOMIC_FLAG_INIT;
atomic_int counter = ATOMIC_VAR_INIT(1);
int concurrent(int expected)
{
    atomic_store(&counter, atomic_fetch_add(&counter, 1));
    return atomic_flag_test_and_set(&flag) + atomic_compare_exchange_weak(&counter, &expected, atomic_load(&counter));
}
#endif
