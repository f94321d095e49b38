// tests/ir/passes/constructors/same-output.c: a program prints the same after its constructors have been run at compile time.
// RUN: %clef %s -lm -o %t.before && %t.before > %t.expected
// RUN: %clef opt --passes=evaluate-ctors %s -o %t.ll && ! grep global_ctors %t.ll
// RUN: %clef %t.ll -lm -o %t.after && %t.after | diff - %t.expected
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef int Lanes __attribute__((vector_size(16)));

struct Node {
    struct Node *next;
    const char *name;
    int (*measure)(int);
    unsigned low : 3, high : 9;
};

struct Large {
    long items[6];
};

static uint32_t crc[256];
static double waves[8];
static struct Node nodes[4], *head;
static struct Large large;
static Lanes lanes;
static long double third;
static ptrdiff_t distance;
static uintptr_t address;
static int bits;
static union {
    struct {
        char tag;
        long number;
    } padded;
    char text[16];
} overlay;

static int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static struct Large doubled(struct Large value)
{
    for (long *item = value.items; item < value.items + 6; item++)
        *item *= 2;
    return value;
}

__attribute__((constructor(101))) static void make_tables(void)
{
    for (uint32_t i = 0; i < 256; i++) {
        crc[i] = i;
        for (int bit = 0; bit < 8; bit++)
            crc[i] = crc[i] & 1 ? 0xedb88320 ^ crc[i] >> 1 : crc[i] >> 1;
    }
    for (int i = 0; i < 8; i++)
        waves[i] = sin(i) + sqrtf((float)i) - pow(1.5, i);
    third = 1.0L / (crc[1] % 7 + 3);
}

__attribute__((constructor)) static void make_structures(void)
{
    for (int i = 0; i < 4; i++) {
        nodes[i] = (struct Node){head, &"abcd"[i], i % 2 ? fibonacci : NULL, (unsigned)i, crc[i] % 512};
        head = &nodes[i];
    }
    struct Large start = {{1, 2, 3, head->measure(15)}};
    large = doubled(start);
    large.items[5] = start.items[3];
    distance = head - head->next->next;
    address = (uintptr_t)&crc[3] + 4;
    lanes = (Lanes){1, 2, 3, 4} * (int)distance + ((Lanes){1, 5, 1, 5} > (int)distance);
    bits = __builtin_popcount(crc[5]) + __builtin_clz(crc[128] >> 9) + (int)(__builtin_bswap32(crc[9]) % 99);
    for (int i = 0; i < 15; i++)
        overlay.text[i] = (char)('a' + i);
}

int main(void)
{
    for (const struct Node *node = head; node; node = node->next)
        printf("%s %d %d %d\n", node->name, node->measure ? node->measure(9) : -1, node->low, node->high);
    for (int i = 0; i < 6; i++)
        printf("%x %a %ld %d\n", crc[i * 51], waves[i], large.items[i], lanes[i % 4]);
    printf("%La %td %x %d %s\n", third, distance, *(uint32_t *)address, bits, overlay.text);
}
