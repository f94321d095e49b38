/* runtime/opencl/graphics.h: entry points for sharing with graphics libraries that have no prototype on Linux, or that
 * serve under several names. */
#ifndef CLEF_RUNTIME_OPENCL_GRAPHICS_H
#define CLEF_RUNTIME_OPENCL_GRAPHICS_H

#include "runtime/opencl/object.h"

cl_int find_no_direct3d_devices(cl_platform_id platform, cl_uint source, void *object, cl_uint set, cl_uint capacity,
                                cl_device_id *devices, cl_uint *count_out);
cl_int find_no_media_devices(cl_platform_id platform, cl_uint adapter_count, cl_uint *types, void *adapters,
                             cl_uint set, cl_uint capacity, cl_device_id *devices, cl_uint *count_out);
cl_mem refuse_direct3d_buffer(cl_context context, cl_mem_flags flags, void *resource, cl_int *error_out);
cl_mem refuse_direct3d_texture(cl_context context, cl_mem_flags flags, void *resource, cl_uint part, cl_int *error_out);
cl_mem refuse_media_surface(cl_context context, cl_mem_flags flags, cl_uint type, void *surface, cl_uint plane,
                            cl_int *error_out);
cl_int refuse_shared_objects(cl_command_queue queue, cl_uint count, const cl_mem *objects, cl_uint wait_count,
                             const cl_event *waited, cl_event *event);

#endif
