// tests/driver/workbench/dump-ast-labels.c: a label is shown with its name or its values.
// RUN: %clef --dump-ast %s | FileCheck %s
void f(int n) { switch (n) { case 2 ... 4: case -1: again: default: goto again; } }
// CHECK:      label case 2 ... 4 <
// CHECK-NEXT: label case -1 <
// CHECK-NEXT: label again <
// CHECK-NEXT: label default <
// CHECK-NEXT: goto again <
