// tests/runtime/images/kernels.cl: writes and queries for each shape, halves, blocks, and accesses outside an image.
// RUN: for way in --native --check=races,uninitialized; do %clef run %s $way \
// RUN:     --kernel shapes --global 1 line=image:3:r:float wide=image:2:rg:unsigned_int8 lines=image:2x2:r:signed_int8 \
// RUN:         planes=image:1x2x2:r:float volume=image:2x1x3:r:unsigned_int16 depths=image:1x1x2 facts=zeros:15 \
// RUN:     --kernel halves in=image:2x1:rgba:half_float:1,2,3,4,0.5,0.25,65504,-1 out=like:in \
// RUN:     --kernel parent from=image:2x2:r:float:1,2,3,4 to=like:from sampler=clamp --global 1 \
// RUN:     --kernel outside small=image:2x1:r:float:5,6 target=image:2x2:r:float seen=zeros:4 --global 1 \
// RUN:     --kernel red_alone red=image:1x1:r:unorm_int8 grey=image:1x1:luminance:half_float | FileCheck %s; done

// CHECK:      line = 0 0 1.5
// CHECK-NEXT: wide = (0, 0) (7, 255)
// CHECK-NEXT: lines = 0 0 -128 0
// CHECK-NEXT: planes = 0 0 0 2.5
// CHECK-NEXT: volume = 0 0 0 0 9 0
// CHECK-NEXT: depths = 0 0.5
// CHECK-NEXT: facts = 3 2 2 2 2 1 2 2 1 3 0 3 1 1 1
kernel void shapes(write_only image1d_t line, write_only image1d_buffer_t wide, write_only image1d_array_t lines,
                   write_only image2d_array_t planes, write_only image3d_t volume,
                   write_only image2d_array_depth_t depths, global int *facts)
{
    write_imagef(line, 2, 1.5f);
    write_imageui(wide, 1, (uint4)(7, 300, 0, 0));
    write_imagei(lines, (int2)(0, 1), -200);
    write_imagef(planes, (int4)(0, 1, 1, 99), 2.5f);
    write_imageui(volume, (int4)(0, 0, 2, -1), 9);
    write_imagef(depths, (int4)(0, 0, 1, 0), 0.5f);
    vstore4((int4)(get_image_width(line), get_image_width(wide), get_image_array_size(lines),
                   get_image_array_size(planes)), 0, facts);
    vstore3((int3)(get_image_height(planes), get_image_dim(planes)), 0, facts + 4);
    vstore4(get_image_dim(volume), 0, facts + 7);
    facts[11] = get_image_depth(volume);
    facts[12] = get_image_channel_order(wide) == CLK_RG;
    facts[13] = get_image_channel_data_type(lines) == CLK_SIGNED_INT8;
    facts[14] = get_image_channel_order(depths) == CLK_DEPTH;
}

// CHECK-NEXT: out = (2, 4, 6, 8) (1, 0.5, inf, -2)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void halves(image2d_t in, write_only image2d_t out)
{
    const sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int2 at = (int2)(get_global_id(0), 0);
    write_imageh(out, at, read_imageh(in, at) + read_imageh(in, nearest, convert_float2(at)));
}

// CHECK-NEXT: to = 2 0 4 0
kernel void parent(image2d_t from, write_only image2d_t to, sampler_t sampler)
{
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D((size_t[]){2, 2}), ^{
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(to, at, read_imagef(from, sampler, at + (int2)(1, 0)));
    });
}

// A write is dropped, also where it would land in the next row. A read gets the nearest pixel.
// CHECK-NEXT: target = 0 0 0 0
// CHECK-NEXT: seen = 6 5 6 5
kernel void outside(image2d_t small, write_only image2d_t target, global float *seen)
{
    const sampler_t none = CLK_ADDRESS_NONE | CLK_FILTER_LINEAR;
    write_imagef(target, (int2)(2, 0), 1.0f);
    write_imagef(target, (int2)(-1, 1), 1.0f);
    write_imagef(target, (int2)(0, INT_MAX), 1.0f);
    seen[0] = read_imagef(small, (int2)(INT_MAX, INT_MIN)).x;
    seen[1] = read_imagef(small, (int2)(-1, 1 << 20)).x;
    seen[2] = read_imagef(small, none, (float2)(1e30f, 0.5f)).x;
    seen[3] = read_imagef(small, none, (float2)(-1e30f, 1e20f)).x;
}

// The lanes that a format lacks need no value.
// CHECK-NEXT: red = 255
// CHECK-NEXT: grey = 1
kernel void red_alone(write_only image2d_t red, write_only image2d_t grey)
{
    float4 color;
    color.x = 1;
    write_imagef(red, (int2)0, color);
    write_imagef(grey, (int2)0, color);
}
