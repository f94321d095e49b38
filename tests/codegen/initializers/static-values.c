// tests/codegen/initializers/static-values.c: initialisers of static objects that are constant beyond C17 6.6.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

typedef struct { int a; } Inner;
typedef struct { Inner inner; } Outer;

const char text[8] = "abc";
const struct { char name[4]; int number; } rows[] = {{"xy", 1}, {"z", 0}};
int letter = text[1], padding = text[6], initial = rows[1].name[0], indirect = rows[rows[1].number].number;
int cells[3], *cell = &cells[rows[0].number], is_there = 0 != cells;
long address = 4 + (long)cells;
extern int later;
_Bool exists = &later;
int tests[] = {&letter == &later, cells + 2 != &later, !&later, 0 != &later, &later ? 5 : 6, &later && exit};
int later;

int main(void)
{
    CHECK(exists && tests[0] == 0 && tests[1] == 1 && tests[2] == 0 && tests[3] == 1 && tests[4] == 5 && tests[5] == 1);
    static Outer nested = (Outer){(Inner){7}};
    CHECK(letter == 'b' && padding == 0 && initial == 'z' && indirect == 1 && nested.inner.a == 7);
    CHECK(cell == cells + 1 && is_there == 1 && address == (long)(cells + 1));
}
