/* runtime/opencl/platform.h: the one platform and its one device, which is the host's processor. */
#ifndef CLEF_RUNTIME_OPENCL_PLATFORM_H
#define CLEF_RUNTIME_OPENCL_PLATFORM_H

#include "runtime/opencl/object.h"

struct _cl_platform_id {
    Object object;
};

struct _cl_device_id {
    Object object;
};

extern struct _cl_platform_id the_platform;
extern struct _cl_device_id the_device;

#define QUEUE_PROPERTIES (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)

cl_ulong largest_allocation(void);
/* CL_SUCCESS if the device is of this type. */
cl_int match_device_type(cl_device_type type);
/* For a list that may be left out. */
cl_int check_devices(cl_uint count, const cl_device_id *devices);

#endif
