// tests/sema/cxx/programs/statics.cpp: global and static objects are made in order, once, and destroyed in reverse.
// RUN: %S/../compare.sh %clef %s
// RUN: %S/../compare.sh %clef %s -O1
#include "trace.h"

struct Point { int x, y; Point(int x, int y) : x(x), y(y) {} virtual int sum() const { return x + y; } };
int twice(int n) { return 2 * n; }
const Point origin(1, twice(2));
int computed = origin.sum();
Point line[2] = {{3, 4}, {computed, 6}};
Noisy first(1), many[2] = {2, 3};
const Noisy &extended = Noisy(4);
int &alias = computed;
const int &literal = 5;
int after = first.id + printf("after\n");
namespace space { static Noisy hidden(6); extern Noisy declared; }
Noisy space::declared = hidden;
struct Counter { static Noisy member; mutable int n; };
Noisy Counter::member = 7;
const Counter counter = {1};
extern "C" { int plain = twice(3); }

inline int &instance() { static int n = twice(5); return n; }
int nested(int n) {
    if (n) { static Noisy once(10 + n); static Noisy pair[2]; return once.id; }
    static Noisy once = nested(2);
    static const Noisy &bound = 20;
    return once.id + bound.id;
}

int main() {
    SHOW(computed + line[1].sum() + extended.id + alias + literal + after + plain);
    SHOW(++counter.n); SHOW(instance()++); SHOW(instance());
    SHOW(nested(0)); SHOW(nested(1)); SHOW(nested(0));
}
