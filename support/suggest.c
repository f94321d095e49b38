/* support/suggest.c: edit distance, in which swapping two neighbours is one edit. */
#include "support/suggest.h"

#include <string.h>

enum { LONGEST_WORD = 64 };

/* cost[i][j] is the fewest edits that turn the first i letters of `a` into the first j of `b`. The last edit drops a
 * letter, adds one, replaces one or swaps two, so each entry follows from four earlier ones (Damerau, Levenshtein). */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t length = strlen(suggestion->written);
    size_t candidate_length = strlen(candidate);
    size_t allowed = suggestion->best ? suggestion->distance - 1 : length / 3; /* a third of a word may be wrong */
    if (MAX(length, candidate_length) > LONGEST_WORD ||
        MAX(length, candidate_length) - MIN(length, candidate_length) > allowed)
        return;
    size_t distance = edit_distance(suggestion->written, length, candidate, candidate_length);
    if (distance > 0 && distance <= allowed) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
