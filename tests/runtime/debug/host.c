// tests/runtime/debug/host.c: a host for the tests beside it. `host WAY OPTIONS FILE...` builds each file, and then
// runs each `kernel void k(global int *out)` on two groups of four. The WAY is source, binary or link; for a link, the
// file is compiled with a header `twice.h`, and the function that this declares is in a second object.
// RUN: cc $SANITIZE %s -lOpenCL -o host
// RUN: echo 'kernel void k(global int *out) { out[get_global_id(0)] = 7; }' > k.cl
// RUN: for way in source binary link; do \
// RUN:     OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host $way -g k.cl | grep -x '7 7 7 7 7 7 7 7 '; done
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>

static cl_device_id device;
static cl_context context;

static cl_program from_text(const char *text)
{
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

static cl_program link_with_helper(cl_program program, const char *options)
{
    const char *name = "inc/twice.h";
    cl_program header = from_text("int twice(int);\nstatic int thrice(int value)\n{\n    return 3 * value;\n}\n");
    cl_program objects[] = {program, from_text("int twice(int value)\n{\n    return value + value;\n}\n")};
    clCompileProgram(objects[0], 0, NULL, options, 1, &header, &name, NULL, NULL);
    clCompileProgram(objects[1], 0, NULL, options, 0, NULL, NULL, NULL, NULL);
    cl_program linked = clLinkProgram(context, 0, NULL, NULL, 2, objects, NULL, NULL, NULL);
    clReleaseProgram(header);
    clReleaseProgram(objects[0]);
    clReleaseProgram(objects[1]);
    return linked;
}

static cl_program through_binary(cl_program program)
{
    static unsigned char bytes[1 << 20];
    const unsigned char *binary = bytes;
    size_t size;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    clReleaseProgram(program);
    program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return program;
}

static cl_kernel make_kernel(const char *way, const char *options, const char *path)
{
    char text[10000] = "";
    FILE *file = fopen(path, "r");
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    cl_program program = from_text(text);
    if (strcmp(way, "link") == 0)
        program = link_with_helper(program, options);
    else
        clBuildProgram(program, 0, NULL, options, NULL, NULL);
    if (strcmp(way, "binary") == 0)
        program = through_binary(program);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
    fputs(text, stderr);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    clReleaseProgram(program);
    return kernel;
}

static void run(cl_kernel kernel)
{
    int values[8] = {0};
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    clSetKernelArg(kernel, 0, sizeof out, &out);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){8}, &(size_t){4}, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
    for (int i = 0; i < 8; i++)
        printf("%d ", values[i]);
    puts("");
    fflush(stdout);
    clReleaseMemObject(out);
    clReleaseKernel(kernel);
    clReleaseCommandQueue(queue);
}

int main(int count, char **words)
{
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_kernel kernels[count];
    for (int i = 3; i < count; i++)
        kernels[i] = make_kernel(words[1], words[2], words[i]);
    for (int i = 3; i < count; i++)
        run(kernels[i]);
    clReleaseContext(context);
}
