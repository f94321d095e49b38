// tests/ir/passes/lanes/budget.cl: a large function is not copied into every kernel that calls it.
// RUN: %clef --target=x86_64-linux-gnu -O2 -fwork-groups -Rpass=lanes -emit-llvm %s -o few.ll 2> remarks
// RUN: FileCheck %s < remarks; test $(grep -c 'side by side' remarks) -lt 20
// RUN: %clef --target=x86_64-linux-gnu -O2 -fwork-groups -Rpass=lanes -flanes=always -emit-llvm %s -o all.ll 2>&1 | \
// RUN:     grep -c 'remark.*side by side' | grep -x 26

#define FIVE(code) code code code code code

float large(float x)
{
    FIVE(FIVE(FIVE(FIVE(x = x * x / 3 - 1;))))
    return x;
}

// CHECK: remark: {{[0-9]+}} work-items run side by side
// CHECK: remark: work-items run one at a time: the program's large functions have been copied too often
kernel void steps(global float *a)
{
    FIVE(FIVE(barrier(CLK_GLOBAL_MEM_FENCE); a[get_global_id(0)] = large(a[get_global_id(0)]);))
}

// CHECK: budget.cl:[[@LINE+1]]:{{.*}} work-items run side by side
kernel void small(global float *a) { a[get_global_id(0)] = sin(a[get_global_id(0)]); }
