/* Colour spaces for photo.cl. */
#pragma once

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
    return 1.055f * pow(value, 1.0f / 2.4f) - 0.055f;
}

static inline void order(float *low, float *high)
{
    const float least = fmin(*low, *high);
    *high = fmax(*low, *high);
    *low = least;
}
