// tests/sema/builtin/enqueued-block-types.cl: a block that runs as a kernel returns void and takes only 'local void *'.
// RUN: %clef -verify -cl-std=CL2.0 %s
kernel void k(global uint *out)
{
    out[0] = get_kernel_work_group_size(^(local void *cells) {});
    out[1] = get_kernel_work_group_size(^(local int *cells) {}); // expected-error {{may take only 'local void *'}}
    out[2] = get_kernel_work_group_size(^{ return 1; }); // expected-error {{a block that returns 'void'}}
}
