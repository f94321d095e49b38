#include <math.h>
#include <stdio.h>

int twice(int value);

int main(int argc, char **argv)
{
    printf("%d %g\n", twice(21), cbrt(argc * 27.0));
    return argv[0] == NULL;
}
