// tests/ir/interpreter/long-print.cl: one call of printf cannot use up the host's memory.
// RUN: %clef run -w %s --global 1 out=zeros:4 > printed
// RUN: printf '  1.50\nout = -1 -1 -1 0\n' | diff - printed

kernel void print(global int *out)
{
    out[0] = printf("%2000000000v16d", (int16)1);
    out[1] = printf("%.2000000000f", 1.0f);
    out[2] = printf("%600000d%600000d", 1, 2);
    out[3] = printf("%6.2f\n", 1.5f);
}
