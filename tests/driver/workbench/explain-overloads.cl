// tests/driver/workbench/explain-overloads.cl: --overloads lists those that lost a call, and why.
// RUN: for line in 12 13 14 15; do not %clef explain --overloads %s:$line 2> /dev/null; done | FileCheck %s
// RUN: not %clef explain %s:12 2> /dev/null | not grep lost
// RUN: not %clef explain --overloads --json %s:13 2> /dev/null | python3 -c 'import json, sys; \
// RUN:   assert sorted(loser["line"] for loser in json.load(sys.stdin)[0]["losers"]) == [8, 9, 10]'
// RUN: not %clef show %s -o %t.html 2> /dev/null; grep -q "it takes 2 arguments, not 1" %t.html
__attribute__((overloadable)) void pick(int);
__attribute__((overloadable)) void pick(float);
__attribute__((overloadable)) void pick(int, int);
__attribute__((overloadable)) void pick(int4 *);
void f(float4 v, char c, global int *p) {
    v = fmax(v, 1.0f);
    pick(c);
    min(1, 1u);
    to_global(p);
}
// CHECK: lost gentype fmax(gentype, gentype), where
// CHECK-NEXT: because {{.*}} fmax(float4, float4): argument 2, from 'float' to 'float4', is a copy to each lane; the winner has an exact fit
// CHECK: pick(c) is a value
// CHECK-DAG: argument 1, from 'char' to 'float', is a conversion; the winner has a promotion
// CHECK-DAG: it takes 2 arguments, not 1
// CHECK-DAG: argument 1, from 'char' to '{{.*}}int4 *', has no implicit conversion
// CHECK: min(1, 1u)
// CHECK: it fits, but not better than all the others
// CHECK: to_global(p)
// CHECK: because it needs
