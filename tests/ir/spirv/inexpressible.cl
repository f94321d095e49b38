// tests/ir/spirv/inexpressible.cl: what SPIR-V cannot hold is an error at its line.
// RUN: %clef -verify -w -cl-std=CL2.0 --target=spirv64 -c %s -o %t.spv
global void *global itself = &itself; // expected-error {{SPIR-V cannot express an initialiser that depends on its own variable's address}}
constant uchar huge[70000] = {[69999] = 1, [0 ... 69998] = 2}; // expected-error {{SPIR-V's limit of 65532 elements in an array's initialiser}}

int factorial(int n)
{
    return n ? n * factorial(n - 1) : 1; // expected-error {{SPIR-V cannot express recursion}}
}

kernel void faulty(global int *out, global char *bytes)
{
    *out = factorial(*out);
    __asm__("nop");                // expected-error {{SPIR-V cannot express assembly code}}
    __sync_fetch_and_nand(out, 1); // expected-error {{SPIR-V cannot express an atomic nand}}
    __sync_fetch_and_add(bytes, 1); // expected-error {{an integer of 32 or 64 bits}}
    __builtin_trap();              // expected-error {{SPIR-V has no instruction for 'llvm.trap'}}
}
