// tests/runtime/random/host.c: generated kernels give the same bytes on the driver as on Oclgrind's interpreter.
// `host OPTIONS FILE...` prints a hash of what each kernel leaves in its buffer. Oclgrind runs them unoptimised.
// clef's own interpreter must agree with both, and find no fault.
// RUN: cc $SANITIZE %s -lOpenCL -o host; cc %s -lOpenCL -o judge
// RUN: python3 %S/generate.py memory 1 40; for mode in barrier joins vector lanes; do python3 %S/generate.py $mode 1 8; done
// RUN: OCL_ICD_VENDORS=/usr/lib/oclgrind/liboclgrind-rt-icd.so ./judge '-w -cl-opt-disable' *.cl > expected
// RUN: OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host -w *.cl | diff expected -
// RUN: OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host '-w -flanes=always' lanes-*.cl vector-[1-4].cl | \
// RUN:     diff <(grep -e lanes -e 'vector-[1-4]' expected) -
// RUN: CLEF_LLC=llc-14 OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host -w memory-*.cl | diff <(grep memory expected) -
// RUN: for level in -cl-opt-disable -O2; do CLEF_CHECK=1 OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so \
// RUN:     ./host "-w $level" *.cl 2>&1 | diff expected -; done
// RUN: OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so ./host '-w -cl-opt-disable' *-[12].cl | diff <(grep -e '-[12].cl' expected) -
// RUN: for level in -cl-opt-disable -O2; do OCL_ICD_VENDORS=$(dirname %clef)/libclef-opencl.so \
// RUN:     ./host "-w -g $level" *-[12].cl | diff <(grep -e '-[12].cl' expected) -; done
// RUN: for kernel in joins-*.cl; do %clef -w --target=x86_64-linux-gnu -fwork-groups -fno-discard-value-names -emit-llvm $kernel; done > all.ll
// RUN: grep -q '^dispatch' all.ll
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 32768 };

static cl_context context;
static cl_command_queue queue;

static void must(cl_int status)
{
    if (status != CL_SUCCESS) {
        printf("failed with %d\n", status);
        exit(1);
    }
}

static cl_mem random_buffer(cl_uint state)
{
    static cl_uint words[WORDS];
    for (int i = 0; i < WORDS; i++) {
        state = state * 1664525 + 1013904223;
        words[i] = state ^ state >> 15;
    }
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof words, words, NULL);
}

static cl_uint read_sizes(const char *text, size_t *sizes)
{
    return (cl_uint)sscanf(text, "%zu,%zu,%zu", &sizes[0], &sizes[1], &sizes[2]);
}

static unsigned long long run(const char *source, const char *options)
{
    size_t global[3], local[3];
    cl_uint dimensions = read_sizes(strstr(source, "global") + strlen("global"), global);
    read_sizes(strstr(source, "local") + strlen("local"), local);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    must(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_mem out = random_buffer(1), in = random_buffer(2);
    must(clSetKernelArg(kernel, 0, sizeof out, &out));
    must(clSetKernelArg(kernel, 1, sizeof out, &out));
    must(clSetKernelArg(kernel, 2, sizeof in, &in));
    must(clSetKernelArg(kernel, 3, sizeof(cl_uint), &(cl_uint){3}));
    must(clSetKernelArg(kernel, 4, 4 * sizeof(cl_uint), (cl_uint[]){1, 2, 3, 4}));
    must(clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local, 0, NULL, NULL));
    static cl_uint words[WORDS];
    must(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof words, words, 0, NULL, NULL));
    clReleaseMemObject(out);
    clReleaseMemObject(in);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    unsigned long long hash = 0;
    for (int i = 0; i < WORDS; i++)
        hash = hash * 1000003 + words[i];
    return hash;
}

int main(int count, char **words)
{
    cl_platform_id platform;
    cl_device_id device;
    must(clGetPlatformIDs(1, &platform, NULL));
    must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    for (int i = 2; i < count; i++) {
        static char source[1 << 20];
        FILE *file = fopen(words[i], "r");
        source[fread(source, 1, sizeof source - 1, file)] = '\0';
        fclose(file);
        printf("%s ", words[i]);
        printf("%llx\n", run(source, words[1]));
    }
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}
