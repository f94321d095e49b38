// With `pcs`, clef and GCC call each other under the variant of the AAPCS that the flags did not choose.
// RUN: . %S/inputs/run.sh %clef %root; \
// RUN: for way in 'm4f aapcs -O0' 'm4f aapcs -O2 llc-14' 'm4-softfp aapcs-vfp -O2' 'm4-softfp aapcs-vfp -O0 llc-14'; do \
// RUN:     set -- $way; use_core $1; arm-none-eabi-gcc $flags -I $board -DVARIANT="\"$2\"" -DFOR_GCC -O1 -c %s -o gcc.o; \
// RUN:     CLEF_LLC=$4 build -DVARIANT="\"$2\"" $3 %s gcc.o; run | grep -x passed; done
#include "inputs/check.h"

#define PCS __attribute__((pcs(VARIANT)))

typedef struct Pair {
    float x, y;
} Pair;

typedef PCS Pair Scale(float by, Pair pair, int extra, double more);
PCS float apply(Scale *scale, float by);
Pair of_gcc(float by, Pair pair, int extra, double more) PCS;

#ifdef FOR_GCC
PCS float apply(Scale *scale, float by)
{
    Pair pair = scale(by, (Pair){1, 2}, 3, 4);
    return pair.x * 100 + pair.y;
}

PCS Pair of_gcc(float by, Pair pair, int extra, double more)
{
    return (Pair){by * pair.x + extra, by * pair.y + more};
}
#else
static Scale of_clef;

static Pair of_clef(float by, Pair pair, int extra, double more)
{
    return (Pair){by * pair.x + extra, by * pair.y + more};
}

int main(void)
{
    Pair (*volatile pointer)(float, Pair, int, double) PCS = of_gcc;
    CHECK(apply(of_clef, 2) == 508);
    CHECK(of_gcc(2, (Pair){1, 2}, 3, 4).y == 8 && pointer(3, (Pair){1, 2}, 3, 4).x == 6);
    CHECK(of_clef(2, (Pair){1, 2}, 3, 4).x == 5);
    print("passed\n");
    return 0;
}
#endif
