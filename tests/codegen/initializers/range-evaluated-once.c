// tests/codegen/initializers/range-evaluated-once.c: the value for a range of elements is evaluated once (GNU,
// "Designated Inits").
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

struct item { int whole, bits : 5; };
static int calls;
static struct item make(void) { return (struct item){++calls, 3}; }

int main(void)
{
    int i = 5;
    int numbers[3] = {[0 ... 2] = i++};
    CHECK(i == 6 && numbers[0] == 5 && numbers[2] == 5);
    int grid[2][3] = {[0 ... 1][0 ... 2] = i++, [0][0] = 1};
    CHECK(i == 7 && grid[0][0] == 1 && grid[0][1] == 6 && grid[1][2] == 6);
    struct item listed[3] = {[0 ... 2] = {++calls, i++}, [1].whole = 9};
    CHECK(calls == 1 && i == 8 && listed[1].whole == 9 && listed[1].bits == 7 && listed[2].whole == 1);
    struct item made[2] = {[0 ... 1] = make()};
    CHECK(calls == 2 && made[0].whole == 2 && made[1].whole == 2 && made[1].bits == 3);
}
