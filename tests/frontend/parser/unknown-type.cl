// tests/frontend/parser/unknown-type.cl: a name in the place of a type is reported as one, once.
// RUN: %clef -verify %s
struct point { int x; };
flaot half_of(float x) { return x / 2; } // expected-error {{'flaot' is not a known type; did you mean 'float'?}}
flaot again;
void f(global unit4 *p) { p[0] = 1; } // expected-error {{did you mean 'uint4'?}}
void g(void) { point p; p.x = 1; } // expected-error {{write 'struct point'}}
void h(queue_t q); // expected-error {{'queue_t' needs OpenCL C 2.0}}
void k(mystery); // expected-error {{'mystery' is not a type}}
