// tests/sema/builtin/reference-spaces.cl: a reference result is in the space that it names, or else is generic.
// RUN: echo 'BUILTIN(plain, RETURNS(reference_to(const_of(int))), TAKES(pointer(int)))' > r.def
// RUN: echo 'BUILTIN(named, RETURNS(reference_to(local, int)), TAKES(int))' >> r.def
// RUN: echo 'BUILTIN(alike, RETURNS(reference_to(shared_space, int)), TAKES(pointer_to(shared_space, int)))' >> r.def
// RUN: echo 'BUILTIN(runtime, RETURNS(reference_to(global, int)), LOWER_TO_RUNTIME(cell))' >> r.def
// RUN: echo 'BUILTIN(ones, RETURNS(reference_to(gentype)), TAKES(gentype), GENTYPE_IN(any_type), LOWER_TO_INTRINSIC(ctpop))' >> r.def
// RUN: %clef --builtins=r.def -cl-std=CL2.0 %s | FileCheck -D'SPACE= addrspace(4)' %s
// RUN: %clef --builtins=r.def -cl-std=CL1.2 %s | FileCheck -DSPACE= %s
// RUN: %clef builtins --builtins=r.def named | grep -F 'local int &named(int)'
// CHECK: call spir_func i32[[SPACE]]* @_Z5plain
// CHECK-NEXT: load i32, i32[[SPACE]]*
// CHECK: call spir_func i32 addrspace(3)* @_Z5namedi
// CHECK-NEXT: load i32, i32 addrspace(3)*
// CHECK: call spir_func i32 addrspace(1)* @_Z5alike
// CHECK: call {{.*}}i32 addrspace(1)* @cell
kernel void k(global int *p)
{
    _Static_assert(__builtin_types_compatible_p(__typeof__(named(1)) *, int *), "the call has no address space");
    *p = plain(p) + named(1) + alike(p) + runtime() + ones(*p);
}
