// tests/ir/interpreter/same-fill.cl: work-items that fill memory with the same byte do not race, however much they fill.
// RUN: %clef run %s --global 2 out=zeros:300 step=0 | grep '^out = 1 1 1'
// RUN: not %clef run %s --global 2 out=zeros:300 step=1 2>&1 | grep 'work-item 1 writes out.0., which work-item 0'

kernel void fill(global char *out, int step)
{
    __builtin_memset(out, 1 + step * get_global_id(0), 300);
}
