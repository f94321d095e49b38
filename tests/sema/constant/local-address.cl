// tests/sema/constant/local-address.cl: an address in local memory is no constant, since each work-group has its own.
// RUN: %clef -verify %s
kernel void f(global int *out)
{
    local int cells[4];
    local int *constant fixed = cells + 1; // expected-error {{must be constant}}
    local int *rows[] = {cells, cells + 2};
    *out = rows[1] - rows[0];
}
