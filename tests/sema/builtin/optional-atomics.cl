// tests/sema/builtin/optional-atomics.cl: in 3.0 an atomic's default order and scope are optional features.
// RUN: %clef -verify -cl-std=CL3.0 -cl-ext=-all %s
void f(global atomic_int *counter)
{
    atomic_load(counter);                                // expected-warning {{needs __opencl_c_atomic_order_seq_cst}}
    atomic_load_explicit(counter, memory_order_relaxed); // expected-warning {{needs __opencl_c_atomic_scope_device}}
    atomic_load_explicit(counter, memory_order_relaxed, memory_scope_work_group);
}
