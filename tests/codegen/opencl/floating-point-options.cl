// tests/codegen/opencl/floating-point-options.cl: contraction, the accuracy of division, and the fast-math flags.
// RUN: %clef %s | FileCheck %s
// RUN: %clef -cl-fast-relaxed-math %s | FileCheck %s --check-prefix=FAST
// RUN: %clef -cl-fp32-correctly-rounded-divide-sqrt %s | not grep fpmath
float fused(float a, float b, float c) { c -= a * b; return a * b - c / a; }
// CHECK: fneg float
// CHECK: call float @llvm.fmuladd.f32(
// CHECK: fdiv float {{.*}}, !fpmath
// CHECK: fneg float
// CHECK: call float @llvm.fmuladd.f32(
// FAST: fdiv {{fast|reassoc nnan ninf nsz arcp afn}} float
// FAST: "unsafe-fp-math"="true"

#pragma OPENCL FP_CONTRACT OFF
float apart(float a, float b, float c) { return a * b + c; }
// CHECK: fmul float
// CHECK: fadd float
// CHECK: !{float 2.500000e+00}
