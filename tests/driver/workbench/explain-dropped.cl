// tests/driver/workbench/explain-dropped.cl: expressions that the tree does not keep are explained too.
// RUN: for line in $(seq 6 21); do not %clef explain -cl-std=CL2.0 %s:$line 2> /dev/null; done | FileCheck %s
// RUN: not %clef explain -cl-std=CL2.0 %s:19:9 2> /dev/null | FileCheck %s --check-prefix=MACRO
// RUN: not %clef show -cl-std=CL2.0 %s -o %t.html 2> /dev/null; grep -q "a call of the builtin 'ilogb'" %t.html
#define MAX(a, b) ((a) > (b) ? (a) : (b))
enum { FIRST = 1 + 2L };
struct bits { int low : 3u + 1; } __attribute__((aligned(4 * 4)));
constant int table[2 + 'a'] = {[1 << 1] = 5};
static void f(float4 v, char c, short s) {
    _Static_assert(sizeof(__typeof__(ilogb(v))) == 16, "");
    (void)vec_step(v.xy);
    (void)__alignof__(s);
    (void)_Generic(c + s, int: v.x, default: v.lo);
    (void)__builtin_choose_expr(2 > 1, c, -s);
    (void)__builtin_types_compatible_p(__typeof__(v * 2), int);
    switch (c) { case 7 - 1: break; }
    (void)(dot(v + 1, &c) * s);
    (void)(unknown + (c & 1));
    MAX(c, 2.0f); s + CHAR_BIT * MAX(INT_MAX, 1);
    (void)sizeof(sizeof(s++));
    int length[sizeof c];
}
// CHECK: 1 + 2L is a value of the type 'long'
// CHECK: 3u + 1 is a value of the type 'unsigned int'
// CHECK: 4 * 4 is a value of the type 'int'
// CHECK: 2 + 'a' is a value of the type 'int'
// CHECK: 1 << 1 is a value of the type 'int'
// CHECK: sizeof(__typeof__(ilogb(v))) is a value
// CHECK: ilogb(v) is a value of the type 'int4'
// CHECK: gentype bound to 'float4'
// CHECK: (v.xy) is an lvalue of the type '{{.*}}float2'
// CHECK: :12:23: (s) is an lvalue of the type '{{.*}}short'
// CHECK: _Generic(c + s, int: v.x, default: v.lo) is an lvalue of the type '{{.*}}float'
// CHECK: c + s is a value of the type 'int'
// CHECK: v.lo is an lvalue of the type '{{.*}}float2'
// CHECK: 2 > 1 is a value of the type 'int'
// CHECK: -s is a value of the type 'int'
// CHECK: v * 2 is a value of the type 'float4'
// CHECK: 7 - 1 is a value of the type 'int'
// CHECK: : dot(v + 1, &c){{$}}
// CHECK-NEXT: it has no type, because of an error
// CHECK-NEXT: error {{.*}}dot
// CHECK: v + 1 is a value of the type 'float4'
// CHECK: error {{.*}}'unknown'
// CHECK: (c & 1) is a value of the type 'int'
// CHECK: : CHAR_BIT is a value of the type 'int'
// CHECK: : INT_MAX is a value of the type 'int'
// CHECK: (s++) is a value of the type 'short'
// CHECK: :21:23: c is an lvalue of the type '{{.*}}char'
// MACRO: :19:9: c is an lvalue of the type '{{.*}}char'
// MACRO: part of MAX(c, 2.0f) is a value of the type 'int'
// MACRO: : MAX(c, 2.0f) is a value of the type 'float'
