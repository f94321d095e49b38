// tests/codegen/rare-syntax.c: implicit int, a label's attributes, an aligned compound literal, and __builtin_LINE.
// RUN: %clef -w -std=gnu89 -fmacro-prefix-map=%S=here %s -o %t; %t
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct pair { const first, *second; volatile bits : 3; const : 2; };
static int add(register, const *);
static int add(register a, const *b) { return a + *b; }
static int *wide = (_Alignas(4096) int[]){1, 2};

static int count(int n)
{
again: __attribute__((unused)) n++;
    if (n < 3)
        goto again;
first: __attribute__((unused)) __attribute__((cold))
second: __attribute__((unused)) (n) *= 2;
third: __attribute__((unused));
    return n;
}

int main(void)
{
    int two = 2;
    struct pair pair = {1, &two, -1};
    char *outer = (_Alignas(256) char[]){*(_Alignas(2) char[]){7}, 8};
    if (add(pair.first, pair.second) != 3 || pair.bits != -1 || (const)2.5 != 2 || sizeof(volatile[2]) != 2 * sizeof(int))
        return 1;
    if (count(0) != 6)
        return 2;
    if ((uintptr_t)wide % 4096 || (uintptr_t)outer % 256 || wide[1] != 2 || outer[0] != 7)
        return 3;
    return __builtin_LINE() != __LINE__ || strcmp(__builtin_FILE(), "here/rare-syntax.c") || strcmp(__builtin_FUNCTION(), "main");
}
