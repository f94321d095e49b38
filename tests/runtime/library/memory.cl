// tests/runtime/library/memory.cl: atomics, loads, stores and whole-vector functions, with named spaces and the generic one.
// The kernel leaves the number of the first line that fails, or 0.
// RUN: check() { head -c 4096 /dev/zero | sh %S/run.sh %clef $1 %s $2 $3 | od -An -td4 -N4 | xargs -t test 0 =; }; \
// RUN:     check x86_64-linux-gnu -cl-std=CL1.2 -O2; check x86_64-linux-gnu -cl-std=CL2.0 -O0; \
// RUN:     check armv7-linux-gnueabihf -cl-std=CL1.2 -O0; check armv7-linux-gnueabihf -cl-std=CL3.0 -O2

#define EXPECT(condition) (*failed_line = *failed_line || (condition) ? *failed_line : __LINE__)

#define EXPECT_LEGACY_ATOMICS(prefix, p, greatest)                                                                     \
    *(p) = greatest;                                                                                                   \
    EXPECT(prefix##_inc(p) == greatest && prefix##_dec(p) == -greatest - 1 && prefix##_xchg(p, 12) == greatest);       \
    EXPECT(prefix##_add(p, 3) == 12 && prefix##_sub(p, 1) == 15 && prefix##_and(p, 7) == 14);                          \
    EXPECT(prefix##_or(p, 3) == 6 && prefix##_xor(p, 9) == 7 && prefix##_min(p, -2) == 14);                            \
    EXPECT(prefix##_max(p, 1) == -2 && prefix##_cmpxchg(p, 2, 5) == 1 && prefix##_cmpxchg(p, 1, 6) == 1 && *(p) == 6)

constant short table[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

/* These are the program's own: the library must still reach libm's. */
float sinf(float x) { return sin(x) + 1; }
float floorf(float x) { return floor(x) + 1; }

kernel void test(global int *failed_line)
{
    global long *memory = (global long *)failed_line + 16;
    local long shared;
    EXPECT_LEGACY_ATOMICS(atomic, (global int *)memory, INT_MAX);
    EXPECT_LEGACY_ATOMICS(atomic, (local int *)&shared, INT_MAX);
    EXPECT_LEGACY_ATOMICS(atom, memory, LONG_MAX);
    EXPECT_LEGACY_ATOMICS(atom, &shared, LONG_MAX);
    EXPECT(atomic_max((global uint *)memory, -1U) == 6 && atomic_xchg((global float *)memory + 1, 2.5f) == 0);
    EXPECT(*memory == 0x40200000ffffffff);
    mem_fence(CLK_GLOBAL_MEM_FENCE);

#if __OPENCL_C_VERSION__ >= 200
    global atomic_double *real = (global atomic_double *)memory;
    double expected = -0.0;
    atomic_init(real, 0.0);
    EXPECT(!atomic_compare_exchange_strong(real, &expected, 1.0) && !signbit(expected));
    EXPECT(atomic_compare_exchange_strong(real, &expected, 1.0) && atomic_exchange(real, 2.0) == 1);
    EXPECT(atomic_fetch_add(real, 0.5) == 2 && atomic_fetch_min(real, -1.0) == 2.5 && atomic_load(real) == -1);
    global atomic_ulong *count = (global atomic_ulong *)memory;
    atomic_store_explicit(count, 1UL << 40, memory_order_relaxed, memory_scope_device);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
    EXPECT(atomic_fetch_sub_explicit(count, 1UL, memory_order_acq_rel) == 1UL << 40 && *memory == 0xffffffffff);
    global atomic_flag *flag = (global atomic_flag *)memory;
    atomic_flag_clear(flag);
    EXPECT(!atomic_flag_test_and_set(flag) && atomic_flag_test_and_set_explicit(flag, memory_order_acquire));
#endif

    /* Three lanes take three elements' room, but four in the aligned forms, and the fourth is never written. */
    global float *floats = (global float *)(memory + 16);
    vstore16((float16)9, 0, floats + 1);
    vstore3((float3)(1, 2, 3), 1, floats + 1);
    EXPECT(all(vload8(0, floats) == (float8)(0, 9, 9, 9, 1, 2, 3, 9)));
    EXPECT(all(vload3(2, table + 1) == (short3)(7, 8, 9)));
    global half *halves = (global half *)(memory + 32);
    vstore_half8((float8)9, 0, halves);
    vstorea_half3_rtp((float3)(1, 2, 2049), 1, halves);
    EXPECT(all(vload_half8(0, halves) == (float8)(9, 9, 9, 9, 1, 2, 2050, 9)));
    EXPECT(all(vloada_half3(1, halves) == (float3)(1, 2, 2050)) && all(vload_half3(1, halves) == (float3)(9, 1, 2)));

    EXPECT(all(shuffle((int2)(5, 6), (uint4)(1, 0, 3, 2)) == (int4)(6, 5, 6, 5)));
    EXPECT(all(shuffle2((char4)(1, 2, 3, 4), (char4)(5, 6, 7, 8), (uchar2)(6, 9)) == (char2)(7, 2)));
    EXPECT(any((long3)(0, 1, -1)) == 1 && any((char2)(1, 127)) == 0 && all((short3)(-1, -1, 1)) == 0 && all(-5) == 1);
    EXPECT(all(cross((float4)(1, 2, 3, 9), (float4)(4, 5, 6, 9)) == (float4)(-3, 6, -3, 0)));
    EXPECT(dot((double3)(1, 2, 3), (double3)(4, 5, 6)) == 32 && distance((float2)(4, 5), (float2)1) == 5);
    EXPECT(fast_distance((float2)(4, 5), (float2)1) == 5 && all(fast_normalize((float2)(0, 4)) == (float2)(0, 1)));
    EXPECT(isnan(nan(1U)) && all(isnan(nan((ulong2)0))));
    EXPECT(sinf(floats[0]) == 1 && floorf(floats[1] / 2) == 5);
}
