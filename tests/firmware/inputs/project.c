/* Part of flags.test. */
#include <float.h>

#include "board.h"

int answer(void);
int zero;

_Static_assert(sizeof 1.0 == sizeof(float) && sizeof DBL_MAX == sizeof(double), "only the source's constants change");

int fixed(void)
{
    volatile int words[WORD_COUNT];
    return words[0] = 1;
}

int varying(int count)
{
    volatile int words[count];
    return words[0] = 1;
}

int main(void)
{
    volatile double largest = DBL_MAX;
    print(fixed() + varying(3) + zero == 2 && answer() == 42 && largest / 2 < largest ? "passed\n" : "failed\n");
    return 0;
}
