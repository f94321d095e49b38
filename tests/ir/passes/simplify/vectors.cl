// tests/ir/passes/simplify/vectors.cl: lanes are followed through swizzles, and exact builtins fold.
// RUN: %S/../run.sh %clef gvn,dce %s --target=spir64

// CHECK-LABEL: @follows(
// CHECK: ret float %a
float follows(float4 v, float a) { v.x = a; return v.wzyx.w; }

// CHECK-LABEL: @undoes(
// CHECK: ret <4 x float> %v
float4 undoes(float4 v) { float4 w = v.wzyx; return w.wzyx; }

// CHECK-LABEL: @gathers(
// CHECK: shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 3, i32 4, i32 0, i32 6>
// CHECK-NEXT: ret
int4 gathers(int4 a, int4 b) { return (int4)(a.w, b.x, a.x, b.z); }

// CHECK-LABEL: @integers(
// CHECK: ret <8 x i32> <i32 3, i32 -4, i32 5, i32 7, i32 3, i32 -1, i32 128, i32 6>
int8 integers(void)
{
    return (int8)(max(3, -4), max(3u, -4u), clamp(9, 0, 5), clz((uchar)1), rotate(0x80000001u, 33u), mul_hi(-2, 3),
                  abs((char)-128), bitselect(12, 2, 10));
}

// CHECK-LABEL: @reals(
// CHECK: ret <4 x float> <float -3.0{{0*}}e+00, float -0.0{{0*}}e+00, float 4.0{{0*}}e+00, float 7.0{{0*}}e+00>
float4 reals(void) { return (float4)(round(-2.5f), ceil(-0.5f), sqrt(16.0f), fma(2.0f, 3.0f, 1.0f)); }

// CHECK-LABEL: @left_to_device(
// CHECK: @_Z3sinf
// CHECK: @_Z4sqrtf
// CHECK: @_Z4fmaxff
float left_to_device(void) { return sin(1.0f) + sqrt(2.0f) + fmax(0.0f, -0.0f); }
