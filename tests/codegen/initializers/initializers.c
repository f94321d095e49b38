// tests/codegen/initializers/initializers.c: static and automatic objects get the same values, and zeros in the gaps.
// RUN: %S/../run_everywhere.sh %clef %s
#include "../check.h"

union number { char small; double real; int *address; };
struct entry { char name[5]; union number value; short rest[3]; };
struct counted { int count; short items[]; };

int cells[1000] = {[2] = 1, [700] = 2, 3};
int *inside = &cells[701] - 1;
long as_number = (long)&cells[2];
struct counted flexible = {3, {7, 8, 9}};
char padded[2000] = "ab";
int *literal = (int[]){4, 5};

#define ENTRIES {{"one", {.small = 1}}, {"exact", {.real = 2.5}, {1}}, [3] = {.value.address = cells + 2, .rest[2] = 9}}
struct entry entries[] = ENTRIES;

static void check_entries(const struct entry *e)
{
    CHECK(e[0].name[2] == 'e' && e[0].name[4] == 0 && e[0].value.small == 1 && e[0].rest[2] == 0);
    CHECK(e[1].name[4] == 't' && e[1].value.real == 2.5 && e[1].rest[0] == 1);
    CHECK(e[2].name[0] == 0 && e[2].value.real == 0 && *e[3].value.address == 1 && e[3].rest[2] == 9);
}

static void dirty_the_stack(void)
{
    volatile char dirt[20000];
    for (unsigned i = 0; i < sizeof dirt; i++)
        dirt[i] = -1;
}

static void check_locals(int n)
{
    struct entry local[] = ENTRIES;
    check_entries(local);
    int table[8] = {1, 2, 3, 4, 5}, sparse[1000] = {[500] = n};
    char text[100] = "abc";
    __WCHAR_TYPE__ wide[4] = L"é";
    CHECK(table[4] == 5 && table[7] == 0 && sparse[500] == 6 && sparse[999] == 0);
    CHECK(text[2] == 'c' && text[99] == 0 && wide[0] == 0xe9 && wide[3] == 0);
}

int main(void)
{
    CHECK(cells[2] == 1 && cells[699] == 0 && cells[701] == 3 && *inside == 2 && *(int *)as_number == 1);
    CHECK(flexible.items[2] == 9 && padded[1] == 'b' && padded[1999] == 0 && literal[1] == 5);
    check_entries(entries);
    dirty_the_stack();
    check_locals(6);
}
