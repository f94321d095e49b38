// tests/sema/lint/conversions.cl: a scalar that joins a vector is converted implicitly, but one in a cast is not.
// RUN: %clef -verify -Wconversion %s
float4 f(float4 v, int n)
{
    v = v * n; // expected-warning {{may be rounded}}
    v *= n; // expected-warning {{may be rounded}}
    return v * (float4)(n) * 2;
}
