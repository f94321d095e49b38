// tests/codegen/expr/struct-values.c: a struct's value does not change under the expression that uses it.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

typedef struct { int a, b, rest[8]; } Big;
typedef struct __attribute__((packed)) { char tag; Big big; double reals[2]; } Packed;

static Big shared = {1, 2};

static Big swapped(const Big *from)
{
    Big result = {from->b};
    result.b = from->a;
    return result;
}

static int spoil(Big copy, int unused)
{
    int a = copy.a;
    copy.a = unused;
    return a;
}

static int change_shared(void)
{
    return shared.a = 99;
}

int main(void)
{
    Big x = {1, 2}, y;
    x = swapped(&x);
    CHECK(x.a == 2 && x.b == 1);
    x = (Big){x.b, x.a};
    CHECK(x.a == 1 && x.b == 2 && spoil(x, 0) == 1 && x.a == 1);
    CHECK((y = x).b == 2 && (x.a ? y : shared).a == 1 && (0, x).b == 2 && swapped(&x).rest[7] == 0);
    CHECK(spoil(shared = x, change_shared()) == 1);

    Packed packed = {1, x, {0.5, 1.5}};
    int i = 1;
    packed.reals[i] += *packed.reals;
    CHECK(spoil(packed.big, 0) == 1 && packed.reals[1] == 2);
}
