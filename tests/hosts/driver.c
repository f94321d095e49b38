/* tests/hosts/driver.c: runs a kernel through the OpenCL driver that its argument names. It does the loader's work
 * itself, since a cross compiler has no loader to link with. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const char *source = "kernel void reverse(global char *text) {"
                            "    local char tile[4];"
                            "    size_t i = get_local_id(0);"
                            "    tile[i] = text[i];"
                            "    barrier(CLK_LOCAL_MEM_FENCE);"
                            "    text[i] = tile[3 - i] < 0 ? '-' : tile[3 - i] + (int)sqrt(1.0f);"
                            "}";

static cl_platform_id platform_of(const char *path)
{
    void *driver = dlopen(path, RTLD_NOW);
    assert(driver);
    void *(*find)(const char *) = dlsym(driver, "clGetExtensionFunctionAddress");
    cl_int (*list)(cl_uint, cl_platform_id *, cl_uint *) = find("clIcdGetPlatformIDsKHR");
    cl_platform_id platform;
    assert(list(1, &platform, NULL) == CL_SUCCESS);
    return platform;
}

int main(int argc, char **argv)
{
    assert(argc == 2);
    cl_platform_id platform = platform_of(argv[1]);
    const cl_icd_dispatch *cl = *(const cl_icd_dispatch **)platform;
    cl_device_id device;
    assert(cl->clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL) == CL_SUCCESS);
    cl_context context = cl->clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = cl->clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_program program = cl->clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    assert(cl->clBuildProgram(program, 0, NULL, "", NULL, NULL) == CL_SUCCESS);
    char log[200], text[] = "abc\xff";
    assert(cl->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL) == CL_SUCCESS);
    assert(strstr(log, "the kernels are interpreted"));

    cl_kernel kernel = cl->clCreateKernel(program, "reverse", NULL);
    cl_mem buffer = cl->clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof text, text, NULL);
    size_t size = 4;
    assert(cl->clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) == CL_SUCCESS);
    assert(cl->clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL) == CL_SUCCESS);
    assert(cl->clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof text, text, 0, NULL, NULL) == CL_SUCCESS);
    assert(strcmp(text, "-dcb") == 0);
    puts("the driver interprets");
    return 0;
}
