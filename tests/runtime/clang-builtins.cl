// tests/runtime/clang-builtins.cl: __opencl_atomic_*, __builtin_load_half and its kin, and the f16 maths.
// RUN: for way in --native --check=all; do %clef run %s $way --global 1 a=0 f=0 ints=zeros:1 h=1.5,0,0 reals=zeros:2 \
// RUN:     | FileCheck %s; done
// RUN: %clef -cl-std=CL2.0 %s -o a.spv && spirv-val a.spv
// RUN: %clef -cl-std=CL2.0 %s -o - | grep 'cmpxchg weak .* acq_rel acquire'
// RUN: not %clef -cl-std=CL2.0 -DFAULTY -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=FAULTY
// CHECK:      a = 9{{$}}
// CHECK-NEXT: f = 2.5{{$}}
// CHECK-NEXT: ints = (5, 5, 8, 6, 2, 10, 11, -4, 7, 0, 1, 1, 9, 3, 1, 1){{$}}
// CHECK-NEXT: h = 1.5 3 2.5{{$}}
// CHECK-NEXT: reals = (3, 8, 1, 7, 2, -3, 2, 3, 2, 3, -2, 12, 0.75, 8, 3, 2)
// CHECK-SAME: (0, 0, 0, 0, 1, 1, 1, 100, 0, 2, 0, 0, 0, 0, 3, 2){{$}}
#define HOW memory_order_relaxed, memory_scope_device

void double_and_increment(global half *h)
{
    __builtin_store_half(__builtin_load_half(h) * 2, h + 1);
    __builtin_store_halff(__builtin_load_halff(h) + 1, h + 2);
}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define F16(name, ...) __builtin_##name##f16(__VA_ARGS__)

kernel void k(global atomic_int *a, global atomic_float *f, global int16 *ints, global half *h, global float16 *reals)
{
    int16 r;
    __opencl_atomic_init(a, 5);
    r.s0 = __opencl_atomic_load(a, memory_order_acquire, memory_scope_work_group);
    r.s1 = __opencl_atomic_fetch_add(a, 3, HOW);
    r.s2 = __opencl_atomic_fetch_sub(a, 2, HOW);
    r.s3 = __opencl_atomic_fetch_and(a, 3, HOW);
    r.s4 = __opencl_atomic_fetch_or(a, 8, HOW);
    r.s5 = __opencl_atomic_fetch_xor(a, 1, HOW);
    r.s6 = __opencl_atomic_fetch_min(a, -4, HOW);
    r.s7 = __opencl_atomic_fetch_max(a, 7, HOW);
    r.s8 = __opencl_atomic_exchange(a, 1, HOW);
    int expected = 0, exponent;
    r.s9 = __opencl_atomic_compare_exchange_weak(a, &expected, 2, memory_order_acq_rel, memory_order_acquire,
                                                 memory_scope_device);
    r.sa = expected;
    r.sb = __opencl_atomic_compare_exchange_strong(a, &expected, 9, memory_order_relaxed, HOW);
    r.sc = __opencl_atomic_load(a, HOW);
    __opencl_atomic_store(f, 1.5f, HOW);
    __opencl_atomic_fetch_add(f, 1, HOW);

    double_and_increment(h);
    half three = h[1], zero = three - 3, x = h[2];
    reals[0] = convert_float16((half16)(F16(sqrt, three * 3), F16(pow, 2, three), F16(fmod, 7, three),
                                        F16(fma, three, 2, 1), F16(floor, x), F16(copysign, three, -1), F16(rint, x),
                                        F16(round, x), F16(trunc, x), F16(ceil, x), F16(fmin, -2, x),
                                        F16(ldexp, three, 2), F16(frexp, three * 2, &exponent), F16(exp2, three),
                                        F16(fabs, -three), F16(roundeven, x)));
    reals[1] = convert_float16((half16)(F16(sin, zero), F16(tan, zero), F16(asin, zero), F16(atan, zero),
                                        F16(cos, zero), F16(cosh, zero), F16(exp, zero), F16(exp10, zero + 2),
                                        F16(log, zero + 1), F16(log10, zero + 100), F16(acos, zero + 1),
                                        F16(sinh, zero), F16(tanh, zero), F16(atan2, zero, 1), F16(fmax, three, x),
                                        F16(log2, three + 1)));
    r.sd = exponent;
    r.se = __builtin_inff16() == __builtin_huge_valf16() && isinf(__builtin_inff16());
    r.sf = isnan(__builtin_nanf16(""));
    *ints = r;
#ifdef FAULTY
    __opencl_atomic_load(&expected, HOW); // FAULTY: :[[@LINE]]:{{.*}} a pointer to an atomic object
    __opencl_atomic_fetch_or(f, 1, HOW);  // FAULTY: :[[@LINE]]:{{.*}} a pointer to an integer
#endif
}
