// tests/ir/passes/analysis/alias.cl: which writes a stored value is known to outlast.
// RUN: %S/../run.sh %clef gvn %s --target=spir64 -cl-std=CL2.0
void unknown(int *p);

// CHECK-LABEL: @spaces(
// CHECK: ret i32 1
int spaces(global int *a, local int *b) { *a = 1; *b = 2; return *a; }

// CHECK-LABEL: @restricted(
// CHECK: ret i32 1
int restricted(global int *restrict a, global int *b) { *a = 1; *b = 2; return *a; }

// CHECK-LABEL: @neighbours(
// CHECK: ret i32 1
int neighbours(global int *a, int i) { a[i] = 1; a[i + 1] = 2; return a[i]; }

// CHECK-LABEL: @unshared(
// CHECK: ret i32 1
int unshared(int *p) { int a[2]; a[0] = 1; unknown(p); return a[0]; }

// CHECK-LABEL: @escaped(
// CHECK: ret i32 %
int escaped(int *p) { int a[2]; unknown(a); a[0] = 1; unknown(p); return a[0]; }

// CHECK-LABEL: @may_be_global(
// CHECK: ret i32 %
int may_be_global(global int *a, int *b) { *a = 1; *b = 2; return *a; }

// CHECK-LABEL: @other_type(
// CHECK: ret i32 %
int other_type(global int *a, global float *b) { *a = 1; *b = 2; return *a; }

// CHECK-LABEL: @wraps(
// CHECK: ret i32 %
int wraps(global int *a, uchar i) { a[i] = 1; a[(uchar)(i + 1) - 1] = 2; return a[i]; }

// CHECK-LABEL: @written_by_builtin(
// CHECK: ret float %
float written_by_builtin(float x) { float c[1] = {1}; sincos(x, c); return c[0]; }
