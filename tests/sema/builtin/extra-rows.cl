// tests/sema/builtin/extra-rows.cl: --builtins adds and replaces rows, however the file was saved.
// RUN: %clef -cl-std=CL2.0 --builtins=%S/extra-rows.def %s | FileCheck %s
// RUN: (printf '\xef\xbb\xbf'; sed 's/$/\r/' %S/extra-rows.def) > %t.def
// RUN: %clef -cl-std=CL2.0 --builtins=%t.def %s | FileCheck %s
// RUN: sed 's/,$/, \\ /' %S/extra-rows.def > %t.def
// RUN: %clef -cl-std=CL2.0 --builtins=%t.def %s | FileCheck %s
// RUN: iconv -t UTF-16 %S/extra-rows.def > %t.def
// RUN: %clef -cl-std=CL2.0 --builtins=%t.def %s | FileCheck %s
// RUN: not %clef -cl-std=CL2.0 --builtins=%S/extra-rows.def -DNO_RESULT %s 2>&1 | FileCheck --check-prefix=NO-RESULT %s
#define HAS_TYPE(value, T) _Static_assert(__builtin_types_compatible_p(__typeof__(value) *, T *), #value)

int f(int4 v, float x)
{
    HAS_TYPE(probe(1), short);
    HAS_TYPE(get_work_dim(), char);
    HAS_TYPE(sqrt(x), int);
    HAS_TYPE(sqrt(1.0), double);
    HAS_TYPE(halve4_rtz(v), int4);
#ifdef NO_RESULT
    widen(1L); // NO-RESULT: error: the row of 'widen' declares a result type that does not exist for this call
#endif
    // CHECK: [[ADDRESS:%[0-9]+]] = call spir_func i16 addrspace(4)* @_Z5probei(i32 1)
    // CHECK-NEXT: [[VALUE:%[0-9]+]] = load i16, i16 addrspace(4)* [[ADDRESS]]
    // CHECK-NEXT: icmp ne i16 [[VALUE]], 0
    if (probe(1))
        return 1;
    return 0;
}
