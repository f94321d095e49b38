// tests/codegen/expr/variadic.c: va_arg finds each kind of argument, in registers and after they have run out.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

#include <stdarg.h>

typedef struct { double real; int whole; } Mixed;
typedef struct { float x, y, z; } Floats;
typedef struct { long long parts[9]; } Large;

static double sum(int rounds, ...)
{
    va_list list, again;
    va_start(list, rounds);
    va_copy(again, list);
    double total = 0;
    while (rounds--) {
        total += va_arg(list, int);
        Mixed mixed = va_arg(list, Mixed);
        total += mixed.real + mixed.whole;
        total += va_arg(list, Floats).z;
        total += va_arg(list, long double);
        total += va_arg(list, Large).parts[8];
        total += va_arg(list, long long);
        total += __imag__ va_arg(list, _Complex double);
    }
    CHECK(va_arg(again, int) == 1);
    va_end(again);
    va_end(list);
    return total;
}

#define ROUND (char)1, (Mixed){2, 4}, (Floats){0, 0, 8}, 16.0L, (Large){.parts[8] = 32}, 64LL, 128.0i

int main(void)
{
    CHECK(sum(4, ROUND, ROUND, ROUND, ROUND) == 4 * 255);
}
