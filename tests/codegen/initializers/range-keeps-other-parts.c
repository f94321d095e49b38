// tests/codegen/initializers/range-keeps-other-parts.c: a designator after a range changes only the part that it names.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

struct point { int x, y; };
struct point late[3] = {[1].y = 5, [0 ... 2].x = 1};
struct point early[3] = {[0].y = 5, [0 ... 2].x = 1, [2].y = 6};
struct point whole[2] = {[1].y = 5, [0 ... 1] = {1}};
struct point grid[2][3] = {[0 ... 1][1].y = 2, [1][2].y = 3, [0 ... 1][0 ... 2].x = 4, [0][0].x = 7};
char words[2][4] = {"abc", "def", [0 ... 1][1] = '-'};

int main(void)
{
    CHECK(late[0].y == 0 && late[1].x == 1 && late[1].y == 5 && late[2].y == 0);
    CHECK(early[0].y == 5 && early[1].x == 1 && early[1].y == 0 && early[2].y == 6);
    CHECK(whole[1].x == 1 && whole[1].y == 0);
    CHECK(grid[0][0].x == 7 && grid[1][0].x == 4 && grid[0][1].y == 2 && grid[1][1].y == 2);
    CHECK(grid[0][2].y == 0 && grid[1][2].y == 3 && grid[1][2].x == 4);
    CHECK(words[0][0] == 'a' && words[1][0] == 'd' && words[1][1] == '-' && words[1][2] == 'f');

    int i = 1;
    struct point local[3] = {[1].y = 5, [0 ... 2].x = i++};
    CHECK(i == 2 && local[0].y == 0 && local[1].x == 1 && local[1].y == 5 && local[2].x == 1);
}
