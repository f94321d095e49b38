/* arm_acle.h: the intrinsics of the Arm C Language Extensions (ACLE) for 32-bit cores. The headings are the ACLE's.
 *
 * Each is one instruction of inline assembly, or plain C where every core must have it. One whose argument has to be a
 * constant is a macro, so that it works without an optimiser too. An instruction that reads or writes the Q flag or the
 * GE flags is volatile, which keeps such instructions in their order. */
#ifndef __CLEF_ARM_ACLE_H
#define __CLEF_ARM_ACLE_H

#ifndef __arm__
#error "<arm_acle.h> is only for ARM targets"
#endif

#include <stdint.h>

#define __CLEF_INLINE static __inline__ __attribute__((__always_inline__, __unused__))

/* Memory barriers. The argument is a scope, such as 0xF for the whole system. */
#define __dmb(scope) __extension__({ __asm__ __volatile__("dmb %0" : : "i"(scope) : "memory"); })
#define __dsb(scope) __extension__({ __asm__ __volatile__("dsb %0" : : "i"(scope) : "memory"); })
#define __isb(scope) __extension__({ __asm__ __volatile__("isb %0" : : "i"(scope) : "memory"); })

/* Hints */
__CLEF_INLINE void __wfi(void) { __asm__ __volatile__("wfi" : : : "memory"); }
__CLEF_INLINE void __wfe(void) { __asm__ __volatile__("wfe" : : : "memory"); }
__CLEF_INLINE void __sev(void) { __asm__ __volatile__("sev" : : : "memory"); }
__CLEF_INLINE void __yield(void) { __asm__ __volatile__("yield" : : : "memory"); }
__CLEF_INLINE void __nop(void) { __asm__ __volatile__("nop"); }
#if __ARM_ARCH >= 8 && __ARM_ARCH_PROFILE != 'M'
__CLEF_INLINE void __sevl(void) { __asm__ __volatile__("sevl" : : : "memory"); }
#else
__CLEF_INLINE void __sevl(void) { __sev(); }
#endif
#if __ARM_ARCH_ISA_THUMB >= 2
#define __dbg(option) __extension__({ __asm__ __volatile__("dbg %0" : : "i"(option)); })
#endif

/* Swap */
__CLEF_INLINE uint32_t __swp(uint32_t __value, volatile void *__address)
{
    return __atomic_exchange_n((volatile uint32_t *)__address, __value, __ATOMIC_RELAXED);
}

/* Memory prefetch. These cores have no instructions that choose a level of the cache, or how long data stays there. */
#define __pld(address) __pldx(0, 0, 0, address)
#define __pldx(is_write, level, policy, address) __builtin_prefetch((const void *)(uintptr_t)(address), is_write)
#define __pli(address) __plix(0, 0, address)
#if __ARM_ARCH_ISA_THUMB >= 2
#define __plix(level, policy, address) __extension__({ __asm__ __volatile__("pli [%0]" : : "r"(address)); })
#else
#define __plix(level, policy, address) ((void)(address))
#endif

/* Miscellaneous data processing */
__CLEF_INLINE uint32_t __ror(uint32_t __x, uint32_t __count) { return __x >> (__count & 31) | __x << (-__count & 31); }
__CLEF_INLINE uint64_t __rorll(uint64_t __x, uint32_t __count) { return __x >> (__count & 63) | __x << (-__count & 63); }
__CLEF_INLINE unsigned __clz(uint32_t __x) { return __x ? (unsigned)__builtin_clz(__x) : 32; }
__CLEF_INLINE unsigned __clzll(uint64_t __x) { return __x ? (unsigned)__builtin_clzll(__x) : 64; }
__CLEF_INLINE unsigned __cls(uint32_t __x) { return __clz(__x >> 31 ? ~__x : __x) - 1; }
__CLEF_INLINE unsigned __clsll(uint64_t __x) { return __clzll(__x >> 63 ? ~__x : __x) - 1; }
__CLEF_INLINE uint32_t __rev(uint32_t __x) { return __builtin_bswap32(__x); }
__CLEF_INLINE uint64_t __revll(uint64_t __x) { return __builtin_bswap64(__x); }
__CLEF_INLINE uint32_t __rev16(uint32_t __x) { return __ror(__rev(__x), 16); }
__CLEF_INLINE int16_t __revsh(int16_t __x) { return (int16_t)__builtin_bswap16((uint16_t)__x); }

