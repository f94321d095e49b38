// tests/sema/builtin/overload-choice.cl: exact beats promoted, which beats converted, which beats widened to a vector.
// RUN: %clef -cl-std=CL2.0 -w %s | FileCheck %s
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
#define OVERLOADABLE __attribute__((overloadable))
struct pair { float a, b; };
OVERLOADABLE float length(struct pair p);
OVERLOADABLE void touch(global int *p);
OVERLOADABLE void touch(const int *p);
OVERLOADABLE void touch(int n, ...);

void choose(char c, float s, float4 v, global uint *counter, global int *g, local int *l, struct pair p)
{
    min(c, c);              // CHECK: call {{.*}} @_Z3mincc(
    mul24(c, c);            // CHECK: call {{.*}} @_Z5mul24ii(
    native_sin(1);          // CHECK: call {{.*}} @_Z10native_sinf(
    fmax(v, 1);             // CHECK: call {{.*}} @_Z4fmaxDv4_ff(
    pow(v, s);              // CHECK: call {{.*}} @_Z3powDv4_fS_(
    atomic_add(counter, 1); // CHECK: call {{.*}} @_Z10atomic_addPU3AS1Vjj(
    vstore4(v, 0, g);       // CHECK: call {{.*}} @_Z7vstore4Dv4_fmPU3AS4f(
    length(p);              // CHECK: call {{.*}} @_Z6length4pair(
    length(v);              // CHECK: call {{.*}} @_Z6lengthDv4_f(
    touch(g);               // CHECK: call {{.*}} @_Z5touchPU3AS1i(
    touch(l);               // CHECK: call {{.*}} @_Z5touchPU3AS4Ki(
    touch(c, s);            // CHECK: call {{.*}} @_Z5touchiz(
}
