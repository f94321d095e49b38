// tests/runtime/images/host.c: the driver's API for images and samplers, with native code and with the interpreter.
// RUN: cc $SANITIZE %s -lOpenCL -o host
// RUN: export OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so; ./host && CLEF_CHECK=1 ./host
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source = "kernel void shift(image2d_t in, write_only image2d_t out, sampler_t sampler) {\n"
                            "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
                            "    write_imageui(out, at, read_imageui(in, sampler, at + (int2)(1, 0))); }\n"
                            "kernel void stop(image2d_t in, write_only image2d_t out) { __builtin_trap(); }\n";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_int error;

static const cl_image_format bytes = {CL_R, CL_UNSIGNED_INT8};
static const size_t corner[] = {0, 0, 0}, one[] = {1, 1, 1};

static void expect(long long seen, long long wanted, int line)
{
    if (seen != wanted) {
        fprintf(stderr, "line %d: %lld, and not %lld\n", line, seen, wanted);
        exit(1);
    }
}

#define EXPECT(seen, wanted) expect((long long)(seen), (long long)(wanted), __LINE__)
#define OK(call) EXPECT(call, CL_SUCCESS)
#define AT(...) ((const size_t[3]){__VA_ARGS__})
#define SHAPE(type, ...) (&(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE##type, .image_width = __VA_ARGS__})
#define REFUSED(call, code) (EXPECT((call) == NULL, 1), EXPECT(error, code))
#define EXPECT_PIXELS(image, region, text) EXPECT(strcmp(pixels_of(image, region), text), 0)

static cl_mem create(cl_mem_flags flags, cl_image_format format, const cl_image_desc *description, void *host)
{
    return clCreateImage(context, flags, &format, description, host, &error);
}

static const char *pixels_of(cl_mem image, const size_t *region)
{
    static char text[40];
    OK(clEnqueueReadImage(queue, image, CL_TRUE, corner, region, 0, 0, memset(text, 0, sizeof text), 0, NULL, NULL));
    return text;
}

static size_t fact(cl_mem image, cl_image_info name)
{
    size_t value;
    OK(clGetImageInfo(image, name, sizeof value, &value, NULL));
    return value;
}

