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

kernel void write_outside(global int *out) { out[3 + WRONG] = 1; }

kernel void write_partly_outside(global int *out) { vstore2((int2)1, 0, out + 2 + WRONG); }

kernel void atomic_outside(global int *out) { atomic_inc(out - WRONG); }

constant int table[] = {1, 2};
kernel void write_constant(global int *out) { *(WRONG ? (global int *)(size_t)table : out) = 1; }

kernel void read_far_outside(global int *out) { *out = out[WRONG ? 1 << 20 : 100]; }

kernel void spin(volatile global int *out)
{
    while (WRONG && !atomic_or(out, 0))
        continue;
}
