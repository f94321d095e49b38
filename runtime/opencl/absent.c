/* runtime/opencl/absent.c: the entry points of the optional features that the device lacks, which fail as OpenCL API,
 * "OpenCL 3.0 Backwards Compatibility", says. */
#include "runtime/opencl/memory.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

static cl_int refuse(Kind kind, const void *handle, cl_int error)
{
    return is_a(kind, handle) ? error : invalid_handle_error(kind);
}

/* Intermediate languages, built-in kernels and sub-devices. */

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