static void bad_images_get_their_codes(void)
{
    char host[64];
    const cl_mem_flags use = CL_MEM_USE_HOST_PTR;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, 8, NULL, NULL);
    REFUSED(create(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, bytes, SHAPE(1D, 1), NULL), CL_INVALID_VALUE);
    REFUSED(create(0, (cl_image_format){CL_R, CL_UNORM_SHORT_565}, SHAPE(1D, 1), NULL),
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    REFUSED(create(0, (cl_image_format){CL_RGx, CL_FLOAT}, SHAPE(1D, 1), NULL), CL_IMAGE_FORMAT_NOT_SUPPORTED);
    REFUSED(create(0, (cl_image_format){CL_DEPTH, CL_FLOAT}, SHAPE(1D, 1), NULL), CL_IMAGE_FORMAT_NOT_SUPPORTED);
    REFUSED(create(0, bytes, NULL, NULL), CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED(create(0, bytes, SHAPE(1D, 1, .num_mip_levels = 2), NULL), CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED(create(0, bytes, SHAPE(1D_BUFFER, 1), NULL), CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED(create(0, bytes, SHAPE(2D, 1, 0), NULL), CL_INVALID_IMAGE_SIZE);
    REFUSED(create(0, bytes, SHAPE(3D, 1, 1, SIZE_MAX), NULL), CL_INVALID_IMAGE_SIZE);
    REFUSED(create(0, bytes, SHAPE(1D, 1), host), CL_INVALID_HOST_PTR);
    REFUSED(create(0, bytes, SHAPE(2D, 4, 2, .image_row_pitch = 4), NULL), CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED(create(use, bytes, SHAPE(2D, 4, 2, .image_row_pitch = 3), host), CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED(create(use, bytes, SHAPE(2D, 4, 2, .image_row_pitch = SIZE_MAX / 2 + 1), host),
            CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED(create(use, bytes, SHAPE(3D, 1, 1, 2, .image_slice_pitch = SIZE_MAX / 2 + 1), host), CL_INVALID_IMAGE_SIZE);
    REFUSED(create(0, bytes, SHAPE(1D_BUFFER, 9, .buffer = buffer), NULL), CL_INVALID_IMAGE_SIZE);
    REFUSED(create(CL_MEM_READ_WRITE, bytes, SHAPE(1D_BUFFER, 8, .buffer = buffer), NULL), CL_INVALID_VALUE);
    REFUSED(clCreateImage2D(context, use, &bytes, 4, 2, 3, host, &error), CL_INVALID_IMAGE_SIZE);
    REFUSED(clCreateImage3D(context, 0, &bytes, 4, 2, 1, 0, 0, NULL, &error), CL_INVALID_IMAGE_SIZE);
    REFUSED(clCreateSampler(context, CL_TRUE, CL_FILTER_LINEAR, CL_FILTER_LINEAR, &error), CL_INVALID_VALUE);
    OK(clReleaseMemObject(buffer));
}

static void boxes_are_copied_and_filled(void)
{
    char host[] = "ab.cd....ef.gh", text[9] = "........";
    cl_mem volume = create(CL_MEM_COPY_HOST_PTR, bytes, SHAPE(3D, 2, 2, 2, 0, 3, 9), host);
    cl_mem lines = create(CL_MEM_USE_HOST_PTR, bytes, SHAPE(1D_ARRAY, 2, 0, 0, 2, 3, 9), host);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 8, text, NULL);
    EXPECT_PIXELS(volume, AT(2, 2, 2), "abcdefgh");
    EXPECT_PIXELS(lines, AT(2, 2, 1), "abef");
    EXPECT(fact(lines, CL_IMAGE_ROW_PITCH), 3);
    EXPECT(fact(lines, CL_IMAGE_SLICE_PITCH), 9);
    EXPECT(fact(lines, CL_IMAGE_HEIGHT), 0);
    EXPECT(fact(lines, CL_IMAGE_ARRAY_SIZE), 2);
    OK(clEnqueueWriteImage(queue, lines, CL_TRUE, AT(1), AT(1, 2, 1), 2, 4, "X...Y", 0, NULL, NULL));
    OK(clEnqueueCopyImage(queue, lines, volume, AT(1), AT(0, 0, 1), AT(1, 2, 1), 0, NULL, NULL));
    OK(clEnqueueFillImage(queue, volume, (cl_uint[4]){'-'}, AT(0, 1), AT(2, 1, 1), 0, NULL, NULL));
    EXPECT_PIXELS(volume, AT(2, 2, 2), "ab--XfYh");
    OK(clEnqueueCopyImageToBuffer(queue, volume, buffer, AT(1), AT(1, 2, 2), 4, 0, NULL, NULL));
    OK(clEnqueueCopyBufferToImage(queue, buffer, lines, 3, corner, AT(2, 2, 1), 0, NULL, NULL));
    EXPECT_PIXELS(lines, AT(2, 2, 1), ".b-f");

    EXPECT(clEnqueueReadImage(queue, volume, CL_TRUE, AT(SIZE_MAX), AT(2, 1, 1), 0, 0, text, 0, NULL, NULL),
           CL_INVALID_VALUE);
    EXPECT(clEnqueueReadImage(queue, lines, CL_TRUE, corner, AT(1, 1, 2), 0, 0, text, 0, NULL, NULL), CL_INVALID_VALUE);
    EXPECT(clEnqueueReadImage(queue, volume, CL_TRUE, corner, AT(2, 2, 1), SIZE_MAX, 0, text, 0, NULL, NULL),
           CL_INVALID_VALUE);
    EXPECT(clEnqueueReadImage(queue, buffer, CL_TRUE, corner, one, 0, 0, text, 0, NULL, NULL), CL_INVALID_MEM_OBJECT);
    EXPECT(clEnqueueReadBuffer(queue, volume, CL_TRUE, 0, 1, text, 0, NULL, NULL), CL_INVALID_MEM_OBJECT);
    EXPECT(clEnqueueCopyImage(queue, volume, volume, corner, corner, one, 0, NULL, NULL), CL_MEM_COPY_OVERLAP);
    EXPECT(clEnqueueCopyImageToBuffer(queue, volume, buffer, corner, AT(2, 2, 2), 1, 0, NULL, NULL), CL_INVALID_VALUE);

    /* The two columns of the image can be mapped for writing together. */
    size_t row_pitch, slice_pitch;
    char *columns[2];
    for (size_t x = 0; x < 2; x++)
        columns[x] = clEnqueueMapImage(queue, volume, CL_TRUE, CL_MAP_WRITE, AT(x), AT(1, 2, 2), &row_pitch,
                                       &slice_pitch, 0, NULL, NULL, NULL);
    EXPECT(columns[1][row_pitch + slice_pitch], 'h');
    REFUSED(clEnqueueMapImage(queue, volume, CL_TRUE, CL_MAP_WRITE, one, one, &row_pitch, &slice_pitch, 0, NULL, NULL,
                              &error),
            CL_INVALID_OPERATION);
    for (size_t x = 0; x < 2; x++)
        OK(clEnqueueUnmapMemObject(queue, volume, columns[x], 0, NULL, NULL));
    OK(clFinish(queue) | clReleaseMemObject(volume) | clReleaseMemObject(lines) | clReleaseMemObject(buffer));
}

static uint64_t filled(cl_image_format format, const void *color)
{
    uint64_t pixel = 0;
    cl_mem image = create(CL_MEM_USE_HOST_PTR, format, SHAPE(2D, 1, 1), &pixel);
    OK(clEnqueueFillImage(queue, image, color, corner, one, 0, NULL, NULL) | clFinish(queue) |
       clReleaseMemObject(image));
    return pixel;
}

static void a_fill_converts_its_color(void)
{
    const float color[] = {0.5F, -2, 0x1p-24F, 1e9F};
    EXPECT(filled((cl_image_format){CL_BGRA, CL_SNORM_INT8}, color), 0x7f408000);
    EXPECT(filled((cl_image_format){CL_sRGBA, CL_UNORM_INT8}, color), 0xff0000bc);
    EXPECT(filled((cl_image_format){CL_RGBA, CL_HALF_FLOAT}, color), 0x7c000001c0003800);
    EXPECT(filled((cl_image_format){CL_RGB, CL_UNORM_SHORT_565}, color), 0x8000);
    EXPECT(filled((cl_image_format){CL_DEPTH, CL_FLOAT}, &(float){1}), 0x3f800000);
    EXPECT(filled((cl_image_format){CL_RA, CL_SIGNED_INT16}, (int[]){-40000, 0, 0, 40000}), 0x7fff8000);
}

static void kernels_share_bytes_with_buffers(void)
{
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8, "abc.def.", NULL);
    cl_mem in = create(CL_MEM_READ_ONLY, bytes, SHAPE(2D, 3, 2, .image_row_pitch = 4, .buffer = buffer), NULL);
    cl_mem out = clCreateImage2D(context, 0, &bytes, 3, 2, 0, NULL, NULL), line = create(0, bytes, SHAPE(1D, 1), NULL);
    cl_mem view = create(0, bytes, SHAPE(2D, 3, 2, .mem_object = out), NULL);
    const cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, CL_SAMPLER_ADDRESSING_MODE,
                                                CL_ADDRESS_CLAMP_TO_EDGE, 0};
    cl_sampler sampler = clCreateSamplerWithProperties(context, properties, NULL);
    cl_kernel shift = clCreateKernel(program, "shift", NULL), stop = clCreateKernel(program, "stop", NULL);
    EXPECT(clSetKernelArg(shift, 0, sizeof(cl_mem), &buffer), CL_INVALID_MEM_OBJECT);
    EXPECT(clSetKernelArg(shift, 0, sizeof(cl_mem), &line), CL_INVALID_ARG_VALUE);
    EXPECT(clSetKernelArg(shift, 1, sizeof(cl_mem), &in), CL_INVALID_ARG_VALUE);
    EXPECT(clSetKernelArg(shift, 2, sizeof(cl_mem), &in), CL_INVALID_SAMPLER);
    OK(clSetKernelArg(shift, 0, sizeof(cl_mem), &in) | clSetKernelArg(shift, 1, sizeof(cl_mem), &view));
    OK(clSetKernelArg(shift, 2, sizeof(cl_sampler), &sampler) | clReleaseSampler(sampler));
    OK(clEnqueueNDRangeKernel(queue, shift, 2, NULL, AT(3, 2), NULL, 0, NULL, NULL));
    EXPECT_PIXELS(out, AT(3, 2, 1), "bcceff");
    cl_kernel_arg_address_qualifier space;
    OK(clGetKernelArgInfo(shift, 2, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL));
    EXPECT(space, CL_KERNEL_ARG_ADDRESS_PRIVATE);

    /* A kernel that is stopped spoils the image that it could write, and whatever shares its bytes. */
    cl_command_queue spoiled = clCreateCommandQueue(context, device, 0, NULL);
    OK(clSetKernelArg(stop, 0, sizeof(cl_mem), &in) | clSetKernelArg(stop, 1, sizeof(cl_mem), &view));
    OK(clEnqueueTask(spoiled, stop, 0, NULL, NULL));
    EXPECT(clFinish(spoiled), CL_OUT_OF_RESOURCES);
    EXPECT_PIXELS(in, AT(3, 2, 1), "abcdef");
    EXPECT(clEnqueueReadImage(queue, out, CL_TRUE, corner, one, 0, 0, &space, 0, NULL, NULL),
           CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    OK(clReleaseMemObject(buffer) | clReleaseMemObject(in) | clReleaseMemObject(out) | clReleaseMemObject(line) |
       clReleaseMemObject(view) | clReleaseKernel(shift) | clReleaseKernel(stop) | clReleaseCommandQueue(spoiled));
}

int main(void)
{
    cl_platform_id platform;
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    cl_uint count;
    OK(clGetSupportedImageFormats(context, CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D, 0, NULL, &count));
    EXPECT(count, 92);
    bad_images_get_their_codes();
    boxes_are_copied_and_filled();
    a_fill_converts_its_color();
    kernels_share_bytes_with_buffers();
    return clReleaseProgram(program) | clReleaseCommandQueue(queue) | clReleaseContext(context);
}
