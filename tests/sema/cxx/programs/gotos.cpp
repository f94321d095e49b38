// tests/sema/cxx/programs/gotos.cpp: a goto destroys the objects of every kind of scope that it leaves.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

struct Owner {
    Noisy member{50};
    ~Owner()
    {
        {
            Noisy local(51);
            if (member)
                goto end;
        }
        SHOW(0);
    end:
        SHOW(1);
    }
};

static Noisy leave(int how)
{
    Noisy result(how);
again:
    if (Noisy condition = how + 10) {
        for (Noisy counter(20); Noisy test = 21; counter.id++) {
            switch (Noisy selector(30); how) {
            case 0: goto first;
            case 1: goto second;
            case 2: how = 0; goto again;
            case 3: return result;
            }
            Noisy pair[] = {40, 41};
            for (Noisy copy : pair)
                while (Noisy inner = 42) {
                    Owner owner;
                    if (how == 4)
                        goto near;
                    goto second;
                }
        }
    near:
        SHOW(how);
    }
first:
    SHOW(1);
second:
    return result;
}

int main()
{
    for (int how = 0; how < 6; how++)
        leave(how);
}
