// Under -fexceptions, an exception destroys what Clang's code destroys, in the same order, whichever call it comes from.
// RUN: clang++-14 -DTHROWER -fPIC -c %s -o thrower.o
// RUN: clang++-14 -std=c++17 %s thrower.o -o reference; ./reference > expected; grep '~' expected
// RUN: for level in -O0 '-O2 -g'; do %clef $level -fexceptions %s thrower.o -o program; ./program | diff - expected; done
#include <stdio.h>
#include <stdlib.h>

void step(int id);
void work();

#ifdef THROWER
static int steps_left;

void step(int id)
{
    if (steps_left-- == 0)
        throw id;
}

int main()
{
    for (int steps = 0;; steps++) {
        steps_left = steps;
        try {
            work();
            return 0;
        } catch (int id) {
            printf("caught %d\n", id);
        }
    }
}
#else
static int next_id;

struct Part {
    int id;
    Part() : id(++next_id) { step(id); }
    Part(const Part &) : Part() { step(-id); }
    ~Part() { printf("~%d ", id); }
    int value() const { return step(0), id; }
};

struct Whole : Part {
    Part first, row[2];
    int number;
    Whole(const Part &from) : number(from.value() + Part().value()) { step(0); }
    static void *operator new(size_t size) { return malloc(size); }
    static void operator delete(void *memory, size_t size) { printf("free %zu ", size), free(memory); }
};

static Part named()
{
    Part result, other;
    step(0);
    return result;
}

static int by_value(Part part)
{
    return part.value();
}

void work()
{
    next_id = 0;
    Part local;
    const Part &kept = Part();
    int sum = kept.id > 1 ? Part().value() : 0;
    sum += sum < 0 ? Part().value() : by_value(local);
    Whole whole(local), copy(whole);
    Part made = named(), grid[2][2];
    delete new Whole(local);
    delete[] new Part[sum > 0 ? 2 : 1];
    static int once = Part().value();
    step(once);
}
#endif
