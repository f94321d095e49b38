/* runtime/opencl/sampler.c: OpenCL API, "Sampler Objects". */
#include "runtime/opencl/image.h"

/* False if the mode is none of OpenCL's. */
static bool addressing_flags(cl_sampler_properties mode, unsigned *flags)
{
    switch (mode) {
    case CL_ADDRESS_NONE: *flags = SAMPLER_ADDRESS_NONE; return true;
    case CL_ADDRESS_CLAMP_TO_EDGE: *flags = SAMPLER_CLAMP_TO_EDGE; return true;
    case CL_ADDRESS_CLAMP: *flags = SAMPLER_CLAMP; return true;
    case CL_ADDRESS_REPEAT: *flags = SAMPLER_REPEAT; return true;
    case CL_ADDRESS_MIRRORED_REPEAT: *flags = SAMPLER_MIRRORED_REPEAT; return true;
    default: return false;
    }
}

static void destroy_sampler(Object *object)
{
    (void)object;
}

static cl_sampler new_sampler(cl_context context, cl_sampler_properties is_normalized, cl_sampler_properties addressing,
                              cl_sampler_properties filter, cl_int *error_out)
{
    unsigned flags;
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    if (is_normalized > CL_TRUE || !addressing_flags(addressing, &flags) ||
        (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR))
        return fail(CL_INVALID_VALUE, error_out);
    cl_sampler sampler = object_new(KIND_SAMPLER, sizeof *sampler, context, destroy_sampler);
    if (sampler) {
        sampler->flags = flags | (is_normalized ? SAMPLER_NORMALIZED : 0) |
                         (filter == CL_FILTER_LINEAR ? SAMPLER_LINEAR : SAMPLER_NEAREST);
        sampler->addressing = (cl_addressing_mode)addressing;
    }
    return succeed(sampler, error_out);
}

cl_sampler clCreateSampler(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int *error_out)
{
    return new_sampler(context, is_normalized, addressing, filter, error_out);
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties *properties, cl_int *error_out)
{
    static const cl_sampler_properties names[SAMPLER_PROPERTY_COUNT] = {
        CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE};
    cl_sampler_properties values[SAMPLER_PROPERTY_COUNT] = {CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST};
    bool is_given[SAMPLER_PROPERTY_COUNT] = {0};
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    size_t length = 0;
    for (; properties && properties[length]; length += 2) {
        size_t i = 0;
        while (i < SAMPLER_PROPERTY_COUNT && names[i] != properties[length])
            i++;
        if (i == SAMPLER_PROPERTY_COUNT || is_given[i])
            return fail(CL_INVALID_VALUE, error_out);
        is_given[i] = true;
        values[i] = properties[length + 1];
    }
    cl_sampler sampler = new_sampler(context, values[0], values[1], values[2], error_out);
    if (sampler && properties) {
        sampler->properties_size = (length + 1) * sizeof *properties;
        memcpy(sampler->properties, properties, sampler->properties_size);
    }
    return sampler;
}

cl_int clRetainSampler(cl_sampler sampler)
{
    return retain_handle(KIND_SAMPLER, sampler);
}

cl_int clReleaseSampler(cl_sampler sampler)
{
    return release_handle(KIND_SAMPLER, sampler);
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_a(KIND_SAMPLER, sampler))
        return CL_INVALID_SAMPLER;
    Query query = {size, value, size_out};
    switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT: return ANSWER(query, cl_uint, sampler->object.references);
    case CL_SAMPLER_CONTEXT: return ANSWER(query, cl_context, sampler->object.context);
    case CL_SAMPLER_NORMALIZED_COORDS: return ANSWER(query, cl_bool, (sampler->flags & SAMPLER_NORMALIZED) != 0);
    case CL_SAMPLER_ADDRESSING_MODE: return ANSWER(query, cl_addressing_mode, sampler->addressing);
    case CL_SAMPLER_FILTER_MODE:
        return ANSWER(query, cl_filter_mode, sampler->flags & SAMPLER_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST);
    case CL_SAMPLER_PROPERTIES: return answer_bytes(query, sampler->properties, sampler->properties_size);
    default: return CL_INVALID_VALUE;
    }
}
