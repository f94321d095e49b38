// A box blur. Try another radius, or a PNG file of your own.

constant sampler_t to_edge = CLK_NORMALIZED_COORDS_FALSE |
    CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void blur(read_only image2d_t in, write_only image2d_t out,
                 int radius)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            sum += read_imagef(in, to_edge, at + (int2)(x, y));
    int side = 2 * radius + 1;
    write_imagef(out, at, sum / (side * side));
}
