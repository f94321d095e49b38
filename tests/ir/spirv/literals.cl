// tests/ir/spirv/literals.cl: the assembly spells every number and string exactly; -g adds lines.
// RUN: %S/validate.sh %clef %s > /dev/null && FileCheck %s < module.spvasm
// RUN: %S/validate.sh %clef -g -cl-fast-relaxed-math %s | FileCheck %s --check-prefix=LINES
// CHECK: OpConstant %{{[0-9]+}} -0x0p+0
// CHECK: OpConstant %{{[0-9]+}} 0x1.8p-148
// CHECK: OpConstant %{{[0-9]+}} 0x1p+128
// CHECK: OpConstant %{{[0-9]+}} 18446744073709551615
// LINES: [[FILE:%[0-9]+]] = OpString "a\\b \"c\".cl"
// LINES: FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|Fast
// LINES: OpLine [[FILE]] 7
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant float singles[] = {-0.0f, 0x3p-149f, INFINITY, NAN, 0.1f};
constant double doubles[] = {0x1p-1074, -INFINITY, 0.1};
constant half halves[] = {0x1p-24h, 65504.0h, -1.5h};
constant long longs[] = {-1, LONG_MIN};
constant char bytes[] = {-1, 127};
#line 7 "a\\b \"c\".cl"
kernel void twice(global float *p) { *p += *p; }
