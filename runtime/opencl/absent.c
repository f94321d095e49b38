/* runtime/opencl/absent.c: the entry points of the optional features that the device lacks, which fail as OpenCL API,
 * "OpenCL 3.0 Backwards Compatibility", says. */
#include "runtime/opencl/memory.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

static cl_int refuse(Kind kind, const void *handle, cl_int error)
{
    return is_a(kind, handle) ? error : invalid_handle_error(kind);
}

/* Images and samplers. */

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
                                  cl_image_format *formats, cl_uint *count_out)
{
    const cl_mem_flags known = KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER_USE | CL_MEM_KERNEL_READ_AND_WRITE;
    /* OpenCL numbers the six kinds of image in a row. */
    bool is_image = type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
    bool is_valid = !(flags & ~known) && !has_several(flags, KERNEL_ACCESS) && is_image && (!formats || capacity > 0);
    if (count_out)
        *count_out = 0;
    return refuse(KIND_CONTEXT, context, is_valid ? CL_SUCCESS : CL_INVALID_VALUE);
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                     const cl_image_desc *image_desc, void *host, cl_int *error_out)
{
    return fail(refuse(KIND_CONTEXT, context, CL_INVALID_OPERATION), error_out);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                   const cl_image_format *image_format, const cl_image_desc *image_desc, void *host,
                                   cl_int *error_out)
{
    return fail(refuse(KIND_CONTEXT, context, CL_INVALID_OPERATION), error_out);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format, size_t image_width,
                       size_t image_height, size_t image_row_pitch, void *host, cl_int *error_out)
{
    return fail(refuse(KIND_CONTEXT, context, CL_INVALID_OPERATION), error_out);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format, size_t image_width,
                       size_t image_height, size_t image_depth, size_t image_row_pitch, size_t image_slice_pitch,
                       void *host, cl_int *error_out)
{
    return fail(refuse(KIND_CONTEXT, context, CL_INVALID_OPERATION), error_out);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking_read, const size_t *origin,
                          const size_t *region, size_t row_pitch, size_t slice_pitch, void *host, cl_uint wait_count,
                          const cl_event *waited, cl_event *event)
{
    return refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking_write, const size_t *origin,
                           const size_t *region, size_t input_row_pitch, size_t input_slice_pitch, const void *host,
                           cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    return refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *fill_color, const size_t *origin,
                          const size_t *region, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    return refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION);
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from_image, cl_mem to_image, const size_t *from_origin,
                          const size_t *to_origin, const size_t *region, cl_uint wait_count, const cl_event *waited,
                          cl_event *event)
{
    return refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem from_image, cl_mem to_buffer,
                                  const size_t *from_origin, const size_t *region, size_t to_offset, cl_uint wait_count,
                                  const cl_event *waited, cl_event *event)
{
    return refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem from_buffer, cl_mem to_image, size_t from_offset,
                                  const size_t *to_origin, const size_t *region, cl_uint wait_count,
                                  const cl_event *waited, cl_event *event)
{
    return refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION);
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking_map, cl_map_flags map_flags,
                        const size_t *origin, const size_t *region, size_t *image_row_pitch, size_t *image_slice_pitch,
                        cl_uint wait_count, const cl_event *waited, cl_event *event, cl_int *error_out)
{
    return fail(refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION), error_out);
}

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t size, void *value, size_t *size_out)
{
    return CL_INVALID_MEM_OBJECT;
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords, cl_addressing_mode addressing_mode,
                           cl_filter_mode filter_mode, cl_int *error_out)
{
    return fail(refuse(KIND_CONTEXT, context, CL_INVALID_OPERATION), error_out);
}

cl_sampler clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties *sampler_properties,
                                         cl_int *error_out)
{
    return fail(refuse(KIND_CONTEXT, context, CL_INVALID_OPERATION), error_out);
}

cl_int clRetainSampler(cl_sampler sampler)
{
    return CL_INVALID_SAMPLER;
}

cl_int clReleaseSampler(cl_sampler sampler)
{
    return CL_INVALID_SAMPLER;
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t size, void *value, size_t *size_out)
{
    return CL_INVALID_SAMPLER;
}

/* Intermediate languages, built-in kernels, sub-groups and sub-devices. */

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length, cl_int *error_out)
{
    return fail(refuse(KIND_CONTEXT, context, CL_INVALID_OPERATION), error_out);
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint spec_id, size_t spec_size, const void *spec_value)
{
    return refuse(KIND_PROGRAM, program, CL_INVALID_OPERATION);
}

cl_int clSetProgramReleaseCallback(cl_program program, void (*notify)(cl_program program, void *user_data),
                                   void *user_data)
{
    return refuse(KIND_PROGRAM, program, CL_INVALID_OPERATION);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name, size_t input_size,
                               const void *input_value, size_t size, void *value, size_t *size_out)
{
    return refuse(KIND_KERNEL, kernel, device && device != &the_device ? CL_INVALID_DEVICE : CL_INVALID_OPERATION);
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                                             const char *kernel_names, cl_int *error_out)
{
    cl_int error = check_devices(num_devices, device_list);
    return fail(refuse(KIND_CONTEXT, context, error ? error : CL_INVALID_VALUE), error_out);
}

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property *properties, cl_uint num_devices,
                          cl_device_id *out_devices, cl_uint *num_devices_ret)
{
    return refuse(KIND_DEVICE, device, CL_INVALID_VALUE);
}

cl_int clCreateSubDevicesEXT(cl_device_id device, const cl_device_partition_property_ext *properties, cl_uint capacity,
                             cl_device_id *devices, cl_uint *count_out)
{
    return refuse(KIND_DEVICE, device, CL_INVALID_VALUE);
}

/* Dropped after OpenCL 1.0, for not being safe among threads. */

cl_int clSetCommandQueueProperty(cl_command_queue queue, cl_command_queue_properties properties, cl_bool enable,
                                 cl_command_queue_properties *old_properties)
{
    return refuse(KIND_QUEUE, queue, CL_INVALID_OPERATION);
}

/* NOLINTEND(misc-unused-parameters) */
