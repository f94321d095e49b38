/* tests/runtime/library/host.c: what run.sh links a kernel with. */
#include <stdio.h>

void test(void *data);

int main(void)
{
    static _Alignas(128) char data[1 << 25];
    size_t size = fread(data, 1, sizeof data, stdin);
    test(data);
    return fwrite(data, 1, size, stdout) != size;
}
