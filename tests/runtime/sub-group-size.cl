// tests/runtime/sub-group-size.cl: a kernel that could tell the difference may not require another size of sub-group.
// RUN: for way in --native --check=all; do not %clef run %s $way -DSIZE=8 --kernel asks out=0 2>&1 | FileCheck %s; done
// RUN: %clef run %s -DSIZE=16 --kernel asks --global 16 --local 16 out=0 | grep -x 'out = 16'
// CHECK: sub-group-size.cl:7:{{.*}} error: 'asks' requires sub-groups of 8 work-items, but the device's have 16
// CHECK-NOT: error
int size(void) { return get_sub_group_size(); }
kernel __attribute__((intel_reqd_sub_group_size(SIZE))) void asks(global int *out) { *out = size(); }
kernel __attribute__((intel_reqd_sub_group_size(4))) void cannot_tell(global int *out) { *out = 1; }
