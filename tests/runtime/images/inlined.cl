// tests/runtime/images/inlined.cl: a constant sampler is decided in clef, and the formats' code is not copied.
// RUN: %clef --target=x86_64-linux-gnu -fdevice-library -O2 -S -emit-llvm %s -o out.ll
// RUN: not grep -E 'call .*(sampler_initializer|__blend_pixels|__nearest_pixel|read_imagef)' out.ll
// RUN: grep -c 'call .*@__read_color' out.ll | grep -x 2
constant sampler_t sampler = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void add(image2d_t in, global float4 *out, int2 at, float2 point)
{
    *out = read_imagef(in, sampler, at) + read_imagef(in, sampler, point);
}
