// tests/sema/lint/format-vectors.cl: OpenCL C's printf has conversions for vectors.
// RUN: %clef -verify %s
kernel void f(float4 v, uchar2 b, global char *text)
{
    printf("%v4hlf %#v2hhx %s\n", v, b, "literal");
    printf("%v2hlf", v); // expected-warning {{is for 'float2', but this argument is 'float4'}}
    printf("%f", v); // expected-warning {{is for 'double'}}
    printf("%v4f", v); // expected-warning {{not a valid conversion}}
    printf("%s", text); // expected-warning {{must be a string literal}}
    sin(v); // expected-warning {{does nothing else}}
}
