// The intrinsics of <arm_acle.h> give the ACLE's results, with and without an optimiser.
// RUN: . %S/inputs/run.sh %clef %root; \
// RUN: for way in 'm0 -O2' 'm3 -O0' 'm4f -O0 llc-14' 'm7 -O2'; do set -- $way; use_core $1; \
// RUN:     CLEF_LLC=$3 build $2 -Wextra -pedantic -ffunction-sections -Wl,--gc-sections %s; run | grep -x passed; done; \
// RUN: for llc in llc-14 ''; do CLEF_LLC=$llc %clef --target=arm-none-eabi -march=armv8-a+crc -I $board -c %s; done; \
// RUN: arm-none-eabi-objdump -d acle.o > code; grep -c crc32cw code; grep 'mrc.*15, 0, r.*, cr13, cr0, {3}' code
// RUN: not %clef -I %root/examples/firmware -c %s 2>&1 | grep 'only for ARM'
#include <arm_acle.h>

#include "inputs/check.h"

static void check_bits(void)
{
    CHECK(__ror(0x12345678, 36) == 0x81234567 && __rorl(5, 0) == 5 && __rorll(1, 1) == 1ULL << 63);
    CHECK(__clz(0) == 32 && __clzl(1) == 31 && __clzll(0) == 64 && __clzll(1ULL << 32) == 31);
    CHECK(__cls(0) == 31 && __clsl(-1) == 31 && __cls(1) == 30 && __cls(0x80000000) == 0 && __clsll(-2) == 62);
    CHECK(__rev(0x01020304) == 0x04030201 && __rev16(0x01020304) == 0x02010403 && __revsh(0x0080) == -32768);
    CHECK(__revll(0x0102) == 0x0201ULL << 48 && __rev16ll(0x0102030405060708) == 0x0201040306050807);
    CHECK(__rbit(0x12345678) == 0x1E6A2C48 && __rbitll(6) == 3ULL << 61);
}

static void check_system(void)
{
    __arm_wsr("primask", 1);
    CHECK(__arm_rsr("primask") == 1);
    __dmb(0xF), __dsb(0xF), __isb(0xF), __nop(), __yield(), __sevl(), __wfe();
    uint32_t word = 1;
    __pld(&word), __pli(&word);
#ifdef __ARM_FEATURE_LDREX
    CHECK(__swp(2, &word) == 1 && word == 2);
#endif
}

static void check_arithmetic(void)
{
#ifdef __ARM_FEATURE_SAT
    __set_saturation_occurred(0);
    CHECK(__ssat(100, 8) == 100 && !__saturation_occurred());
    CHECK(__ssat(-300, 8) == -128 && __usat(-1, 4) == 0 && __usat(__ssat(99, 7), 5) == 31 && __saturation_occurred());
#endif
#ifdef __ARM_FEATURE_DSP
    CHECK(__qadd(INT32_MAX, 1) == INT32_MAX && __qsub(INT32_MIN, 1) == INT32_MIN && __qdbl(3) == 6);
    CHECK(__smulbt(0x20003, 0x50007) == 15 && __smlatb(0x20003, 0x50007, 1) == 15 && __smlawb(0x20000, 7, 1) == 15);
#endif
#ifdef __ARM_FEATURE_SIMD32
    CHECK(__qadd8(0x7F01, 0x0101) == 0x7F02 && __uadd8(0xFF01, 0x0101) == 2 && __uqsub16(0x10005, 0x20001) == 4);
    CHECK(__shadd16(0x20004, 0x40008) == 0x30006 && __sasx(0x50003, 0x10002) == 0x70002);
    __usub8(0x01FF01FF, 0x80808080);
    CHECK(__sel(0x01FF01FF, 0x80808080) == 0x80FF80FF);
    CHECK(__usada8(0x0105, 0x0302, 10) == 15 && __sxtb16(0x8000FF) == (int32_t)0xFF80FFFF && __uxtab16(1, 0x1FF) == 256);
    CHECK(__ssat16(0x7FFF0001, 4) == 0x70001 && __usat16(0x7FFFFFFF, 4) == 0xF0000);
    CHECK(__smuad(0x20003, 0x50007) == 31 && __smlsdx(0x20003, 0x50007, 1) == 2);
    CHECK(__smlald(0x20003, 0x50007, 0x1FFFFFFFF) == 0x20000001E && __smlsld(0x20003, 0x50001, 0) == -7);
#endif
#ifdef __ARM_FP
    CHECK(__sqrtf(9) == 3 && __fmaf(2, 3, 4) == 10);
#if __ARM_FP & 8
    CHECK(__sqrt(16) == 4 && __fma(2, 3, 5) == 11);
#endif
#endif
}

#if __ARM_ARCH_PROFILE == 'A'
uint64_t only_compiled(uint64_t data)
{
    __arm_mcr(15, 0, data, 13, 0, 3);
    __arm_mcrr(15, 0, data, 2);
    __arm_ldc(14, 5, &data);
    __dbg(1);
    return __crc32cd(__arm_mrc(15, 0, 13, 0, 3), data) + __crc32b(1, 2) + __arm_mrrc(15, 0, 14);
}
#endif

int main(void)
{
    check_bits();
#if __ARM_ARCH_PROFILE == 'M'
    check_system();
#endif
    check_arithmetic();
    print("passed\n");
    return 0;
}
