// tests/sema/builtin/checkers.cl: the rules of as_type, pipes, enqueue_kernel and to_global that no signature can state.
// RUN: %clef -verify -cl-std=CL2.0 %s
kernel void k(read_only pipe int in, write_only pipe int out, global float *g, queue_t q, int n)
{
    as_long(n);          // expected-error {{'as_long' cannot reinterpret 'int' as 'long', which has another size}}
    as_char((bool)n);    // expected-error {{must be a number other than a bool, or a vector}}
    to_local(n);         // expected-error {{argument 1 of 'to_local' must be a pointer, but has type 'int'}}
    printf(n);           // expected-error {{argument 1 of 'printf' must be a string}}
    read_pipe(out, &n);  // expected-error {{must be a read_only pipe}}
    write_pipe(n, &n);   // expected-error {{must be a pipe}}
    read_pipe(in, g);    // expected-error {{the pipe carries 'int', so argument 2 of 'read_pipe' must point at that}}
    reserve_read_pipe(in, 1.5f); // expected-error {{argument 2 of 'reserve_read_pipe' must be an integer}}

    ndrange_t r = ndrange_1D(1);
    enqueue_kernel(q, 0, r, n);                     // expected-error {{argument 4 of 'enqueue_kernel' must be a block}}
    enqueue_kernel(q, 0, r, ^(int a) {}, n);        // expected-error {{may take only 'local void *', not 'int'}}
    enqueue_kernel(q, 0, r, ^(local void *a) {});   // expected-error {{the block has 1 parameter, so}}
    enqueue_kernel(q, 0, r, ^(local void *a) {}, g); // expected-error {{argument 5 of 'enqueue_kernel' must be an integer}}
    enqueue_kernel(q, 0, r, 1, g, NULL, ^{});       // expected-error {{must be a pointer to clk_event_t}}
    enqueue_kernel(q, 0, r, ({ ^{}; }));            // expected-error {{needs a block literal}}
}
