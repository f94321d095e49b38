/* support/options.h: what the flags say about one compilation. The driver fills it in; every phase reads it. */
#ifndef CLEF_SUPPORT_OPTIONS_H
#define CLEF_SUPPORT_OPTIONS_H

#include "support/language.h"
#include "support/target.h"
#include "support/text.h"
#include "support/vec.h"

typedef VEC(const char *) Strings;

/* -D and -U, in the order given. */
typedef struct MacroOption {
    const char *text; /* NAME, NAME=value or NAME(a,b)=value */
    bool is_undef;
} MacroOption;

/* A header that the library's caller supplies from memory. */
typedef struct MemoryFile {
    const char *path, *text;
    size_t size;
} MemoryFile;

typedef struct PreprocessorOptions {
    VEC(MacroOption) macros;
    Strings quote_directories, directories, system_directories; /* -iquote, -I, and -isystem with the target's own */
    uint32_t isystem_count; /* how many of system_directories are searched before clef's own headers */
    Strings forced_includes;
    VEC(MemoryFile) memory_files;
    bool no_builtin_headers; /* -nostdinc */
    bool is_preprocessed;    /* a .i file: only line markers and pragmas remain */
    bool no_line_markers;    /* -P */
    bool list_macros;        /* -dM */
} PreprocessorOptions;

typedef enum Visibility { VISIBILITY_UNSET, VISIBILITY_DEFAULT, VISIBILITY_HIDDEN, VISIBILITY_PROTECTED } Visibility;

/* In an attribute or a pragma; VISIBILITY_UNSET for any other word. */
static inline Visibility visibility_named(const char *word)
{
    if (text_is(word, "hidden") || text_is(word, "internal"))
        return VISIBILITY_HIDDEN;
    return text_is(word, "protected") ? VISIBILITY_PROTECTED
           : text_is(word, "default") ? VISIBILITY_DEFAULT
                                      : VISIBILITY_UNSET;
}

typedef enum PositionIndependence { PIC_NONE, PIC_EXECUTABLE, PIC_LIBRARY } PositionIndependence;

typedef enum FpContract { FP_CONTRACT_ON, FP_CONTRACT_OFF, FP_CONTRACT_FAST } FpContract;

/* All false or zero is the default. */
typedef struct CodeOptions {
    uint8_t optimization_level;
    bool optimize_for_size;
    bool debug_info;
    bool keep_value_names;   /* -fno-discard-value-names */
    bool spir_runtime_calls; /* -fspir-runtime-calls */
    bool kernel_arg_info, uniform_work_group_size;
    bool single_precision_constant, correctly_rounded_divide_sqrt, denormals_are_zero;
    bool mad_enable, no_signed_zeros, unsafe_math, finite_math, fast_math;
    FpContract fp_contract;
    bool signed_overflow_wraps; /* -fwrapv */
    bool common_symbols;        /* -fcommon */
    bool no_threadsafe_statics;
    bool gnu89_inline, short_enums, freestanding, no_builtin, pthread;
    bool keep_frame_pointer, no_unwind_tables;
    uint8_t stack_protector; /* 0, or 1 to 3 for -fstack-protector, -strong and -all */
    PositionIndependence pic;
    Visibility visibility;
    const char *cpu, *cpu_features; /* NULL for the target's default */
} CodeOptions;

typedef struct Options {
    Language language;
    Target target;
    PreprocessorOptions preprocessor;
    CodeOptions code;
} Options;

#endif
