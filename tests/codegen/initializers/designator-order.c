// tests/codegen/initializers/designator-order.c: designators may come in any order, and the last one for a place
// counts.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

struct row {
    int cells[4];
    char name[4];
};

#define ROWS                                                                                                           \
    {                                                                                                                  \
        [2 ... 4] = {{[3] = 1, [0] = 2}, "ab"}, [0].cells[2] = 3, [3].cells[1] = 4, [0].cells[0] = 5, 6,               \
        [0].cells[2] = 7, [4].name[0] = 'x', [3].cells[3] = 8, [1].cells[3] = 9, [1].cells[1] = 10, [5].name = "z",    \
        [1] = {{11}}, [0].name = "y"                                                                                   \
    }

static const struct row rows[] = ROWS;
static const int folded = rows[0].cells[2] + rows[3].cells[1];

static struct {
    int count, items[];
} flexible = {.items[3] = 1, .items[0] = 2, .count = 4, .items[1] = 3}, after = {.count = 5};

static void check_rows(const struct row *r)
{
    static const int cells[6][4] = {{5, 6, 7}, {11}, {2, 0, 0, 1}, {2, 4, 0, 8}, {2, 0, 0, 1}};
    for (int i = 0; i < 24; i++)
        CHECK(r[i / 4].cells[i % 4] == cells[i / 4][i % 4]);
    CHECK(r[0].name[0] == 'y' && r[3].name[0] == 'a' && r[4].name[0] == 'x' && r[4].name[1] == 'b');
}

int main(void)
{
    struct row local[] = ROWS;
    CHECK(sizeof rows == 6 * sizeof *rows && sizeof local == sizeof rows && folded == 11);
    check_rows(rows);
    check_rows(local);
    CHECK(flexible.items[0] == 2 && flexible.items[1] == 3 && flexible.items[3] == 1 && after.count == 5);
}
