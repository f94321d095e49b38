// The interpreter checks every use of memory. One name of the
// input is too long for `copy`: make room, and run it again.
#include <stdio.h>
#include <string.h>

int main(void)
{
    char name[64], copy[5];
    while (scanf("%63s", name) == 1) {
        strcpy(copy, name);
        printf("Hello, %s!\n", copy);
    }
    return 0;
}
