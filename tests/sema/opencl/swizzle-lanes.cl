// tests/sema/opencl/swizzle-lanes.cl: a swizzle may name only lanes that exist.
// RUN: %clef -verify %s
void f(float2 v, float4 w)
{
    float4 wide = v.xyxy;
    float z = v.z + 1; // expected-error {{'float2' has no component 'z'}}
    v.xx = v; // expected-error {{repeats a component}}
    w = w.xyzwx; // expected-error {{selects 5 components}}
    z = w.r; // expected-warning {{needs OpenCL C 3.0}}
    float *p = &w.x; // expected-error {{a vector's component has no address}}
}
