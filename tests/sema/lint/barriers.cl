// tests/sema/lint/barriers.cl: a group function that only some work-items reach is reported, with the reason.
// RUN: %clef -verify -cl-std=CL2.0 -fsyntax-only %s
// RUN: %clef -verify -cl-std=CL2.0 -O2 -S -emit-llvm %s -o out.ll
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)

kernel void guarded(int n)
{
    int i = get_global_id(0); // expected-note {{comes from this 'get_global_id'}}
    if (i >= n) // expected-note {{this condition differs}}
        return;
    WAIT; // expected-warning {{all work-items of a work-group must reach 'barrier' together}}
}

kernel void loops(int n)
{
    for (int i = get_local_id(0); i < n; i += get_local_size(0)) // expected-note {{differs}} expected-note {{comes from}}
        WAIT; // expected-warning {{only some come here}}
    for (int i = 0; i < n; i++) {
        WAIT; // expected-warning {{only some come here}}
        if (i == get_local_linear_id()) // expected-note {{differs}} expected-note {{comes from}}
            break;
    }
    WAIT;
}

kernel void operators(global int *out, int n)
{
    switch (get_local_id(0) % 3) { // expected-note {{differs}} expected-note {{comes from}}
    case 1: WAIT; // expected-warning {{only some come here}}
    }
    out[0] = get_local_id(1) & 1 ? work_group_reduce_add(n) : 0; // expected-warning {{'work_group_reduce_add'}} expected-note {{differs}} expected-note {{comes from}}
    out[1] = get_local_id(0) / 32 || work_group_any(n); // expected-warning {{'work_group_any'}} expected-note {{differs}} expected-note {{comes from}}
    if (get_local_id(1) * n + get_local_id(0) > 3) // expected-note {{differs}} expected-note {{comes from}}
        goto done;
    WAIT; // expected-warning {{only some come here}}
done:
    WAIT;
}

kernel void through_variables(int n)
{
    bool is_first = false;
    if (get_local_id(0) == 0) // expected-note {{comes from}}
        is_first = true;
    if (is_first) // expected-note {{differs}}
        WAIT; // expected-warning {{only some come here}}
    int2 place = (int2)(get_global_id(0), n); // expected-note {{comes from}}
    if (place.y > 1)
        WAIT;
    if (place.x > 1) // expected-note {{differs}}
        WAIT; // expected-warning {{only some come here}}
}

void defined_later(void);
static int own_id(void) { return get_local_id(0); } // expected-note 2 {{comes from}}
static bool is_small(int n) { return n < 4; }
static void wait_if(bool condition)
{
    if (condition) // expected-note {{differs}}
        WAIT; // expected-warning {{only some come here}}
}

kernel void through_helpers(int n)
{
    wait_if(is_small(n));
    wait_if(is_small(own_id()));
    if (own_id()) // expected-note {{differs}}
        defined_later(); // expected-warning {{must reach 'barrier' together}}
}

void defined_later(void) { WAIT; } // expected-note {{the call leads to this 'barrier'}}

kernel void sub_groups(global int *out)
{
    if (get_sub_group_id() == 0) { // expected-note {{differs}} expected-note {{comes from}}
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        WAIT; // expected-warning {{of a work-group}}
    }
    if (get_sub_group_local_id() == 0) { // expected-note {{differs}} expected-note {{comes from}}
        sub_group_barrier(CLK_LOCAL_MEM_FENCE); // expected-warning {{of a sub-group}}
        *out = sub_group_non_uniform_reduce_add(1);
    }
}

kernel void in_a_block(void)
{
    void (^block)(void) = ^{
        if (get_local_id(0)) // expected-note {{differs}} expected-note {{comes from}}
            WAIT; // expected-warning {{only some come here}}
    };
    block();
}

#pragma clang diagnostic ignored "-Wdivergent-barrier"
kernel void excused(void)
{
    if (get_local_id(0))
        WAIT;
}
