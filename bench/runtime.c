/* bench/runtime.c: times the OpenCL driver that OCL_ICD_VENDORS names: the first build of a small kernel, up to the end
 * of its first run, and then the best of several runs of each kernel in bench/workloads.cl. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COUNT = 1 << 22, RUNS = 15 };

typedef struct Workload {
    const char *kernel;
    cl_uint dimensions;
    size_t global_size[2], local_size[2];
} Workload;

typedef struct Bench {
    cl_context context;
    cl_command_queue queue;
    cl_mem buffers[2];
} Bench;

static void check(cl_int error, const char *what)
{
    if (error == CL_SUCCESS)
        return;
    fprintf(stderr, "%s: error %d\n", what, error);
    exit(EXIT_FAILURE);
}

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static cl_program build(const Bench *bench, const char *source)
{
    cl_program program = clCreateProgramWithSource(bench->context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL), "building");
    return program;
}

static void run(const Bench *bench, cl_program program, const Workload *workload)
{
    cl_kernel kernel = clCreateKernel(program, workload->kernel, NULL);
    for (cl_uint i = 0; i < 2; i++)
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &bench->buffers[i]), workload->kernel);
    check(clEnqueueNDRangeKernel(bench->queue, kernel, workload->dimensions, NULL, workload->global_size,
                                 workload->local_size, 0, NULL, NULL),
          workload->kernel);
    check(clFinish(bench->queue), workload->kernel);
    clReleaseKernel(kernel);
}

/* The number in the source is new each time, so that no cache has it. */
static void time_first_build(const Bench *bench)
{
    char source[200];
    double start = milliseconds(CLOCK_MONOTONIC);
    snprintf(source, sizeof source,
             "kernel void small(global float *y, global float *x) { y[get_global_id(0)] = *x + %ff; }", start);
    cl_program program = build(bench, source);
    double built = milliseconds(CLOCK_MONOTONIC);
    run(bench, program, &(Workload){"small", 1, {64}, {64}});
    printf("first build     %8.2f ms, %8.2f ms with its first run\n", built - start,
           milliseconds(CLOCK_MONOTONIC) - start);
}

static void time_workload(const Bench *bench, cl_program program, const Workload *workload)
{
    const clockid_t clocks[] = {CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID};
    double best[] = {1e9, 1e9};
    for (int i = 0; i < RUNS; i++) {
        double start[] = {milliseconds(clocks[0]), milliseconds(clocks[1])};
        run(bench, program, workload);
        for (int clock = 0; clock < 2; clock++) {
            double spent = milliseconds(clocks[clock]) - start[clock];
            best[clock] = spent < best[clock] ? spent : best[clock];
        }
    }
    printf("%-15s %8.2f ms, %8.2f ms of processor time\n", workload->kernel, best[0], best[1]);
}

static Bench open_bench(void)
{
    static float numbers[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        numbers[i] = (float)drand48();
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "finding a device");
    Bench bench = {.context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL)};
    bench.queue = clCreateCommandQueue(bench.context, device, 0, NULL);
    for (int i = 0; i < 2; i++)
        bench.buffers[i] = clCreateBuffer(bench.context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
    return bench;
}

int main(void)
{
    static const Workload workloads[] = {{"saxpy", 1, {COUNT}, {64}},
                                         {"transcendental", 1, {COUNT}, {64}},
                                         {"reduce", 1, {COUNT}, {64}},
                                         {"square", 2, {512, 512}, {16, 16}}};
    static char source[1 << 16];
    check(fread(source, 1, sizeof source - 1, stdin) > 0 ? CL_SUCCESS : CL_INVALID_VALUE, "reading the kernels");
    Bench bench = open_bench();
    time_first_build(&bench);
    cl_program program = build(&bench, source);
    for (size_t i = 0; i < sizeof workloads / sizeof workloads[0]; i++)
        time_workload(&bench, program, &workloads[i]);
    return EXIT_SUCCESS;
}
