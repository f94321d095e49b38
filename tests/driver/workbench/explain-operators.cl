// tests/driver/workbench/explain-operators.cl: each expression of a line is explained once, with its conversions.
// RUN: for line in 8 9 10 11 12; do %clef explain -w %s:$line; done | FileCheck %s
#define TWICE(x) ((x) + (x))
typedef struct { int a; uchar b; } Pair;
const int __attribute__((overloadable)) pick(long n);
float __attribute__((overloadable)) pick(float n);
void f(char c, uint u, float4 v, global Pair *p, long n) {
    c < u;
    v * 2;
    p->b += 1;
    pick(n);
    TWICE(c);
}
// CHECK:      :8:7: c < u is a value of the type 'int'
// CHECK:      left         'char', converted to 'u
// CHECK:      rule         the usual arithmetic conversions: after the integer promotions, 'int' and 'uint' have the
// CHECK:      :8:5: c is an lvalue of the type 'char'
// CHECK-NEXT: what         the parameter 'c', declared at {{.*}}:7:13
// CHECK-NEXT: then         read, giving a value of the type 'char'

// CHECK:      :9:7: v * 2 is a value of the type 'float4'
// CHECK:      right        'int', converted to 'float', then copied to each lane of 'float4'
// CHECK:      :9:9: 2 is a value of the type 'int'
// CHECK:      then         folded to (2.0, 2.0, 2.0, 2.0)

// CHECK:      :10:10: p->b += 1 is a value of the type 'uchar'
// CHECK:      left         'uchar', promoted to 'int'
// CHECK:      stores       'int', converted to 'uchar'
// CHECK-NEXT: :10:8: p->b is an lvalue of the type 'global uchar'
// CHECK:      layout       at byte 4

// CHECK:      :11:5: pick(n) is a value of the type 'int'
// CHECK:      declaration  const int pick(long), at {{.*}}:5:41
// CHECK:      result       declared as 'const int'; dropping 'const' leaves 'int'
// CHECK-NEXT: :11:10: n is an lvalue

// CHECK:      :12:5: TWICE(c) is a value of the type 'int'
// CHECK:      macro        written in 'TWICE', at {{.*}}:3:23
