/* tests/codegen/run_opencl.c: runs the test() of a program in OpenCL C that calls no builtin function. */
#include <stdio.h>

int test(void);

int main(void)
{
    int line = test();
    if (line)
        printf("the check on line %d failed\n", line);
    return line != 0;
}
