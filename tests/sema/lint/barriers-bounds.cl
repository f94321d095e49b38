// tests/sema/lint/barriers-bounds.cl: a test that an id's bounds decide for the whole group parts no work-items.
// RUN: %clef -verify -fsyntax-only %s
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)
#define LOCAL get_local_id(0)
#define GLOBAL get_global_id(0)
#define OF_64 __attribute__((reqd_work_group_size(64, 1, 1)))

kernel void below_the_size(void)
{
    if (GLOBAL > get_global_size(0) - 1 || GLOBAL - get_global_offset(0) >= get_global_size(0))
        return;
    if (LOCAL + 1 <= get_local_size(0) && get_local_size(0) > LOCAL % get_local_size(0))
        WAIT;
}

kernel void between_constants(void)
{
    int steps = LOCAL ? 1 : 2, is_first = 0;
    if (LOCAL == 0)
        is_first = 1;
    if (steps > 0 && is_first < 2)
        WAIT;
}

kernel void every_case(global int *out)
{
    switch (LOCAL & 1) {
    case 0: out[0] = 1; break;
    case 1: out[1] = 1; break;
    default: return;
    }
    WAIT;
}

OF_64 kernel void whole_groups(int n)
{
    if (GLOBAL < 256 && GLOBAL <= 127 && GLOBAL < n * 64 && (LOCAL ^ 1) < 64)
        WAIT;
}

// Each of these is one step from a test above, and does part a group.
OF_64 kernel void parted(int n)
{
    if (GLOBAL <= 256) WAIT; // expected-warning {{only some}} expected-note {{differs}} expected-note {{comes from}}
    if (GLOBAL < n * 48) WAIT; // expected-warning {{only some}} expected-note {{differs}} expected-note {{comes from}}
    if ((LOCAL ^ 1) < 63) WAIT; // expected-warning {{only some}} expected-note {{differs}} expected-note {{comes from}}
    if (LOCAL < get_local_size(0) - 1) WAIT; // expected-warning {{only some}} expected-note {{differs}} expected-note {{comes from}}
    if (LOCAL + 1 < get_local_size(0)) WAIT; // expected-warning {{only some}} expected-note {{differs}} expected-note {{comes from}}
    if ((LOCAL ? 1 : 2) > 1) WAIT; // expected-warning {{only some}} expected-note {{differs}} expected-note {{comes from}}
    switch (LOCAL & 3) { case 0 ... 2: WAIT; } // expected-warning {{only some}} expected-note {{differs}} expected-note {{comes from}}
}
