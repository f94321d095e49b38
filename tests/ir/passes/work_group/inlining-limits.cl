// tests/ir/passes/work_group/inlining-limits.cl: what concerns the group is inlined, so it cannot recur or grow without end.
// RUN: not %clef --target=x86_64-linux-gnu -fwork-groups -S -emit-llvm -w %s -DRECUR 2>&1 | FileCheck %s --check-prefix=DEEP
// DEEP: error: {{.*}}recur
// RUN: not %clef --target=x86_64-linux-gnu -fwork-groups -S -emit-llvm %s 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: error: with '{{.*}}' inlined, the kernel passes the limit of 4194304 instructions
#ifdef RECUR
int start(int n) { return n ? start(n - 1) : get_local_id(0); }
#else
#define EIGHT(call) call + call + call + call + call + call + call + call
#define LEVEL(name, below) int name(int n) { return EIGHT(below(n)); }
LEVEL(a, get_local_id) LEVEL(b, a) LEVEL(c, b) LEVEL(d, c) LEVEL(e, d) LEVEL(f, e) LEVEL(start, f)
#endif
kernel void k(global int *out) { *out = start(*out); }
