// tests/ir/interpreter/wide.c: the interpreter's __int128 gives what native code does.
// RUN: cc -w %s -o native; ./native > expected
// RUN: for level in -O0 -O2; do %clef run $level %s | diff expected -; done
#include <stdio.h>

typedef unsigned __int128 Unsigned;

static void show(Unsigned x)
{
    printf("%016llx%016llx\n", (unsigned long long)(x >> 64), (unsigned long long)x);
}

static __int128 numbers[] = {1, -1, 7, -1000000007, (__int128)1 << 64, (__int128)0x123456789abcdef << 60 | 99};

int main(void)
{
    for (int i = 0; i < 36; i++) {
        __int128 a = numbers[i / 6], b = numbers[i % 6];
        Unsigned x = a, y = b;
        Unsigned results[] = {x + y,
                              x - y,
                              x * y,
                              x / y,
                              x % y,
                              a / b,
                              a % b,
                              x & y,
                              x | y,
                              x ^ y,
                              x << i * 3,
                              x >> i * 3,
                              a >> i * 3,
                              a < b ? a : b,
                              (short)a,
                              (unsigned)a,
                              (__int128)(double)a};
        for (int j = 0; j < 17; j++)
            show(results[j]);
        printf("%d %d %d %a %a\n", a < b, x <= y, a == b, (double)(float)a, (double)x);
    }
}
