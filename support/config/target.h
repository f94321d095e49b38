/* support/config/target.h: the machines that clef compiles for. */
#ifndef CLEF_SUPPORT_CONFIG_TARGET_H
#define CLEF_SUPPORT_CONFIG_TARGET_H

#include "support/arena.h"

typedef enum Architecture { ARCH_SPIR, ARCH_ARM, ARCH_X86_64 } Architecture;

typedef enum FloatAbi {
    FLOAT_ABI_HARD,   /* floating-point arguments go in floating-point registers */
    FLOAT_ABI_SOFTFP, /* in core registers, but the FPU computes */
    FLOAT_ABI_SOFT,
} FloatAbi;

typedef struct Target {
    const char *triple, *data_layout;
    Architecture architecture;
    FloatAbi float_abi;
    uint8_t pointer_size, long_size;  /* OpenCL C's long is 8 bytes whatever C's is */
    uint8_t long_double_size;         /* also its alignment */
    uint8_t largest_alignment;        /* of a bare __attribute__((aligned)) */
    uint8_t largest_vector_alignment; /* 0 if vectors are aligned to their size */
    bool char_is_signed, wchar_is_signed;
    bool is_linux, is_thumb;
    bool has_unwind_tables; /* its ABI wants them for every function */
    bool has_hardening;     /* LLVM can probe its stack and mark the targets of its jumps */
    bool writes_spirv;      /* spirv32 and spirv64: the object format is SPIR-V */
} Target;

#define HOST_TRIPLE "x86_64-pc-linux-gnu"

/* False if the triple is not one of clef's. */
bool target_from_triple(Target *target, Arena *arena, const char *triple);

#endif
