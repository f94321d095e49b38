// Counts how many pixels have each brightness. docs/tour.md follows this kernel through the compiler.
#define BINS 64

kernel void histogram(global const float4 *pixels, uint count, global uint *bins)
{
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) {
        float4 pixel = clamp(pixels[i], 0, 1);
        if (pixel.w == 0)
            continue;
        int bin = dot(pixel.xyz, (float3)(0.2f, 0.7f, 0.1f)) * (BINS - 1);
        atomic_inc(&bins[bin]);
    }
}
