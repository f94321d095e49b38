// tests/codegen/jumps.c: jumps reach labels in code that is otherwise dead, cases in loops, ranges, and computed labels.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

static int into_dead_code(int way)
{
    int sum = 0;
    if (way == 1)
        goto in_branch;
    if (way == 2)
        goto in_loop;
    return -1;
    if (0) {
        int late;
    in_branch:
        late = 5;
        return late;
    }
    for (; sum < 10; sum += 3) {
        sum += 100;
    in_loop:
        sum++;
    }
    return sum;
}

static int duff(int count)
{
    int done = 0, turns = (count + 2) / 3;
    switch (count % 3) {
        do {
        case 0: done++;
        case 2: done++;
        case 1: done++;
        } while (--turns);
    }
    return done;
}

static int classify(long long n)
{
    switch (n) {
    case -5 ... -1: return 1;
    default: return 0;
    case 100 ... 0x100000000: return 2;
    case 7: return 3;
    }
}

static int interpret(const char *code)
{
    static void *const operations[] = {&&stop, &&add, &&twice};
    static const int distances[] = {&&stop - &&stop, &&add - &&stop};
    int value = 0;
    goto *(&&stop + distances[1]);
add:
    value += 3;
    goto *operations[*code++];
twice:
    value *= 2;
    goto *operations[*code++];
stop:
    return value;
}

static int calls;

static int counted(int value)
{
    calls++;
    return value;
}

int main(void)
{
    CHECK(into_dead_code(0) == -1 && into_dead_code(1) == 5 && into_dead_code(2) == 108);
    CHECK(duff(7) == 7 && duff(8) == 8 && duff(9) == 9);
    CHECK(classify(-3) == 1 && classify(0) == 0 && classify(100) == 2 && classify(0x100000001) == 0 && classify(7) == 3);
    CHECK(interpret("\2\1\2") == 18);
    switch (2) {
    case 1: CHECK(0);
    case 2: calls = 0;
    }
    int truth = (counted(0) && counted(1)) + (counted(1) || counted(1)) + (counted(1) && 0) + !(counted(0) || 0);
    CHECK(truth == 2 && calls == 4);
    do
        calls = 0;
    while (({ if (calls++ < 3) continue; 0; }));
    CHECK(calls == 4);
    CHECK((counted(1) ? 7 : ({ goto never; 0; })) == 7);
    return 0;
never:
    return 1;
}
