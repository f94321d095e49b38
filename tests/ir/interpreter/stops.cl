// tests/ir/interpreter/stops.cl: what a kernel cannot go on after is an error even with no checks, and never a crash.
// RUN: %S/both-ways.sh %clef %s --check=none --steps=10000 --global 1 out=zeros:4

kernel void trap(global int *out)
{
    if (WRONG)
        __builtin_trap();
}

kernel void null(global int *out) { *(WRONG ? NULL : out) = 1; }

kernel void huge(global int *out)
{
    volatile int cells[WRONG ? 100 << 20 : 1];
    cells[*out] = 1;
}

kernel void endless(global int *out)
{
    while (*out < WRONG) {}
}
