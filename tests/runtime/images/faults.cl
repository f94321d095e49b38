// tests/runtime/images/faults.cl: the interpreter reports a misused image at the user's line, and by its name.
// RUN: not %clef run %s --kernel bounds in=image:4x2 out=image:4x2x3 counts=image:2:r:unsigned_int8 --global 1 2>&1 | \
// RUN:     FileCheck %s --check-prefix=BOUNDS --implicit-check-not=error:
kernel void bounds(image2d_t in, write_only image2d_array_t out, read_write image1d_t counts)
{
    const sampler_t none = CLK_ADDRESS_NONE | CLK_FILTER_LINEAR | CLK_NORMALIZED_COORDS_TRUE;
    const sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    float4 sum = read_imagef(in, border, (int2)(-1, 9)) + read_imagef(in, none, (float2)(0, 0.99f));
    // BOUNDS: faults.cl:[[@LINE+1]]:12: error: work-item 0 reads pixel (4, 0) of 'in', which has 4 x 2 pixels [--check=bounds]
    sum += read_imagef(in, (int2)(4, 0));
    // BOUNDS: faults.cl:[[@LINE+1]]:12: error: work-item 0 reads pixel (2, -1) of 'in'
    sum += read_imagef(in, none, (float2)(0.5f, -0.25f));
    // BOUNDS: faults.cl:[[@LINE+1]]:5: error: work-item 0 writes pixel (0, 1, 3) of 'out', which has 3 layers of 4 x 2 pixels
    write_imagef(out, (int4)(0, 1, 3, 0), sum);
    // BOUNDS: faults.cl:[[@LINE+1]]:12: error: work-item 0 reads 'counts' as floating-point numbers, but its format is for unsigned integers; use read_imageui
    sum += read_imagef(counts, 0);
    // BOUNDS: faults.cl:[[@LINE+1]]:5: error: work-item 0 writes 'counts' as signed integers, but {{.*}}; use write_imageui
    write_imagei(counts, 0, 1);
}

// RUN: not %clef run %s --kernel mirror image=image:2x2:r:float:1,2,3,4 --local 2,2 -DFENCE=CLK_GLOBAL_MEM_FENCE 2>&1 | \
// RUN:     FileCheck %s --check-prefix=RACE
// RUN: %clef run %s --kernel mirror image=image:2x2:r:float:1,2,3,4 --local 2,2 | grep -x 'image = 2 1 4 3'
#ifndef FENCE
#define FENCE CLK_IMAGE_MEM_FENCE
#endif
kernel void mirror(read_write image2d_t image)
{
    int x = get_global_id(0), y = get_global_id(1);
    float4 other = read_imagef(image, (int2)(1 - x, y));
    work_group_barrier(FENCE);
    // RACE: faults.cl:[[@LINE+1]]:5: error: work-item (0, 0) writes pixel (0, 0) of 'image', which work-item (1, 0) reads; no barrier with CLK_IMAGE_MEM_FENCE
    write_imagef(image, (int2)(x, y), other);
}

// RUN: not %clef run %s --kernel shift in=image:3:r:unorm_int8:1,2,3 out=in --global 2 2>&1 | FileCheck %s --check-prefix=SAME
kernel void shift(image1d_t in, write_only image1d_t out)
{
    int x = get_global_id(0);
    // SAME: faults.cl:[[@LINE+1]]:5: error: work-item 1 writes pixel 1 of 'in', which work-item 0 reads
    write_imagef(out, x, read_imagef(in, x + 1));
}

// RUN: not %clef run %s --kernel flatten out=image:2x2x2:r:float 2>&1 | FileCheck %s --check-prefix=WRITES
kernel void flatten(write_only image3d_t out)
{
    // WRITES: faults.cl:[[@LINE+1]]:5: error: work-item (1, 0, 0) writes pixel (1, 0, 1) of 'out', which work-item (0, 0, 0) writes
    write_imagef(out, (int4)(1, 0, 1, 0), get_global_id(0) + 1.0f);
}

// RUN: not %clef run %s --kernel unset out=image:2x2:rgba:unorm_int8 2>&1 | FileCheck %s --check-prefix=UNSET
kernel void unset(write_only image2d_t out)
{
    float4 color;
    color.xyz = 1;
    // UNSET: faults.cl:[[@LINE+1]]:5: error: work-item (0, 0) writes a value that was never set to pixel (1, 1) of 'out'
    write_imagef(out, (int2)1, color);
}
