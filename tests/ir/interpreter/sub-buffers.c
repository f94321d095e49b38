// tests/ir/interpreter/sub-buffers.c: work-items race through sub-buffers that overlap, but not if they only touch.
// RUN: cc $SANITIZE %s -lOpenCL -o host
// RUN: host() { env OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so CLEF_CHECK=1 ./host "$@" 2>&1; }; \
// RUN:     host 128 | diff - <(echo 0); \
// RUN:     host 132 | FileCheck %s --implicit-check-not=error
#include <stdlib.h>

#include "../../runtime/host.h"

// CHECK: error: work-item 32 reads in[32], which work-item 0 writes
// CHECK: {{^}}-5{{$}}
int main(int count, char **words)
{
    const char *source = "kernel void k(global int *in, global int *out, int count) {\n"
                         "    size_t i = get_global_id(0);\n"
                         "    out[i] = i < count ? in[i] + 1 : 0; }";
    size_t size = strtoul(words[count - 1], NULL, 10);
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "-w", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_mem whole = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 512, (char[512]){0}, NULL);
    cl_mem in = clCreateSubBuffer(whole, CL_MEM_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, size},
                                  NULL),
           out = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){128, 256}, NULL);
    clSetKernelArg(kernel, 0, sizeof in, &in);
    clSetKernelArg(kernel, 1, sizeof out, &out);
    clSetKernelArg(kernel, 2, sizeof(int), &(int){(int)(size / sizeof(int))});
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){64}, NULL, 0, NULL, NULL);
    printf("%d\n", clFinish(queue));
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    clReleaseMemObject(whole);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}
