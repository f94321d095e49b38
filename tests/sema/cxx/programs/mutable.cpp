// tests/sema/cxx/programs/mutable.cpp: a mutable member of a const object is read as the program runs.
// RUN: %S/../compare.sh %clef %s
#include "trace.h"

struct Counter { mutable int n; };
const Counter global = {1};
int bumped = global.n = 5;
int copied = global.n;

int main() {
    const Counter local = {1};
    local.n = 7;
    long sum{local.n + 1};
    SHOW(copied); SHOW((int)sum);
}
