// tests/sema/opencl/vector-operands.cl: vectors never change type by themselves, and a scalar may not outrank them.
// RUN: %clef -verify %s
struct s { int n; };
void f(float4 v, int4 i, short2 h, int2 m, float x)
{
    v = i; // expected-error {{only by convert_ or as_}}
    v = (float4)i; // expected-error {{convert_float4() keeps values}}
    v = v + i; // expected-error {{cannot be combined}}
    h = h + 1; // expected-error {{outranks the elements of 'short2'; cast it to 'short'}}
    v = (float4)(m, x, x); // expected-error {{cannot be part of a vector of 'float'}}
    v = (float4)(x, x); // expected-error {{needs 4 components, but this gives 2}}
    i = __builtin_astype(m, int4); // expected-error {{cannot be reinterpreted}}
    i = __builtin_convertvector(m, int4); // expected-error {{not vectors of one width}}
    x = vec_step(struct s); // expected-error {{needs a scalar or a vector}}
    if (i > 0) // expected-error {{reduce it with any() or all()}}
        x = x ? 1 : 2; // expected-error {{compare it with zero}}
    v = m ? v : v; // expected-error {{cannot choose the lanes}}
}