__CLEF_INLINE uint64_t __rev16ll(uint64_t __x)
{
    return (uint64_t)__rev16((uint32_t)(__x >> 32)) << 32 | __rev16((uint32_t)__x);
}

__CLEF_INLINE uint32_t __rbit(uint32_t __x)
{
#if __ARM_ARCH_ISA_THUMB >= 2
    __asm__("rbit %0, %1" : "=r"(__x) : "r"(__x));
    return __x;
#else
    __x = (__x >> 1 & 0x55555555) | (__x & 0x55555555) << 1;
    __x = (__x >> 2 & 0x33333333) | (__x & 0x33333333) << 2;
    return __rev((__x >> 4 & 0x0F0F0F0F) | (__x & 0x0F0F0F0F) << 4);
#endif
}

__CLEF_INLINE uint64_t __rbitll(uint64_t __x)
{
    return (uint64_t)__rbit((uint32_t)__x) << 32 | __rbit((uint32_t)(__x >> 32));
}

__CLEF_INLINE unsigned long __rorl(unsigned long __x, uint32_t __count) { return __ror(__x, __count); }
__CLEF_INLINE unsigned __clzl(unsigned long __x) { return __clz(__x); }
__CLEF_INLINE unsigned __clsl(unsigned long __x) { return __cls(__x); }
__CLEF_INLINE unsigned long __revl(unsigned long __x) { return __rev(__x); }
__CLEF_INLINE unsigned long __rev16l(unsigned long __x) { return __rev16(__x); }
__CLEF_INLINE unsigned long __rbitl(unsigned long __x) { return __rbit(__x); }

