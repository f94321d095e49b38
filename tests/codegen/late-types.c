// tests/codegen/late-types.c: a symbol can be used before its type, or its linkage, is final.
// RUN: %S/run_everywhere.sh %clef %s
#include "check.h"

extern int numbers[];
extern union mixed { char small; double real; } mixed;
struct later;
extern struct later object;
struct later make(struct later);
int old_style();
static int defined_later(void);
inline int made_external(void) { return 8; }

static struct later (*maker)(struct later) = make;
static struct later *where = &object;

static int use_early(void)
{
    return numbers[1] + mixed.small + old_style('a', 1.5f) + defined_later() + made_external();
}

int numbers[] = {1, 2, 3};
union mixed mixed = {4};
struct later { long long a, b, c; } object = {5, 6, 7};
struct later make(struct later from) { return from.a++, from; }
int old_style(letter, real) char letter; float real; { return letter + real * 2; }
static int defined_later(void) { return 16; }
extern int made_external(void);

int main(void)
{
    CHECK(use_early() == 2 + 4 + 100 + 16 + 8);
    CHECK(maker(*where).a == 6);
}
