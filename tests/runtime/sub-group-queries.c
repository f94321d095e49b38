// tests/runtime/sub-group-queries.c: clGetKernelSubGroupInfo, and what the device says of its sub-groups.
// RUN: cc $SANITIZE %s -lOpenCL -o host; CLEF_CHECK=1 OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <assert.h>

static size_t answer[3];

#define ASK(kernel, name, dimensions, ...)                                                                             \
    clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_##name, sizeof((size_t[]){__VA_ARGS__}), (size_t[]){__VA_ARGS__},  \
                            dimensions * sizeof *answer, answer, NULL)

int main(void)
{
    const char *source = "kernel void any_size(void) {}\n"
                         "kernel __attribute__((reqd_work_group_size(8, 4, 1))) void fixed(void) {}";
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    assert(!clBuildProgram(program, 0, NULL, "", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "any_size", NULL), fixed = clCreateKernel(program, "fixed", NULL);

    cl_uint most;
    assert(!clGetDeviceInfo(device, CL_DEVICE_MAX_NUM_SUB_GROUPS, sizeof most, &most, NULL) && most == 64);
    assert(clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR"));
    assert(!ASK(kernel, MAX_NUM_SUB_GROUPS, 1, 0) && *answer == 64);
    assert(!ASK(kernel, COMPILE_NUM_SUB_GROUPS, 1, 0) && *answer == 0);
    assert(!ASK(kernel, MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 1, 7, 5) && *answer == 16);
    assert(!ASK(kernel, MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 1, 5) && *answer == 5);
    assert(!ASK(kernel, SUB_GROUP_COUNT_FOR_NDRANGE, 1, 7, 5, 2) && *answer == 5);
    assert(!ASK(kernel, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 3, 4) && answer[0] == 64 && answer[1] == 1 && answer[2] == 1);
    assert(!ASK(kernel, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 2, 65) && answer[0] == 0 && answer[1] == 0);
    assert(!ASK(fixed, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 2, 2) && answer[0] == 8 && answer[1] == 4);
    assert(!ASK(fixed, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 1, 2) && answer[0] == 0);
    assert(!ASK(fixed, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 2, 3) && answer[0] == 0);

    assert(ASK(kernel, SUB_GROUP_COUNT_FOR_NDRANGE, 1, 1, 1, 1, 1) == CL_INVALID_VALUE);
    assert(ASK(kernel, SUB_GROUP_COUNT_FOR_NDRANGE, 1, (size_t)-1, 2) == CL_INVALID_VALUE);
    assert(ASK(kernel, SUB_GROUP_COUNT_FOR_NDRANGE, 0, 1) == CL_INVALID_VALUE);
    assert(ASK(kernel, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 0, 1) == CL_INVALID_VALUE);
    assert(ASK(kernel, LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 1, 1, 1) == CL_INVALID_VALUE);
    assert(ASK(kernel, NUM_ARGS, 1, 1) == CL_INVALID_VALUE);
    clReleaseKernel(kernel);
    clReleaseKernel(fixed);
    clReleaseProgram(program);
    clReleaseContext(context);
    return 0;
}
