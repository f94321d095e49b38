// tests/sema/builtin/gates.cl: a builtin that is off says what would turn it on, and its name is free for the user.
// RUN: %clef -verify=old -cl-std=CL1.2 -cl-ext=-cl_khr_fp64,-cl_khr_int64_base_atomics %s
// RUN: %clef -verify=new -cl-std=CL3.0 -cl-ext=-__opencl_c_generic_address_space %s
int work_group_all(int a, int b) { return a && b; }

void f(int n, global long *wide)
{
    work_group_all(n, n);
    ctz(n);             // old-error {{'ctz' needs OpenCL C 2.0 or later; compile with -cl-std=CL2.0}}
    convert_double(n);  // old-error {{'convert_double' needs cl_khr_fp64, which is off; -cl-ext=+cl_khr_fp64}}
    atom_add(wide, 1L); // old-error {{needs cl_khr_int64_base_atomics}}
    to_global(wide);    // old-error {{needs OpenCL C 2.0}} new-error {{needs __opencl_c_generic_address_space}}
}

#if !__has_builtin(convert_uchar4_sat_rte) || __has_builtin(convert_float_sat) || __has_builtin(to_global)
#error __has_builtin is wrong
#endif
#if !__has_builtin(vstore_half8_rtz) || __has_builtin(vload) || __has_builtin(vload5) || !__has_builtin(__builtin_clzl)
#error __has_builtin is wrong
#endif
