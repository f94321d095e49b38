/* bench/throughput.c: `throughput FILE OPTIONS` prints how many times a second clef.h compiles the file. */
#include <clef.h>
#include <stdio.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: throughput FILE OPTIONS\n", stderr);
        return 1;
    }
    clef_request request = {.struct_size = sizeof request, .source.name = argv[1], .options = argv[2]};
    double start = now();
    int count = 0;
    for (; now() - start < 0.5; count++) {
        clef_result *result;
        clef_status status = clef_compile(&request, &result);
        fputs(clef_result_log(result), stderr);
        clef_result_free(result);
        if (status != CLEF_OK)
            return 1;
    }
    printf("%.0f\n", count / (now() - start));
    return 0;
}
