// tests/runtime/faults.cl: a native kernel that goes wrong gets a message.
// RUN: run() { not %clef run %s --native --kernel $1 --global 4 --local 4 out=zeros:4 "${@:2}" 2>&1; }; \
// RUN:     run overrun | FileCheck %s --check-prefix=MEMORY; \
// RUN:     run overrun --target=armv7-linux-gnueabihf | FileCheck %s --check-prefix=MEMORY; \
// RUN:     run huge | FileCheck %s --check-prefix=STACK; \
// RUN:     run huge_callee | FileCheck %s --check-prefix=STACK; \
// RUN:     run in_child | FileCheck %s --check-prefix=MEMORY; \
// RUN:     run trap | FileCheck %s --check-prefix=TRAP; \
// RUN:     run early | FileCheck %s --check-prefix=EARLY; \
// RUN:     run uneven | FileCheck %s --check-prefix=UNEVEN; \
// RUN:     run forgotten | FileCheck %s --check-prefix=FORGOTTEN

// MEMORY: error: kernel '{{.*}}' stopped in work-group (0, 0, 0): invalid memory access at address 0x
kernel void overrun(global int *out) { out[get_global_id(0) + 1] = 1; }

// STACK: error: kernel '{{.*}}' stopped in work-group (0, 0, 0): its private variables and calls overflowed the stack
kernel void huge(global int *out)
{
    volatile int cells[100 << 20];
    cells[*out] = 1;
}

__attribute__((noinline)) void touch(int index)
{
    volatile int cells[10 << 20];
    cells[index] = 1;
}

kernel void huge_callee(global int *out) { touch(*out); }

kernel void in_child(global int *out)
{
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ out[4] = 1; });
}

// TRAP: error: kernel 'trap' stopped in work-group (0, 0, 0): it came to a trap
kernel void trap(global int *out) { __builtin_trap(); }

kernel void early(global int *out)
{
    if (get_local_id(0) == 2)
        return;
    // EARLY: error: kernel 'early' stopped in work-group (0, 0, 0): only some of its work-items reached the barrier on line [[@LINE+1]]
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void uneven(global int *out)
{
    for (int i = 0; i <= get_local_id(0); i++)
        barrier(CLK_LOCAL_MEM_FENCE); // UNEVEN: reached the barrier on line [[@LINE]]
}

// FORGOTTEN: error: a command that 'forgotten' enqueued waited for an event that failed, or was never set
kernel void forgotten(global int *out)
{
    clk_event_t never = create_user_event();
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &never, NULL, ^{ *out = 1; });
}
