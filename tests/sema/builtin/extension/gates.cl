// tests/sema/builtin/extension/gates.cl: a declared feature has its macro, its pragma and its switch, and gates the rest.
// RUN: %clef --builtins=%S/acme.def -cl-std=CL3.0 -Werror -g -DTOKENS -DSWIRLS %s | FileCheck %s
// RUN: %clef --builtins=%S/acme.def -cl-std=CL1.2 -Werror -DTOKENS %s -o a.spv && spirv-val a.spv
// RUN: %clef --builtins=%S/acme.def -cl-std=CL3.0 -Werror -cl-ext=-__opencl_c_acme_swirls -DTOKENS %s -o a.bc
// RUN: %clef --builtins=%S/acme.def -cl-std=CL3.0 -Werror -cl-ext=-all,+cl_acme_tokens -DTOKENS -fsyntax-only %s
// RUN: not %clef --builtins=%S/acme.def -cl-ext=-cl_acme_tokens,+cl_acme_tokns %s 2>&1 | FileCheck --check-prefix=OFF %s
// RUN: %clef builtins --builtins=%S/acme.def acme_token | FileCheck --check-prefix=LIST %s
// RUN: not %clef --builtins=%S/acme.def -DTOKENS -DMISUSE %s 2>&1 | FileCheck --check-prefix=MISUSE %s
#if defined cl_acme_tokens != defined TOKENS || defined ACME_STEP != defined TOKENS || \
    defined __opencl_c_acme_swirls != defined SWIRLS || defined ACME_HALF != (defined TOKENS && __OPENCL_C_VERSION__ >= 200)
#error a macro does not follow its gate
#endif
#if defined TOKENS && ACME_STEP + ACME_LEAST != 13
#error a constant has the wrong value
#endif
#pragma OPENCL EXTENSION cl_acme_tokens : enable

// CHECK: call spir_func %opaque.acme_token_t* @_Z10acme_tokenj(i32 16)
// CHECK: call spir_func i32 @_Z10acme_count12acme_token_t(
// OFF: 'cl_acme_tokns'{{.*}}did you mean 'cl_acme_tokens'
// OFF-NOT: its gate
// OFF: unsupported OpenCL extension 'cl_acme_tokens'
// OFF: error: {{.*}}acme_token_t{{.*}}cl_acme_tokens
// LIST: acme_token_t acme_token(uint)
// LIST-NEXT: needs cl_acme_tokens
kernel void k(global uint *p)
{
    acme_token_t token = acme_token(ACME_STEP);
    *p = acme_count(token);
#ifdef MISUSE
    token = 1;         // MISUSE: :[[@LINE]]:{{.*}} error:
    *p = token + 1;    // MISUSE: :[[@LINE]]:{{.*}} error:
    *p = (uint)token;  // MISUSE: :[[@LINE]]:{{.*}} error:
    event_t e = token; // MISUSE: :[[@LINE]]:{{.*}} error:
#endif
}
