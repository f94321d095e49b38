/*
 * Kernels of the kind that a photo editor has: images, vectors of floats, many builtins, and helpers that go unused.
 */
#include "color.h"

typedef enum blend_mode { BLEND_NORMAL = 0, BLEND_MULTIPLY = 1, BLEND_SCREEN = 2, BLEND_LIGHTEN, BLEND_HUE } blend_mode;

typedef struct vignette {
    float2 center;
    float radius, softness;
    int keeps_color;
} vignette;

kernel void blend(read_only image2d_t lower, read_only image2d_t upper, write_only image2d_t out, const int width,
                  const int height, const blend_mode mode, const float opacity)
{
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    const float4 a = read_imagef(lower, nearest, (int2)(x, y));
    float4 b = read_imagef(upper, nearest, (int2)(x, y));
    switch (mode) {
    case BLEND_MULTIPLY: b *= a; break;
    case BLEND_SCREEN: b = 1.0f - (1.0f - a) * (1.0f - b); break;
    case BLEND_LIGHTEN: b = fmax(a, b); break;
    case BLEND_HUE: b.xyz = to_polar(white_balanced(to_cones(a), b, 0)).xyz; break;
    default: break;
    }
    write_imagef(out, (int2)(x, y), clamp(mix(a, b, opacity), (float4)0.0f, (float4)1.0f));
}

kernel void darken_corners(read_only image2d_t in, write_only image2d_t out, global const vignette *shape)
{
    const int2 place = (int2)(get_global_id(0), get_global_id(1));
    float4 pixel = read_imagef(in, nearest, place);
    const float away = distance(convert_float2(place), shape->center);
    const float shade = 1.0f - smoothstep(shape->radius, shape->radius + shape->softness, away);
    if (shape->keeps_color && !isnan(shade)) {
        pixel.x *= shade;
        pixel.y *= shade;
        pixel.z *= shade;
    } else {
        pixel = (float4)(shade * luminance(pixel), 0.0f, 0.0f, pixel.w);
    }
    write_imagef(out, place, pixel);
}

// Weighs each neighbour by its distance in place and in colour.
kernel void bilateral(read_only image2d_t in, write_only image2d_t out, const int width, const int height,
                      const int radius, const float sharpness, constant float *weights)
{
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    const float4 center = read_imagef(in, nearest, (int2)(x, y));
    float4 sum = (float4)(0.0f, 0.0f, 0.0f, 0.0f);
    float total = 0.0f;
    for (int j = -radius; j <= radius; j++) {
        for (int i = -radius; i <= radius; i++) {
            const int2 place = (int2)(clamp(x + i, 0, width - 1), min(max(y + j, 0), height - 1));
            const float4 pixel = read_imagef(in, nearest, place);
            const float4 step = pixel - center;
            const float weight = weights[mad24(j + radius, 2 * radius + 1, i + radius)] *
                                 native_exp(-sharpness * (step.x * step.x + step.y * step.y + step.z * step.z));
            sum += weight * pixel;
            total += weight;
        }
    }
    write_imagef(out, (int2)(x, y), total > 1e-6f ? sum / total : center);
}

kernel void tone_curve(global float4 *pixels, global const float *curve, const unsigned int count, const float gain)
{
    const size_t index = get_global_id(0);
    if (index >= count)
        return;
    float channels[3] = {pixels[index].x, pixels[index].y, pixels[index].z};
#pragma unroll
    for (int c = 0; c < 3; ++c) {
        const float position = fmin(fabs(channels[c]) * gain, 1.0f) * (CURVE_SIZE - 2);
        const int below = (int)floor(position);
        channels[c] = curve[below] + (position - (float)below) * (curve[below + 1] - curve[below]);
    }
    const float4 toned = (float4)(vload3(0, channels), 1.0f);
    pixels[index].x = isfinite(toned.x) ? -toned.x : 0;
    pixels[index].yzw = (toned < 0.0f ? (float4)0.0f : toned).yzw;
}

kernel void brightest(read_only image2d_t in, global float *results, local float *scratch, global int *histogram)
{
    const int item = get_local_id(1) * get_local_size(0) + get_local_id(0);
    scratch[item] = luminance(read_imagef(in, nearest, (int2)(get_global_id(0), get_global_id(1))));
    atomic_inc(histogram + convert_uchar_sat(255.0f * scratch[item]));
    barrier(CLK_LOCAL_MEM_FENCE);

    int reach = (get_local_size(0) * get_local_size(1)) >> 1;
    while (reach > 0) {
        if (item < reach)
            scratch[item] = fmax(scratch[item], scratch[item + reach]);
        barrier(CLK_LOCAL_MEM_FENCE);
        reach /= 2;
    }
    if (item == 0)
        results[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = log2(scratch[0] + FLT_MIN);
}
