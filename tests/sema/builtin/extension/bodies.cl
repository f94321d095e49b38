// tests/sema/builtin/extension/bodies.cl: the bodies in a file of rows run, in the interpreter and as machine code.
// RUN: %clef run --builtins=%S/acme.def %s n=zeros:4 x=1,-2,3,4 | FileCheck %s
// RUN: %clef run --native --builtins=%S/acme.def %s n=zeros:4 x=1,-2,3,4 | FileCheck %s
// RUN: sed 's/ldexp(x, turns)/ldexp(x, trns)/' %S/acme.def > faulty.def
// RUN: not %clef run --builtins=faulty.def %s n=zeros:4 x=1,-2,3,4 2>&1 | FileCheck --check-prefix=FAULT %s
// RUN: echo 'BUILTIN(next, RETURNS(int), TAKES(int), SINCE(CL_3_1)) BODY(next)(x) { return x + 1; }' > new.def
// RUN: echo 'kernel void k(global int *p) { *p = next(*p); }' > new.cl
// RUN: %clef run -cl-std=CL3.1 --builtins=new.def new.cl p=4 | grep -x 'p = 5'
// CHECK: n = 21 22 9 22
// CHECK: x = (4, -2, 12, 16)
// FAULT: faulty.def:24:62: error: this body does not compile: {{.*}}'trns'
kernel void k(global int *n, global float4 *x)
{
    if (get_global_id(0) > 0)
        return;
    acme_token_t token = acme_token(5);
    acme_advance(&token);
    n[0] = acme_count(token);
    n[1] = acme_count(token, acme_token(1));
    n[2] = max(2, max(n[2], 9), 4);
    n[3] = acme_second(n);
    *x = acme_swirl(*x, 2);
}
