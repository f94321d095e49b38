// tests/codegen/expr/atomic-objects.c: an access to an _Atomic object is one operation, whatever its type.
// RUN: %S/../run_everywhere.sh %clef %s -pthread -latomic
#include "../check.h"

#include <pthread.h>

typedef struct { char bytes[3]; } Odd;
typedef struct { int x, y; } Pair;

static _Atomic int count;
static _Atomic double sum;
static _Atomic long long wide;
static _Thread_local int own = 7;

static void *work(void *unused)
{
    for (int i = 0; i < 20000; i++)
        count++, sum += 0.5, wide -= 3, own++;
    CHECK(own == 20007);
    return unused;
}

int main(void)
{
    pthread_t other;
    pthread_create(&other, 0, work, 0);
    work(0);
    pthread_join(other, 0);
    CHECK(count == 40000 && sum == 20000 && wide == -120000);

    _Atomic Odd odd;
    _Atomic Pair pair;
    odd = (Odd){{1, 2, 3}};
    pair = (Pair){4, 5};
    Odd odd_copy = odd;
    Pair pair_copy = pair;
    CHECK(odd_copy.bytes[2] == 3 && pair_copy.y == 5);

    int numbers[3] = {1, 2, 3};
    int *_Atomic cursor = numbers;
    _Atomic _Bool flag = 0;
    CHECK(*cursor++ == 1 && *++cursor == 3 && (flag |= 2) == 1);
}
