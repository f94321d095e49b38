// tests/codegen/late-enumerations.c: a pointer to an enumeration may be used before the enumeration has its size.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

enum wide;
enum narrow;
enum wide *p;
struct holder { enum narrow *q; } holder;
enum wide *same(enum wide *from) { return holder.q ? from : p; }

enum wide { LOW = 1, HIGH = 1LL << 40 } wides[3] = {LOW, HIGH};
enum __attribute__((packed)) narrow { ONE = 1, TWO } narrows[3] = {ONE, TWO, ONE};
enum wide *second = &wides[1];

int main(void)
{
    p = wides;
    holder.q = narrows;
    CHECK(p[1] == HIGH && *(p + 1) == HIGH && *same(second) == HIGH && second - p == 1 && ++p == second);
    *holder.q++ = TWO;
    CHECK(narrows[0] == TWO && *holder.q == TWO && holder.q[1] == ONE);
    __atomic_store_n(p + 1, HIGH, __ATOMIC_SEQ_CST);
    CHECK(wides[2] == HIGH && __atomic_load_n(holder.q, __ATOMIC_SEQ_CST) == TWO);
}
