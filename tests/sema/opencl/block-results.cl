// tests/sema/opencl/block-results.cl: the returns of a block without a written result must agree.
// RUN: %clef -verify -cl-std=CL2.0 %s
enum side { left, right };
float f(int n, enum side side)
{
    float cut = ^{ if (n) return 1; return 2.5f; }(); // expected-error {{earlier the block returns 'int'}}
    float kept = ^float { if (n) return 1; return 2.5f; }();
    return cut + kept + ^{ if (n) return side; return right; }();
}