/* These define __NAME as the instruction NAME. `flags` is __volatile__ if it touches Q or GE, and otherwise empty. */
#define __CLEF_TAKES_1(name, flags, Result, A)                                                                         \
    __CLEF_INLINE Result __##name(A __a)                                                                               \
    {                                                                                                                  \
        Result __result;                                                                                               \
        __asm__ flags(#name " %0, %1" : "=r"(__result) : "r"(__a));                                                    \
        return __result;                                                                                               \
    }
#define __CLEF_TAKES_2(name, flags, Result, A, B)                                                                      \
    __CLEF_INLINE Result __##name(A __a, B __b)                                                                        \
    {                                                                                                                  \
        Result __result;                                                                                               \
        __asm__ flags(#name " %0, %1, %2" : "=r"(__result) : "r"(__a), "r"(__b));                                      \
        return __result;                                                                                               \
    }
#define __CLEF_ACCUMULATES(name, flags, Sum, A)                                                                        \
    __CLEF_INLINE Sum __##name(A __a, A __b, Sum __sum)                                                                \
    {                                                                                                                  \
        __asm__ flags(#name " %0, %1, %2, %3" : "=r"(__sum) : "r"(__a), "r"(__b), "r"(__sum));                         \
        return __sum;                                                                                                  \
    }
#define __CLEF_ACCUMULATES_LONG(name)                                                                                  \
    __CLEF_INLINE int64_t __##name(int16x2_t __a, int16x2_t __b, int64_t __sum)                                        \
    {                                                                                                                  \
        uint32_t __low = (uint32_t)__sum, __high = (uint32_t)((uint64_t)__sum >> 32);                                  \
        __asm__(#name " %0, %1, %2, %3" : "+r"(__low), "+r"(__high) : "r"(__a), "r"(__b));                             \
        return (int64_t)((uint64_t)__high << 32 | __low);                                                              \
    }
#define __CLEF_SATURATE(instruction, Result, value, bits)                                                              \
    __extension__({                                                                                                    \
        Result __saturated;                                                                                            \
        __asm__ __volatile__(instruction " %0, %1, %2" : "=r"(__saturated) : "i"(bits), "r"((int32_t)(value)));        \
        __saturated;                                                                                                   \
    })

/* The Q (saturation) flag, which is bit 27 of the APSR */
#ifdef __ARM_FEATURE_QBIT
__CLEF_INLINE int __saturation_occurred(void)
{
    uint32_t __status;
    __asm__ __volatile__("mrs %0, apsr" : "=r"(__status));
    return (int)(__status >> 27 & 1);
}

__CLEF_INLINE void __set_saturation_occurred(int __has_occurred)
{
    __asm__ __volatile__("msr apsr_nzcvq, %0" : : "r"((uint32_t)(__has_occurred & 1) << 27) : "cc");
}

__CLEF_INLINE void __ignore_saturation(void) {}
#endif

/* Width-specified saturation */
#ifdef __ARM_FEATURE_SAT
#define __ssat(value, bits) __CLEF_SATURATE("ssat", int32_t, value, bits)
#define __usat(value, bits) __CLEF_SATURATE("usat", uint32_t, value, bits)
#endif

/* 16-bit multiplications, saturating addition, and accumulating multiplications */
#ifdef __ARM_FEATURE_DSP
__CLEF_TAKES_2(smulbb, , int32_t, int32_t, int32_t)
__CLEF_TAKES_2(smulbt, , int32_t, int32_t, int32_t)
__CLEF_TAKES_2(smultb, , int32_t, int32_t, int32_t)
__CLEF_TAKES_2(smultt, , int32_t, int32_t, int32_t)
__CLEF_TAKES_2(smulwb, , int32_t, int32_t, int32_t)
__CLEF_TAKES_2(smulwt, , int32_t, int32_t, int32_t)
__CLEF_TAKES_2(qadd, __volatile__, int32_t, int32_t, int32_t)
__CLEF_TAKES_2(qsub, __volatile__, int32_t, int32_t, int32_t)
__CLEF_INLINE int32_t __qdbl(int32_t __x) { return __qadd(__x, __x); }
__CLEF_ACCUMULATES(smlabb, __volatile__, int32_t, int32_t)
__CLEF_ACCUMULATES(smlabt, __volatile__, int32_t, int32_t)
__CLEF_ACCUMULATES(smlatb, __volatile__, int32_t, int32_t)
__CLEF_ACCUMULATES(smlatt, __volatile__, int32_t, int32_t)
__CLEF_ACCUMULATES(smlawb, __volatile__, int32_t, int32_t)
__CLEF_ACCUMULATES(smlawt, __volatile__, int32_t, int32_t)
#endif

/* 32-bit SIMD operations */
#ifdef __ARM_FEATURE_SIMD32
typedef int32_t int16x2_t, int8x4_t;
typedef uint32_t uint16x2_t, uint8x4_t;

#define __ssat16(value, bits) __CLEF_SATURATE("ssat16", int16x2_t, value, bits)
#define __usat16(value, bits) __CLEF_SATURATE("usat16", int16x2_t, value, bits)
__CLEF_TAKES_1(sxtb16, , int16x2_t, int8x4_t)
__CLEF_TAKES_1(uxtb16, , uint16x2_t, uint8x4_t)
__CLEF_TAKES_2(sxtab16, , int16x2_t, int16x2_t, int8x4_t)
__CLEF_TAKES_2(uxtab16, , uint16x2_t, uint16x2_t, uint8x4_t)
__CLEF_TAKES_2(sel, __volatile__, uint8x4_t, uint8x4_t, uint8x4_t)
__CLEF_TAKES_2(usad8, , uint32_t, uint8x4_t, uint8x4_t)
__CLEF_ACCUMULATES(usada8, , uint32_t, uint8x4_t)
__CLEF_TAKES_2(smuad, __volatile__, int32_t, int16x2_t, int16x2_t)
__CLEF_TAKES_2(smuadx, __volatile__, int32_t, int16x2_t, int16x2_t)
__CLEF_TAKES_2(smusd, , int32_t, int16x2_t, int16x2_t)
__CLEF_TAKES_2(smusdx, , int32_t, int16x2_t, int16x2_t)
__CLEF_ACCUMULATES(smlad, __volatile__, int32_t, int16x2_t)
__CLEF_ACCUMULATES(smladx, __volatile__, int32_t, int16x2_t)
__CLEF_ACCUMULATES(smlsd, __volatile__, int32_t, int16x2_t)
__CLEF_ACCUMULATES(smlsdx, __volatile__, int32_t, int16x2_t)
__CLEF_ACCUMULATES_LONG(smlald)
__CLEF_ACCUMULATES_LONG(smlaldx)
__CLEF_ACCUMULATES_LONG(smlsld)
__CLEF_ACCUMULATES_LONG(smlsldx)

/* Parallel addition and subtraction. The prefix says whether it wraps, saturates (q) or halves (h). */
#define __CLEF_PARALLEL(prefix, flags, Bytes, Halves)                                                                  \
    __CLEF_PARALLEL_ONE(prefix##add8, flags, Bytes)                                                                    \
    __CLEF_PARALLEL_ONE(prefix##sub8, flags, Bytes)                                                                    \
    __CLEF_PARALLEL_ONE(prefix##add16, flags, Halves)                                                                  \
    __CLEF_PARALLEL_ONE(prefix##sub16, flags, Halves)                                                                  \
    __CLEF_PARALLEL_ONE(prefix##asx, flags, Halves)                                                                    \
    __CLEF_PARALLEL_ONE(prefix##sax, flags, Halves)
#define __CLEF_PARALLEL_ONE(name, flags, Lanes) __CLEF_TAKES_2(name, flags, Lanes, Lanes, Lanes)
__CLEF_PARALLEL(s, __volatile__, int8x4_t, int16x2_t)
__CLEF_PARALLEL(q, , int8x4_t, int16x2_t)
__CLEF_PARALLEL(sh, , int8x4_t, int16x2_t)
__CLEF_PARALLEL(u, __volatile__, uint8x4_t, uint16x2_t)
__CLEF_PARALLEL(uq, , uint8x4_t, uint16x2_t)
__CLEF_PARALLEL(uh, , uint8x4_t, uint16x2_t)
#endif

/* Floating-point data processing */
#if defined __ARM_FP && __ARM_FP & 4
__CLEF_INLINE float __sqrtf(float __x)
{
    __asm__("vsqrt.f32 %0, %1" : "=t"(__x) : "t"(__x));
    return __x;
}
#ifdef __ARM_FEATURE_FMA
__CLEF_INLINE float __fmaf(float __x, float __y, float __z)
{
    __asm__("vfma.f32 %0, %1, %2" : "+t"(__z) : "t"(__x), "t"(__y));
    return __z;
}
#endif
#endif

#if defined __ARM_FP && __ARM_FP & 8
__CLEF_INLINE double __sqrt(double __x)
{
    __asm__("vsqrt.f64 %P0, %P1" : "=w"(__x) : "w"(__x));
    return __x;
}
#ifdef __ARM_FEATURE_FMA
__CLEF_INLINE double __fma(double __x, double __y, double __z)
{
    __asm__("vfma.f64 %P0, %P1, %P2" : "+w"(__z) : "w"(__x), "w"(__y));
    return __z;
}
#endif
#endif

/* CRC32 */
#ifdef __ARM_FEATURE_CRC32
__CLEF_TAKES_2(crc32b, , uint32_t, uint32_t, uint8_t)
__CLEF_TAKES_2(crc32h, , uint32_t, uint32_t, uint16_t)
__CLEF_TAKES_2(crc32w, , uint32_t, uint32_t, uint32_t)
__CLEF_TAKES_2(crc32cb, , uint32_t, uint32_t, uint8_t)
__CLEF_TAKES_2(crc32ch, , uint32_t, uint32_t, uint16_t)
__CLEF_TAKES_2(crc32cw, , uint32_t, uint32_t, uint32_t)

__CLEF_INLINE uint32_t __crc32d(uint32_t __crc, uint64_t __data)
{
    return __crc32w(__crc32w(__crc, (uint32_t)__data), (uint32_t)(__data >> 32));
}

__CLEF_INLINE uint32_t __crc32cd(uint32_t __crc, uint64_t __data)
{
    return __crc32cw(__crc32cw(__crc, (uint32_t)__data), (uint32_t)(__data >> 32));
}
#endif

/* Special registers, by the name that MRS and MSR take, such as "primask" */
#define __arm_rsr(name)                                                                                                \
    __extension__({                                                                                                    \
        uint32_t __read;                                                                                               \
        __asm__ __volatile__("mrs %0, " name : "=r"(__read) : : "memory");                                             \
        __read;                                                                                                        \
    })
#define __arm_wsr(name, value)                                                                                         \
    __extension__({ __asm__ __volatile__("msr " name ", %0" : : "r"((uint32_t)(value)) : "memory", "cc"); })
#define __arm_rsrp(name) ((void *)__arm_rsr(name))
#define __arm_wsrp(name, pointer) __arm_wsr(name, pointer)

/* Coprocessor intrinsics. All but the values and addresses are constants. */
#if __ARM_ARCH_ISA_THUMB >= 2
#define __CLEF_DO(text, ...) __extension__({ __asm__ __volatile__(text : : __VA_ARGS__ : "memory"); })
#define __CLEF_CDP(name, p, op1, d, n, m, op2)                                                                         \
    __CLEF_DO(name " p%c0, %1, c%c2, c%c3, c%c4, %5", "i"(p), "i"(op1), "i"(d), "i"(n), "i"(m), "i"(op2))
#define __CLEF_LDC(name, p, d, address) __CLEF_DO(name " p%c0, c%c1, [%2]", "i"(p), "i"(d), "r"(address))
#define __CLEF_MCR(name, p, op1, value, n, m, op2)                                                                     \
    __CLEF_DO(name " p%c0, %1, %2, c%c3, c%c4, %5", "i"(p), "i"(op1), "r"((uint32_t)(value)), "i"(n), "i"(m), "i"(op2))
#define __CLEF_MCRR(name, p, op1, value, m)                                                                            \
    __CLEF_DO(name " p%c0, %1, %Q2, %R2, c%c3", "i"(p), "i"(op1), "r"((uint64_t)(value)), "i"(m))
#define __CLEF_READ(Type, text, ...)                                                                                   \
    __extension__({                                                                                                    \
        Type __read;                                                                                                   \
        __asm__ __volatile__(text : "=r"(__read) : __VA_ARGS__ : "memory");                                            \
        __read;                                                                                                        \
    })
#define __CLEF_MRC(name, p, op1, n, m, op2)                                                                            \
    __CLEF_READ(uint32_t, name " p%c1, %2, %0, c%c3, c%c4, %5", "i"(p), "i"(op1), "i"(n), "i"(m), "i"(op2))
#define __CLEF_MRRC(name, p, op1, m) __CLEF_READ(uint64_t, name " p%c1, %2, %Q0, %R0, c%c3", "i"(p), "i"(op1), "i"(m))
#define __arm_cdp(...) __CLEF_CDP("cdp", __VA_ARGS__)
#define __arm_cdp2(...) __CLEF_CDP("cdp2", __VA_ARGS__)
#define __arm_ldc(...) __CLEF_LDC("ldc", __VA_ARGS__)
#define __arm_ldcl(...) __CLEF_LDC("ldcl", __VA_ARGS__)
#define __arm_ldc2(...) __CLEF_LDC("ldc2", __VA_ARGS__)
#define __arm_ldc2l(...) __CLEF_LDC("ldc2l", __VA_ARGS__)
#define __arm_stc(...) __CLEF_LDC("stc", __VA_ARGS__)
#define __arm_stcl(...) __CLEF_LDC("stcl", __VA_ARGS__)
#define __arm_stc2(...) __CLEF_LDC("stc2", __VA_ARGS__)
#define __arm_stc2l(...) __CLEF_LDC("stc2l", __VA_ARGS__)
#define __arm_mcr(...) __CLEF_MCR("mcr", __VA_ARGS__)
#define __arm_mcr2(...) __CLEF_MCR("mcr2", __VA_ARGS__)
#define __arm_mrc(...) __CLEF_MRC("mrc", __VA_ARGS__)
#define __arm_mrc2(...) __CLEF_MRC("mrc2", __VA_ARGS__)
#define __arm_mcrr(...) __CLEF_MCRR("mcrr", __VA_ARGS__)
#define __arm_mcrr2(...) __CLEF_MCRR("mcrr2", __VA_ARGS__)
#define __arm_mrrc(...) __CLEF_MRRC("mrrc", __VA_ARGS__)
#define __arm_mrrc2(...) __CLEF_MRRC("mrrc2", __VA_ARGS__)
#endif

#endif
