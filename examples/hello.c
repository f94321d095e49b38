/* examples/hello.c: says which kind of machine it was compiled for. */
#include <limits.h>
#include <stdio.h>

int main(void)
{
    printf("Hello from a machine with %zu-bit pointers and %s char\n", sizeof(void *) * CHAR_BIT,
           CHAR_MIN < 0 ? "signed" : "unsigned");
    return 0;
}
