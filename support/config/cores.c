/* support/config/cores.c: finds the rows of cores.def, and spells a core for LLVM and for GCC. */
#include "support/config/cores.h"

#include "support/text.h"
#include "support/word_list.h"

/* Each table takes its own kind of row, and skips the others. */
#define CORE(...)
#define FPU(...)
#define OPTION(...)

static const Architecture architectures[] = {
#define ARCHITECTURE(...) {__VA_ARGS__},
#include "support/config/cores.def"
#undef ARCHITECTURE
#define ARCHITECTURE(...)
};

static const struct {
    const char *names;
    ArchitectureBit architecture;
    CoreFeatures features;
} cores[] = {
#undef CORE
#define CORE(...) {__VA_ARGS__},
#include "support/config/cores.def"
#undef CORE
#define CORE(...)
};

static const struct {
    char name[24];
    CoreFeatures features;
} units[] = {
#undef FPU
#define FPU(...) {__VA_ARGS__},
#include "support/config/cores.def"
#undef FPU
#define FPU(...)
};

static const CoreOption options[] = {
#undef OPTION
#define OPTION(...) {__VA_ARGS__},
#include "support/config/cores.def"
};

const Architecture *architecture_named(const char *name)
{
    name = text_is(name, "armv6-m") ? "armv6s-m" : text_is(name, "armv7") ? "armv7-a" : name;
    for (const Architecture *row = architectures; row < architectures + COUNT_OF(architectures); row++)
        if (text_is(row->name, name))
            return row;
    return NULL;
}

const Architecture *architecture_of_triple(const char *version, size_t length)
{
    char spelling[sizeof architectures->spellings] = "";
    if (length >= sizeof spelling)
        return NULL;
    memcpy(spelling, version, length);
    for (const Architecture *row = architectures; row < architectures + COUNT_OF(architectures); row++)
        if (find_choice(row->spellings, spelling) >= 0)
            return row;
    return NULL;
}

bool core_named(const char *name, Core *core)
{
    for (size_t i = 0; i < COUNT_OF(cores); i++) {
        if (find_choice(cores[i].names, name) < 0)
            continue;
        const Architecture *architecture = architectures;
        while (architecture->bit != cores[i].architecture)
            architecture++;
        *core = (Core){architecture, architecture->features | cores[i].features};
        return true;
    }
    return false;
}

CoreFeatures fpu_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (text_is(units[i].name, name))
            return units[i].features;
    return 0;
}

const CoreOption *core_option_named(const Architecture *architecture, const char *name)
{
    for (const CoreOption *option = options; option < options + COUNT_OF(options); option++)
        if ((option->architectures & architecture->bit) && text_is(option->name, name))
            return option;
    return NULL;
}

void suggest_architecture(Suggestion *nearest)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        suggestion_consider(nearest, architectures[i].name);
}

void suggest_core(Suggestion *nearest, Arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(cores); i++) {
        Strings names = split_list(arena, cores[i].names, '|');
        VEC_FOR_EACH (name, names)
            suggestion_consider(nearest, *name);
    }
}

void suggest_fpu(Suggestion *nearest)
{
    for (size_t i = 0; i < COUNT_OF(units); i++)
        suggestion_consider(nearest, units[i].name);
}

const char *core_name_for_llvm(const char *name)
{
    static const struct {
        char name[16], older[12];
    } stand_ins[] = {
        {"cortex-r52plus", "cortex-r52"}, {"cortex-a78ae", "cortex-a78"}, {"cortex-a510", "cortex-a710"},
        {"cortex-m52", "cortex-m55"},     {"cortex-m85", "cortex-m55"},   {"star-mc1", "cortex-m33"},
        {"star-mc3", "cortex-m55"},
    };
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        if (text_is(stand_ins[i].name, name))
            return stand_ins[i].older;
    return text_is(name, "generic-armv7-a") ? NULL : name;
}

/* LLVM's name for a unit is its version, "d16" if it has only 16 registers, and "sp" if it has no doubles. */
static const char *unit_for_llvm(Arena *arena, Core core)
{
    const char *version = core_has(core, CORE_VFP5)   ? "fp-armv8"
                          : core_has(core, CORE_VFP4) ? "vfp4"
                          : core_has(core, CORE_VFP3) ? "vfp3"
                                                      : "vfp2";
    return arena_format(arena, ",+%s%s%s", version, core_has(core, CORE_VFP3) && !core_has(core, CORE_D32) ? "d16" : "",
                        core_has(core, CORE_DOUBLE) ? "" : "sp");
}

/* LLVM gives some processors other units than GCC does, so the unit is always taken away and then put back. */
const char *core_features_for_llvm(Arena *arena, Core core, CoreFeatures assumed)
{
    static const struct {
        CoreFeature feature;
        char name[12];
    } names[] = {
        {CORE_DSP, "dsp"},
        {CORE_MULTIPROCESSING, "mp"},
        {CORE_TRUSTZONE, "trustzone"},
        {CORE_CRC, "crc"},
        {CORE_RAS, "ras"},
        {CORE_SPECULATION_BARRIER, "sb"},
        {CORE_DIVIDE, "hwdiv-arm"},
        {CORE_HALF_CONVERSION, "fp16"},
        {CORE_NEON, "neon"},
        {CORE_AES, "aes"},
        {CORE_SHA2, "sha2"},
        {CORE_HALF_ARITHMETIC, "fullfp16"},
        {CORE_DOT_PRODUCT, "dotprod"},
        {CORE_MVE, "mve"},
        {CORE_MVE_FLOAT, "mve.fp"},
    };
    const Architecture *architecture = core.architecture;
    const char *text =
        arena_format(arena, "%s%s%s-fpregs,-d32,-fp16%s%s", architecture->needs_naming ? "+" : "",
                     architecture->needs_naming ? architecture->name : "", architecture->needs_naming ? "," : "",
                     core_has(core, CORE_FPU) ? unit_for_llvm(arena, core) : ",+soft-float",
                     core_has(core, CORE_UNALIGNED) ? "" : ",+strict-align");
    CoreFeatures changed = core.features ^ (assumed & ~(CoreFeatures)(CORE_NEEDING_FPU | CORE_MVE));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (changed & names[i].feature)
            text = arena_format(arena, "%s,%c%s", text, core_has(core, names[i].feature) ? '+' : '-', names[i].name);
    return text;
}

/* An option is added if the core has all its features, and one of them is still unnamed. Later rows tend to name more
 * features at once, so they are tried first. */
const char *core_name_for_gcc(Arena *arena, Core core)
{
    const char *name = core.architecture->name;
    CoreFeatures said = core.architecture->features;
    for (size_t i = COUNT_OF(options); i-- > 0;) {
        const CoreOption *option = &options[i];
        if (!(option->architectures & core.architecture->bit) || option->is_unknown_to_gcc ||
            !core_has(core, option->adds) || !(option->adds & ~said))
            continue;
        name = arena_format(arena, "%s+%s", name, option->name);
        said |= option->adds;
    }
    return name;
}
