/* runtime/library/clock.cl: OpenCL C, "Kernel Clock Functions". One clock serves all three scopes. */

typedef struct ClockTime {
    intptr_t seconds, nanoseconds;
} ClockTime;
enum { MONOTONIC_CLOCK = 1 };
int clock_gettime(int clock, private ClockTime *time);

/* In the interpreter the clock ticks each time that it is read, so that every run gives the same results. */
BUILTIN(clock_read_device)()
{
#if IS_INTERPRETED
    static global ulong ticks;
    return __atomic_add_fetch(&ticks, 1, memory_order_relaxed);
#else
    ClockTime now;
    clock_gettime(MONOTONIC_CLOCK, &now);
    return now.seconds * 1000000000UL + now.nanoseconds;
#endif
}

BUILTIN(clock_read_work_group, clock_read_sub_group)() { return clock_read_device(); }

BUILTIN(clock_read_hilo_device, clock_read_hilo_work_group, clock_read_hilo_sub_group)()
{
    ulong ticks = clock_read_device();
    return (uint2)((uint)ticks, (uint)(ticks >> 32));
}
