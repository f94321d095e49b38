/* sema/expr/best.h: the last step of overload resolution, which is the same in every language (C++17
 * [over.match.best]). "Better" is only a partial order: for min(1, 1u), neither min(int, int) nor min(uint, uint) is
 * better than the other. So one pass finds the only candidate that could win, and a second checks that it beats all the
 * others. */
#ifndef CLEF_SEMA_EXPR_BEST_H
#define CLEF_SEMA_EXPR_BEST_H

#include <stdbool.h>
#include <stdint.h>

/* Whether candidate number `a` suits the call better than number `b`. */
typedef bool IsBetter(const void *call, uint32_t a, uint32_t b);

/* Finds the one of `count` candidates that is better than every other. False if there is no such one. */
static inline bool find_best(const void *call, uint32_t count, IsBetter *is_better, uint32_t *best)
{
    *best = 0;
    for (uint32_t i = 1; i < count; i++)
        if (is_better(call, i, *best))
            *best = i;
    for (uint32_t i = 0; i < count; i++)
        if (i != *best && !is_better(call, *best, i))
            return false;
    return count > 0;
}

#endif
