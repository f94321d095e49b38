// tests/sema/builtin/listing.cl: `clef builtins` prints rows, and with --expand their overloads.
// RUN: %clef builtins fmax 'to_gl*' | FileCheck --check-prefix=ROWS %s
// ROWS: global gentype *to_global(generic gentype *)
// ROWS: needs OpenCL C 2.0, __opencl_c_generic_address_space
// ROWS: LLVM calls __to_global
// ROWS: gentype fmax(gentype, gentype)
// ROWS-NEXT: where gentype is half, float or double, with 1, 2, 3, 4, 8 or 16 components
// ROWS: gentype fmax(gentype, sgentype)
// ROWS: SPIR-V OpenCL.std fmax, with scalars widened

// RUN: %clef builtins --expand -cl-std=CL1.2 --target=spir vload_half2 | FileCheck --check-prefix=EXPANDED %s
// EXPANDED: gentype vload_half<n>(size_t,
// EXPANDED-COUNT-4: float2 vload_half2({{.*}}) _Z11vload_half2jP{{(U3AS[1-3])?}}KDh
// EXPANDED-NOT: vload

// RUN: %clef builtins --json --expand convert_int4_sat | python3 -c \
// RUN:   'import json, sys; print(*(each["symbol"] for each in json.load(sys.stdin)[0]["overloads"]))' \
// RUN:   | grep _Z16convert_int4_satDv4_f
// RUN: not %clef builtins get_globl_id 2>&1 | grep "no builtin matches 'get_globl_id'; did you mean 'get_global_id'?"
