/* support/config/language.c: the features of each OpenCL C version, and how they depend on one another. */
#include "support/config/language.h"

#include <string.h>

#include "support/text.h"

static const struct {
    const char *macro;
    ClVersion since;
} features[FEATURE_COUNT] = {
#define EXTENSION(name, since) [FEATURE_##name] = {#name, since},
#define OPTIONAL_FEATURE(name, since) [FEATURE_##name] = {"__opencl_c_" #name, since},
#include "support/config/features.def"
};

/* Turning a feature off takes with it those that require it (OpenCL C, "Features"). */
static const struct {
    Feature feature, needs;
} requirements[] = {
    {FEATURE_fp64, FEATURE_cl_khr_fp64},
    {FEATURE_cl_khr_fp64, FEATURE_fp64},
    {FEATURE_3d_image_writes, FEATURE_cl_khr_3d_image_writes},
    {FEATURE_cl_khr_3d_image_writes, FEATURE_3d_image_writes},
    {FEATURE_3d_image_writes, FEATURE_images},
    {FEATURE_read_write_images, FEATURE_images},
    {FEATURE_pipes, FEATURE_generic_address_space},
    {FEATURE_device_enqueue, FEATURE_generic_address_space},
    {FEATURE_device_enqueue, FEATURE_program_scope_global_variables},
    {FEATURE_integer_dot_product_input_4x8bit, FEATURE_cl_khr_integer_dot_product},
    {FEATURE_integer_dot_product_input_4x8bit_packed, FEATURE_cl_khr_integer_dot_product},
    {FEATURE_cl_khr_integer_dot_product, FEATURE_integer_dot_product_input_4x8bit_packed},
    {FEATURE_kernel_clock_scope_device, FEATURE_cl_khr_kernel_clock},
    {FEATURE_kernel_clock_scope_work_group, FEATURE_cl_khr_kernel_clock},
    {FEATURE_kernel_clock_scope_sub_group, FEATURE_cl_khr_kernel_clock},
    {FEATURE_ext_image_unorm_int_2_101010, FEATURE_cl_ext_image_unorm_int_2_101010},
    {FEATURE_cl_ext_image_unorm_int_2_101010, FEATURE_ext_image_unorm_int_2_101010},
    {FEATURE_ext_image_unorm_int_2_101010, FEATURE_images},
    {FEATURE_ext_image_unsigned_10x6_12x4_14x2, FEATURE_cl_ext_image_unsigned_10x6_12x4_14x2},
    {FEATURE_cl_ext_image_unsigned_10x6_12x4_14x2, FEATURE_ext_image_unsigned_10x6_12x4_14x2},
    {FEATURE_ext_image_unsigned_10x6_12x4_14x2, FEATURE_images},
    {FEATURE_ext_fp16_global_atomic_load_store, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp16_global_atomic_add, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp16_global_atomic_min_max, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp16_local_atomic_load_store, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp16_local_atomic_add, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp16_local_atomic_min_max, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp32_global_atomic_add, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp32_global_atomic_min_max, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp32_local_atomic_add, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp32_local_atomic_min_max, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp64_global_atomic_add, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp64_global_atomic_min_max, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp64_local_atomic_add, FEATURE_cl_ext_float_atomics},
    {FEATURE_ext_fp64_local_atomic_min_max, FEATURE_cl_ext_float_atomics},
};

/* OpenCL C, "Summary of Changes from OpenCL 3.0 to OpenCL 3.1". Of the dot products, only the packed ones are required.
 */
static bool is_core_in_3_1(Feature feature)
{
    switch (feature) {
    case FEATURE_subgroups:
    case FEATURE_cl_khr_extended_bit_ops:
    case FEATURE_cl_khr_integer_dot_product:
    case FEATURE_integer_dot_product_input_4x8bit_packed:
    case FEATURE_cl_khr_subgroup_extended_types:
    case FEATURE_cl_khr_subgroup_rotate:
    case FEATURE_cl_khr_subgroup_shuffle:
    case FEATURE_cl_khr_subgroup_shuffle_relative: return true;
    default: return false;
    }
}

static void switch_feature(Language *language, Feature feature, bool on)
{
    on = on && language->opencl >= features[feature].since;
    if (language->has_feature[feature] == on)
        return;
    language->has_feature[feature] = on;
    for (size_t i = 0; i < COUNT_OF(requirements); i++) {
        if (on && requirements[i].feature == feature)
            switch_feature(language, requirements[i].needs, true);
        if (!on && requirements[i].needs == feature)
            switch_feature(language, requirements[i].feature, false);
    }
}

Language language_opencl(ClVersion version)
{
    Language language = {.opencl = version, .c = C_99};
    for (Feature feature = 1; feature < FEATURE_COUNT; feature++)
        language.has_feature[feature] = version >= features[feature].since;
    return language;
}

static bool is_extension(Feature feature)
{
    return !text_starts_with(features[feature].macro, "__opencl_c_");
}

static bool is_part_of_extension(Feature feature)
{
    for (size_t i = 0; i < COUNT_OF(requirements); i++)
        if (requirements[i].feature == feature && is_extension(requirements[i].needs))
            return true;
    return false;
}

/* Before 3.0 the other __opencl_c_ features are part of the language, and cannot be switched. Nor can what
 * 3.1 made core. */
static bool is_optional(const Language *language, Feature feature)
{
    if (language->opencl >= CL_3_1 && is_core_in_3_1(feature))
        return false;
    return language->opencl >= CL_3_0 || is_extension(feature) || is_part_of_extension(feature);
}

bool language_switch_feature(Language *language, const char *macro, bool on)
{
    bool is_all = text_is(macro, "all");
    Feature named = feature_from_macro(macro);
    for (Feature feature = 1; feature < FEATURE_COUNT; feature++)
        if ((feature == named || (is_all && feature != FEATURE_int64)) && is_optional(language, feature))
            switch_feature(language, feature, on);
    return is_all || named != NO_FEATURE;
}

Feature feature_from_macro(const char *macro)
{
    for (Feature feature = 1; feature < FEATURE_COUNT; feature++)
        if (text_is(features[feature].macro, macro))
            return feature;
    return NO_FEATURE;
}

const char *feature_macro(Feature feature)
{
    return features[feature].macro;
}

ClVersion feature_first_version(Feature feature)
{
    return features[feature].since;
}
