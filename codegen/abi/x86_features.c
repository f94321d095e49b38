/* codegen/abi/x86_features.c: how wide x86-64's vector registers are, given -march= and flags such as -mavx. The ABI
 * passes a vector in a register only if it fits one. The same flags say whether there are instructions for half. */
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "codegen/codegen.h"
#include "codegen/global.h"
#include "support/config/processors.h"
#include "support/text.h"

/* Each word of the list has a space on both sides. */
static bool is_listed(const char *list, const char *word, size_t length)
{
    for (const char *space = list; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, word, length) == 0 && space[1 + length] == ' ')
            return true;
    return false;
}

/* XCR0 says which registers the system saves, and so which a program may use. */
static unsigned width_of_host(void)
{
#ifdef __x86_64__
    enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };
    unsigned eax, ebx, ecx, edx;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_OSXSAVE) {
        __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
        if ((eax & SAVES_AVX) == SAVES_AVX)
            return (eax & SAVES_AVX512) == SAVES_AVX512 ? AVX512_BYTES : AVX_BYTES;
    }
#endif
    return SSE_BYTES;
}

static unsigned width_of_processor(const char *name)
{
    if (!name)
        return SSE_BYTES;
    return text_is(name, "native") ? width_of_host() : processor_family(X86_64_PROCESSORS, name)->vector_size;
}

/* A feature that is turned on brings those that it builds on; one that is turned off takes those that build on it. */
static unsigned width_after(unsigned width, const char *feature, size_t length)
{
    if (is_listed(" +avx512f +avx512vl +avx512bw +avx512dq ", feature, length))
        return AVX512_BYTES;
    if (is_listed(" +avx +avx2 +fma +f16c ", feature, length))
        return MAX(width, AVX_BYTES);
    if (is_listed(" -avx512f -avx2 -fma -f16c ", feature, length))
        return MIN(width, AVX_BYTES);
    return is_listed(" -avx -sse4.2 -sse4.1 -ssse3 -sse3 -sse2 -sse ", feature, length) ? SSE_BYTES : width;
}

unsigned x86_vector_size_with(const CodeOptions *options)
{
    unsigned width = width_of_processor(options->cpu);
    for (const char *feature = options->cpu_features; feature && *feature;) {
        size_t length = strcspn(feature, ",");
        width = width_after(width, feature, length);
        feature += length + (feature[length] == ',');
    }
    return width;
}

unsigned x86_vector_register_size(Codegen *gen)
{
    if (!gen->vector_register_size)
        gen->vector_register_size = x86_vector_size_with(&gen->context->options.code);
    return gen->vector_register_size;
}

static bool host_has_f16c(void)
{
#ifdef __x86_64__
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_F16C;
#else
    return false;
#endif
}

bool codegen_cpu_converts_halves(const Options *options)
{
    const CodeOptions *code = &options->code;
    const char *features = code->cpu_features ? code->cpu_features : "";
    if (!options->target.has_feature_switches || x86_vector_size_with(code) < AVX_BYTES || strstr(features, "-f16c"))
        return false;
    return strstr(features, "+f16c") || (code->cpu && text_is(code->cpu, "native") && host_has_f16c());
}
