// tests/sema/opencl/refused.cl: what OpenCL C forbids and Clang refuses is an error with no flag.
// RUN: %clef -verify -cl-std=CL2.0 -Wno-unused-value %s
void takes(int kernel a); // expected-error {{'kernel' cannot stand in a parameter}}
struct holds { kernel int a; }; // expected-error {{'kernel' cannot stand in a member}}
private int gives(void); // expected-error {{in OpenCL C, 'private int' cannot be returned}}
int *private gives_pointer(void); // expected-error {{in OpenCL C, 'generic int *private' cannot be returned}}
void nothing(private void); // expected-error {{'void' can only be a whole parameter list, with no name or qualifier}}
void accessed(int *read_only p); // expected-error {{'read_only' cannot stand after a '*'}}
void late(int pipe p); // expected-error {{'pipe' cannot stand after a type}}
constant int float4 = 1; // expected-error {{'float4' is a built-in type, and cannot be declared again}}
void uint(void); // expected-error {{'uint' is a built-in type, and cannot be declared again}}
enum { memory_order_relaxed }; // expected-error {{'memory_order_relaxed' is a built-in constant, and cannot be declared again}}
enum memory_scope { MINE }; // expected-error {{'memory_scope' is already defined}}
constant float sin = 1; // expected-error {{'sin' is a built-in function, and cannot be declared again}}
typedef image2d_t image2d_t; // expected-error {{'image2d_t' is a built-in type, and cannot be declared again}}
struct image3d_t; // expected-error {{'image3d_t' is a built-in type, and cannot be declared again}}
struct members { int image1d_t; }; // expected-error {{'image1d_t' is a built-in type, and cannot be declared again}}
void parameter(int image2d_t); // expected-error {{'image2d_t' is a built-in type, and cannot be declared again}}
global _Atomic int counter; // expected-error {{OpenCL C has no '_Atomic'}}
global __int128 wide; // expected-error {{spir64-unknown-unknown has no '__int128'}}
kernel void range(ndrange_t r); // expected-error {{in OpenCL C, 'ndrange_t' cannot be a kernel's argument}}
struct reservation { reserve_id_t id; };
kernel void reserved(struct reservation r); // expected-error {{'struct reservation' cannot be a kernel's argument: its member 'id' is 'reserve_id_t'}}
kernel void nested(int *global *p); // expected-error {{a kernel's pointer argument must point to 'global', 'constant' or 'local' memory}}
const sampler_t first = 1;
const sampler_t second = first; // expected-error {{this object exists before the program runs, so its initialiser must be constant}}
typedef unsigned int uint;
typedef void (^Action)(void);
const Action idle = (Action)^{};
__attribute__((reqd_work_group_size(true, 1, 1))) kernel void k(image2d_t image, int n, float4 v, global half *h)
{
    const int two = 2;
    int counted[two * vec_step(v)], rounded[(int)2.5f];
    int computed[(int)(1.5f + 1)]; // expected-error {{in OpenCL C, an array's length must be a constant}}
    n = vec_step(int4 *); // expected-error {{vec_step needs a scalar or a vector, not 'generic int4 *'}}
    (image2d_t)image; // expected-error {{'read_only image2d_t' cannot be cast to 'read_only image2d_t'}}
    (sampler_t)1; // expected-error {{'int' cannot be cast to 'sampler_t'}}
    (image, 1); // expected-error {{',' cannot be applied to 'read_only image2d_t' and 'int'}}
    sampler_t braced = {1}; // expected-error {{'sampler_t' cannot be initialised by a list in braces}}
    event_t event = 0;
    event = 0; // expected-error {{'=' cannot be applied to 'event_t' and 'int'}}
    event_t null = NULL; // expected-error {{'generic void *' cannot be stored in 'event_t'}}
    clk_event_t marker;
    n = marker == 0; // expected-error {{'==' cannot be applied to 'clk_event_t' and 'int'}}
    atomic_int atomic;
    n = atomic; // expected-error {{'=' cannot be applied to 'int' and 'atomic_int'}}
    n += atomic; // expected-error {{'+' cannot be applied to 'int' and 'atomic_int'}}
    v++; // expected-error {{++ and -- are not defined on 'float4'}}
    float4 longer = {v, 1}; // expected-error {{'float4' needs 4 components, but this gives 5}}
    (global int4)(1, 2, 3, 4); // expected-error {{a compound literal in a function cannot be in global memory}}
    (void)*h; // expected-error {{without cl_khr_fp16, a 'half' is reached only by vload_half() and vstore_half()}}
    (void)takes; // expected-error {{OpenCL C has no pointers to functions}}
    Action inner = ^{ idle(); };
    Action outer = ^{ inner(); }; // expected-error {{a block cannot capture the block variable 'inner'}}
    ^static int { return 1; }; // expected-error {{a type name cannot have this storage class}}
}
