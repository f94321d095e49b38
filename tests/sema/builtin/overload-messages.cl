// tests/sema/builtin/overload-messages.cl: a call that fits no overload, or several, is told the family and the cure.
// RUN: %clef -verify -cl-std=CL1.2 %s
__attribute__((overloadable)) void own(int2 v); // expected-note {{'own(int2)' is declared here}}
__attribute__((overloadable)) void own(int2 v, int2 w);

void f(int n, uint u, float x, float4 v, short4 mask, int2 two)
{
    // expected-note@+2 {{the builtin is 'gentype min(gentype, gentype)', where gentype is char, uchar,}}
    // expected-note@+1 {{to call 'min(uint, uint)', cast argument 1 to 'uint'}}
    min(n, u); // expected-error {{the call 'min(int, uint)' is ambiguous: it could mean 'min(uint, uint)' or 'min(int, int)'}}

    // expected-note@+2 {{'gentype clamp(gentype, gentype, gentype)', where gentype is half, float or double}}
    // expected-note@+1 {{cast argument 2 to 'float' and cast argument 3 to 'float'}}
    clamp(x, 0, 1.0); // expected-error {{'clamp(float, int, double)' is ambiguous}}

    // expected-note@+2 {{'gentype select(gentype, gentype, igentype)'}}
    // expected-note@+1 {{to call 'select(float4, float4, int4)', pass argument 3 through convert_int4()}}
    select(v, v, mask); // expected-error {{no overload of 'select' fits the call 'select(float4, float4, short4)'}}

    sin(x, x); // expected-error {{no overload of 'sin' fits}} expected-note {{'gentype sin(gentype)'}}
    vload_half(0, n); // expected-error {{no overload}} expected-note {{the builtin}} expected-note {{give argument 2}}
    own(v);    // expected-error {{no overload of 'own' fits}} expected-note {{give argument 1 the type 'int2'}}
}
