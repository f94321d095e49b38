// tests/runtime/unusual-host.c: a host's locale, rounding and closed input change neither a build nor a kernel.
// RUN: localedef -i de_DE -f ISO-8859-1 ./commas
// RUN: cc $SANITIZE %s -lOpenCL -lm -o host
// RUN: LOCPATH=$PWD OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host | FileCheck %s
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

// CHECK: 0.5,1.5 0x1.666666p-1 0x1p+0 0x1p+0{{$}}
// CHECK-NEXT: 0,5 upward{{$}}
static const char *source = "constant float folded = 1.0f + 1e-10f;\n"
                            "kernel void k(float tiny)\n"
                            "{ printf(\"%v2hlg %a %a %a\\n\", (float2)(0.5f, 1.5f), 0.7f, folded, 1 + tiny); }";

int main(void)
{
    if (!setlocale(LC_ALL, "commas") || fesetround(FE_UPWARD) || close(STDIN_FILENO))
        return 1;
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    clSetKernelArg(kernel, 0, sizeof(float), &(float){1e-10f});
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL);
    clFinish(queue);
    printf("%g %s\n", 0.5, fegetround() == FE_UPWARD ? "upward" : "changed");
    return clReleaseKernel(kernel) || clReleaseProgram(program) || clReleaseCommandQueue(queue) ||
           clReleaseContext(context);
}
