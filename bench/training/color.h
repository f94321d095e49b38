/* Colour spaces for photo.cl. */
#pragma once

#pragma OPENCL FP_CONTRACT OFF

// Is a quicker approximation good enough? Then the build says so.
#if defined(__FAST_RELAXED_MATH__) && __OPENCL_C_VERSION__ >= 120
#define power_of(base, exponent) native_powr(base, exponent)
#else
#define power_of(base, exponent) pow(base, exponent)
#endif

#define SMALLEST_NORM 1.52587890625e-05f /* keeps a quotient finite */
#define SQUARE(value) ((value) * (value))

#ifndef CURVE_SIZE
#define CURVE_SIZE 0x10000
#endif

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static inline float luminance(const float4 rgb)
{
    return dot(rgb, (float4)(0.2126f, 0.7152f, 0.0722f, 0.0f));
}

static inline float4 transform(const float4 color, constant const float *matrix)
{
    const float first = matrix[0] * color.x + matrix[1] * color.y + matrix[2] * color.z;
    const float second = matrix[3] * color.x + matrix[4] * color.y + matrix[5] * color.z;
    const float third = matrix[6] * color.x + matrix[7] * color.y + matrix[8] * color.z;
    return (float4)(first, second, third, color.w);
}

static inline float4 to_lab(float4 xyz)
{
    xyz /= (float4)(0.9642f, 1.0f, 0.8249f, 1.0f);
    const float4 f = select((24389.0f / 27.0f * xyz + 16.0f) / 116.0f, cbrt(xyz), xyz > 216.0f / 24389.0f);
    return (float4)(116.0f * f.y - 16.0f, 500.0f * (f.x - f.y), 200.0f * (f.y - f.z), xyz.w);
}

static inline float4 to_polar(const float4 lab)
{
    float hue = atan2(lab.z, lab.y) / (2.0f * M_PI_F);
    hue = (hue < 0.0f) ? hue + 1.0f : hue;
    return (float4)(lab.x, sqrt(lab.y * lab.y + lab.z * lab.z), hue, lab.w);
}

static inline float4 from_polar(const float4 polar)
{
    const float angle = 2.0f * M_PI_F * polar.z;
    return (float4)(polar.x, polar.y * cos(angle), polar.y * sin(angle), polar.w);
}

static inline float encode_gamma(float value)
{
    if (value <= 0.0031308f)
        return 12.92f * value;
    return 1.055f * power_of(value, 1.0f / 2.4f) - 0.055f;
}

static inline void order(float *low, float *high)
{
    const float least = fmin(*low, *high);
    *high = fmax(*low, *high);
    *low = least;
}

typedef enum norm_kind { NORM_LARGEST, NORM_MEAN, NORM_LENGTH, NORM_POWER = 5 } norm_kind;

typedef struct profile {
    float matrix[9];
    float slopes[3][3];
    int is_linear;
} profile;

static inline float norm_of(const float4 rgb, const norm_kind kind, constant const profile *const space)
{
    if (kind == NORM_LARGEST) {
        return fmax(rgb.x, fmax(rgb.y, rgb.z));
    } else if (kind == NORM_MEAN) {
        return (space == 0 || space->is_linear) ? luminance(rgb) : luminance(rgb) * space->slopes[1][0];
    } else if (kind == NORM_LENGTH) {
        return sqrt(SQUARE(rgb.x) + SQUARE(rgb.y) + SQUARE(rgb.z));
    }
    return (rgb.x * SQUARE(rgb.x) + rgb.z * SQUARE(rgb.z)) / fmax(SQUARE(rgb.x) + SQUARE(rgb.z), SMALLEST_NORM);
}

/**
 * From linear light to the responses of the eye's three kinds of cone.
 */
static inline float4 to_cones(const float4 xyz)
{
    const float4 rows[3] = {{0.8189330101f, 0.3618667424f, -0.1288597137f, 0.0f},
                            {0.0329845436f, 0.9293118715f, 0.0361456387f, 0.0f},
                            {0.0482003018f, 0.2643662691f, 0.6338517070f, 0.0f}};
    float4 cones;
    cones.x = dot(rows[0], xyz);
    cones.y = dot(rows[1], xyz);
    cones.z = dot(rows[2], xyz);
    cones.w = xyz.w;
    return cones > 0.f ? cbrt(cones) : -cbrt(-cones);
}

static inline float4 white_balanced(const float4 cones, const float4 white, const int is_partial)
{
    const float4 daylight = {0.9504f, 1.f, 1.0888f, 0.f};
    const float degree = 1.f - 1.f / 3.6f, knee = -2 * degree;
    float4 result = cones / white;
    if (!is_partial && result.z > FLT_EPSILON)
        result.z = power_of(result.z, degree) - knee;
    return result * daylight;
}
