// tests/ir/link/sources.c: `link` compiles sources, and the linked program prints what the separate parts do.
// RUN: split-file-14 %s src && mv src/* . && %clef main.c shapes.c -o apart && ./apart > expected
// RUN: %clef shapes.c -o shapes.ll && %clef link main.c shapes.ll -o linked.ll && llvm-as-14 --disable-output linked.ll
// RUN: %clef linked.ll -o together && ./together | diff - expected
// RUN: not %clef link main.c faulty.c 2>&1 | grep 'faulty.c:.*error'

//--- main.c
#include <stdio.h>
struct s {
    int width, height;
};
struct hidden;
int area(struct s *shape);
struct hidden *make(void);
int size(struct hidden *thing);
extern int table[];
static int count = 1;
__attribute__((weak)) int level = 1;
int main(void)
{
    struct s shape = {3, 4};
    printf("%d %d %d %d %d\n", area(&shape), size(make()), table[2], count, level);
}

//--- shapes.c
struct s {
    int sides[2];
};
struct hidden {
    int size;
};
int table[3] = {1, 2, 3}, level = 2;
static int count;
__attribute__((constructor)) static void start(void)
{
    count = 7;
}
int area(struct s *shape)
{
    return shape->sides[0] * shape->sides[1];
}
struct hidden *make(void)
{
    static struct hidden thing;
    thing.size = count;
    return &thing;
}
int size(struct hidden *thing)
{
    return thing->size;
}

//--- faulty.c
int broken = ;
