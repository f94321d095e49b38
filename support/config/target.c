/* support/config/target.c: from a triple to a target. Triples and data layouts are spelled as Clang 14 writes them. */
#include "support/config/target.h"

#include "support/text.h"

#define SPIR_VECTORS "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"

static bool spir_target(Target *target, Arena *arena, const char *architecture, const char *rest)
{
    bool is_64_bit = text_is(architecture, "spir64") || text_is(architecture, "spirv64");
    if (!is_64_bit && !text_is(architecture, "spir") && !text_is(architecture, "spirv32"))
        return false;
    if (*rest && !text_starts_with(rest, "-unknown"))
        return false;
    size_t length = strlen(architecture);
    char *triple = arena_alloc(arena, length + sizeof "-unknown-unknown");
    memcpy(triple, architecture, length + 1);
    memcpy(triple + length, "-unknown-unknown", sizeof "-unknown-unknown");
    *target = (Target){
        .triple = triple,
        .data_layout = is_64_bit ? "e-" SPIR_VECTORS : "e-p:32:32-" SPIR_VECTORS,
        .architecture = ARCH_SPIR,
        .pointer_size = is_64_bit ? 8 : 4,
        .long_size = 8,
        .long_double_size = 8,
        .largest_alignment = 16,
        .char_is_signed = true,
        .wchar_is_signed = true,
        .writes_spirv = text_starts_with(architecture, "spirv"),
    };
    return true;
}

static bool arm_target(Target *target, Arena *arena, const char *architecture, const char *rest)
{
    bool is_thumb = text_starts_with(architecture, "thumb");
    const char *version = architecture + strlen(is_thumb ? "thumb" : "arm");
    if (*version && !text_is(version, "v7") && !text_is(version, "v7a") && !text_is(version, "v7l"))
        return false;
    const char *environment = *rest ? strrchr(rest, '-') + 1 : rest;
    bool is_linux = text_starts_with(environment, "gnu");
    const char *abi = environment + (is_linux ? strlen("gnu") : 0);
    if (!text_is(abi, "eabi") && !text_is(abi, "eabihf"))
        return false;
    *target = (Target){
        .triple = arena_format(arena, "%sv7-%s-%s", is_thumb ? "thumb" : "arm",
                               is_linux ? "unknown-linux" : "none-unknown", environment),
        .data_layout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
        .architecture = ARCH_ARM,
        .float_abi = text_is(abi, "eabihf") ? FLOAT_ABI_HARD : FLOAT_ABI_SOFT,
        .pointer_size = 4,
        .long_size = 4,
        .long_double_size = 8,
        .largest_alignment = 8,
        .largest_vector_alignment = 8,
        .is_linux = is_linux,
        .is_thumb = is_thumb,
    };
    return true;
}

static bool x86_64_target(Target *target, const char *rest)
{
    const char *system = strstr(rest, "-linux");
    if (*rest && !(system && (text_is(system, "-linux") || text_is(system, "-linux-gnu"))))
        return false;
    *target = (Target){
        .triple = text_starts_with(rest, "-pc-") ? "x86_64-pc-linux-gnu" : "x86_64-unknown-linux-gnu",
        .data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128",
        .architecture = ARCH_X86_64,
        .pointer_size = 8,
        .long_size = 8,
        .long_double_size = 16,
        .largest_alignment = 16,
        .char_is_signed = true,
        .wchar_is_signed = true,
        .is_linux = true,
        .has_unwind_tables = true,
        .has_hardening = true,
    };
    return true;
}

bool target_from_triple(Target *target, Arena *arena, const char *triple)
{
    const char *rest = triple + strcspn(triple, "-");
    const char *architecture = arena_string(arena, triple, (size_t)(rest - triple));
    if (text_starts_with(architecture, "spir"))
        return spir_target(target, arena, architecture, rest);
    if (text_starts_with(architecture, "arm") || text_starts_with(architecture, "thumb"))
        return arm_target(target, arena, architecture, rest);
    return text_is(architecture, "x86_64") && x86_64_target(target, rest);
}
