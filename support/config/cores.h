/* support/config/cores.h: ARM's cores. A core is a version of the architecture and a set of features. The rows of
 * cores.def say which ones each name stands for, and what LLVM and GCC call them. */
#ifndef CLEF_SUPPORT_CONFIG_CORES_H
#define CLEF_SUPPORT_CONFIG_CORES_H

#include "support/arena.h"
#include "support/suggest.h"

/* Each is a bit, so that a row can be for several. */
typedef enum ArchitectureBit {
    ARMV6_M = 1 << 0,
    ARMV7_M = 1 << 1,
    ARMV7E_M = 1 << 2,
    ARMV8_M_BASE = 1 << 3,
    ARMV8_M_MAIN = 1 << 4,
    ARMV8_1_M = 1 << 5,
    ARMV7_R = 1 << 6,
    ARMV8_R = 1 << 7,
    ARMV7_A = 1 << 8,
    ARMV7VE = 1 << 9,
    ARMV8_A = 1 << 10,
    ARMV8_1_A = 1 << 11,
    ARMV8_2_A = 1 << 12,
    ARMV8_4_A = 1 << 13,
    ARMV8_5_A = 1 << 14,
    ARMV9_A = 1 << 15,
    ARMV8_M_MAIN_ON = ARMV8_M_MAIN | ARMV8_1_M,
    ARMV8_4_A_ON = ARMV8_4_A | ARMV8_5_A | ARMV9_A,
    ARMV8_2_A_ON = ARMV8_2_A | ARMV8_4_A_ON,
    ARMV8_A_ON = ARMV8_A | ARMV8_1_A | ARMV8_2_A_ON,
    PROFILE_M = ARMV6_M | ARMV7_M | ARMV7E_M | ARMV8_M_BASE | ARMV8_M_MAIN_ON,
    PROFILE_R = ARMV7_R | ARMV8_R,
    PROFILE_A = ARMV7_A | ARMV7VE | ARMV8_A_ON,
} ArchitectureBit;

typedef enum CoreFeature {
    CORE_ARM_STATE = 1 << 0, /* it has the A32 encoding besides Thumb */
    CORE_THUMB2 = 1 << 1,
    CORE_EXCLUSIVE = 1 << 2,   /* LDREX and STREX, of up to 4 bytes */
    CORE_EXCLUSIVE_8 = 1 << 3, /* and of 8 */
    CORE_UNALIGNED = 1 << 4,
    CORE_DSP = 1 << 5,
    CORE_THUMB_DIVIDE = 1 << 6,
    CORE_DIVIDE = 1 << 7, /* in each encoding that it has */
    CORE_MULTIPROCESSING = 1 << 8,
    CORE_TRUSTZONE = 1 << 9,
    CORE_CRC = 1 << 10,
    CORE_RAS = 1 << 11,
    CORE_SPECULATION_BARRIER = 1 << 12,
    CORE_MVE = 1 << 13, /* the M profile's vectors */
    CORE_MVE_FLOAT = 1 << 14,

    /* The floating-point unit. A version has the bits of those before it too. */
    CORE_FPU = 1 << 15,
    CORE_VFP3 = 1 << 16,
    CORE_VFP4 = 1 << 17, /* it fuses a multiplication and an addition */
    CORE_VFP5 = 1 << 18,
    CORE_DOUBLE = 1 << 19,
    CORE_D32 = 1 << 20, /* 32 registers for doubles, not 16 */
    CORE_HALF_CONVERSION = 1 << 21,
    CORE_NEON = 1 << 22,
    CORE_AES = 1 << 23,
    CORE_SHA2 = 1 << 24,
    CORE_HALF_ARITHMETIC = 1 << 25,
    CORE_DOT_PRODUCT = 1 << 26,

    CORE_CRYPTO = CORE_AES | CORE_SHA2,
    CORE_NEEDING_NEON = CORE_NEON | CORE_CRYPTO | CORE_DOT_PRODUCT,
    /* What -mfpu= decides. */
    CORE_UNIT = CORE_FPU | CORE_VFP3 | CORE_VFP4 | CORE_VFP5 | CORE_DOUBLE | CORE_D32 | CORE_HALF_CONVERSION |
                CORE_NEON | CORE_CRYPTO,
    CORE_NEEDING_FPU = CORE_UNIT | CORE_NEEDING_NEON | CORE_HALF_ARITHMETIC | CORE_MVE_FLOAT,
} CoreFeature;

typedef uint32_t CoreFeatures;

typedef struct Architecture {
    ArchitectureBit bit;
    char name[16];          /* for GCC's -march= */
    char in_triple[12];     /* what follows "arm" or "thumb" in the IR's triple */
    char spellings[24];     /* what may follow them in --target=, with '|' between; may be empty */
    CoreFeatures features;  /* that every core of it has */
    CoreFeatures usual_fpu; /* for a hard-float triple, if no flag names another */
    bool needs_naming;      /* the triple says less, so llc is told the name too */
} Architecture;

typedef struct Core {
    const Architecture *architecture; /* NULL on a target that is not ARM */
    CoreFeatures features;
} Core;

static inline bool core_has(Core core, CoreFeatures features)
{
    return (core.features & features) == features;
}

/* What follows a '+' in -march=armv7e-m+fp.dp or in -mcpu=cortex-m7+nofp.dp. */
typedef struct CoreOption {
    char name[16];
    uint16_t architectures; /* a set of ArchitectureBit */
    CoreFeatures adds, removes;
    bool is_unknown_to_gcc;
} CoreOption;

/* Each gives NULL, false or 0 for a name that it lacks. */
const Architecture *architecture_named(const char *name);
const Architecture *architecture_of_triple(const char *version, size_t length);
bool core_named(const char *name, Core *core);
CoreFeatures fpu_named(const char *name);
const CoreOption *core_option_named(const Architecture *architecture, const char *name);

void suggest_architecture(Suggestion *nearest);
void suggest_core(Suggestion *nearest, Arena *arena);
void suggest_fpu(Suggestion *nearest);

/* The name under which every llc that clef runs knows a core, or the one nearest to it; NULL if there is none. */
const char *core_name_for_llvm(const char *name);
/* LLVM's features, for a processor that would otherwise have `assumed`. */
const char *core_features_for_llvm(Arena *arena, Core core, CoreFeatures assumed);
/* The value of GCC's -march=, by which it also chooses its libraries. */
const char *core_name_for_gcc(Arena *arena, Core core);

#endif
