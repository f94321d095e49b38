// tests/ir/passes/loops/dead_loops.c: a loop goes if it is sure to end and leaves no trace.
// RUN: %S/../run.sh %clef simplify,simplify-cfg,dead-loops,simplify-cfg,dce %s

// CHECK-LABEL: @idle(
// CHECK-NOT: br
// CHECK: ret
void idle(int n) { for (int i = 0; i < n; i++); }

// CHECK-LABEL: @may_not_end(
// CHECK: br i1
void may_not_end(unsigned n) { for (unsigned i = 0; i != n; i += 2); }

// CHECK-LABEL: @delays(
// CHECK: br i1
void delays(volatile int *p, int n) { for (int i = 0; i < n; i++) *p; }

// CHECK-LABEL: @counts(
// CHECK: br i1
int counts(int n) { int i = 0; while (i < n) i++; return i; }

// CHECK-LABEL: @stops(
// CHECK: br label
void stops(void) { while (1); }
