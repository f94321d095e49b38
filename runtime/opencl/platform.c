/* runtime/opencl/platform.c: OpenCL API, "Querying Platform Info" and "Querying Devices". */
#include "runtime/opencl/platform.h"

#include <stdio.h>
#include <unistd.h>

#include "clef.h"
#include "runtime/device.h"
#include "runtime/engine/device_queue.h"
#include "runtime/engine/pipe.h"
#include "runtime/engine/worker.h"
#include "runtime/image/format.h"

struct _cl_platform_id the_platform = {{.dispatch = &dispatch_table, .kind = KIND_PLATFORM}};
struct _cl_device_id the_device = {{.dispatch = &dispatch_table, .kind = KIND_DEVICE}};

#define VERSION_TEXT "OpenCL 3.0 clef " CLEF_VERSION
#define VERSION(major, minor) CL_MAKE_VERSION(major, minor, 0)
#define WITH_SPACE(name) " " #name
#define AS_EXTENSION(name) {VERSION(1, 0), #name},
#define AS_FEATURE(name) {VERSION(3, 0), #name},

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id *platforms, cl_uint *count_out)
{
    if (platforms ? capacity == 0 : !count_out)
        return CL_INVALID_VALUE;
    if (platforms)
        *platforms = &the_platform;
    if (count_out)
        *count_out = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value, size_t *size_out)
{
    if (platform && platform != &the_platform)
        return CL_INVALID_PLATFORM;
    Query query = {size, value, size_out};
    switch (name) {
    case CL_PLATFORM_PROFILE: return answer_text(query, "FULL_PROFILE");
    case CL_PLATFORM_VERSION: return answer_text(query, VERSION_TEXT);
    case CL_PLATFORM_NUMERIC_VERSION: return ANSWER(query, cl_version, VERSION(3, 0));
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR: return answer_text(query, "clef");
    case CL_PLATFORM_ICD_SUFFIX_KHR: return answer_text(query, "CLEF");
    case CL_PLATFORM_EXTENSIONS:
        return answer_text(query, "cl_khr_icd cl_khr_image2d_from_buffer" DEVICE_EXTENSIONS(WITH_SPACE));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
        return ANSWER(query, cl_name_version,
                      AS_EXTENSION(cl_khr_icd) AS_EXTENSION(cl_khr_image2d_from_buffer)
                          DEVICE_EXTENSIONS(AS_EXTENSION));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return ANSWER(query, cl_ulong, 1);
    default: return CL_INVALID_VALUE;
    }
}

cl_int match_device_type(cl_device_type type)
{
    const cl_device_type ours = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU;
    const cl_device_type others = CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
    if (type != CL_DEVICE_TYPE_ALL && (type == 0 || type & ~(ours | others)))
        return CL_INVALID_DEVICE_TYPE;
    return type & ours ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int check_devices(cl_uint count, const cl_device_id *devices)
{
    if (!devices != !count)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (devices[i] != &the_device)
            return CL_INVALID_DEVICE;
    return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id *devices,
                      cl_uint *count_out)
{
    if (platform && platform != &the_platform)
        return CL_INVALID_PLATFORM;
    if (devices ? capacity == 0 : !count_out)
        return CL_INVALID_VALUE;
    cl_int error = match_device_type(type);
    if (devices && !error)
        *devices = &the_device;
    if (count_out)
        *count_out = !error;
    return error;
}

static cl_ulong system_value(int name)
{
    long value = sysconf(name);
    return value > 0 ? (cl_ulong)value : 0;
}

static cl_ulong global_memory_size(void)
{
    return system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE) / 2;
}

cl_ulong largest_allocation(void)
{
    return global_memory_size() / 4;
}

enum { LONGEST_LINE = 200 };

/* What Linux says of the first processor under `key`, or else `otherwise`. */
static const char *processor_fact(const char *key, char line[LONGEST_LINE], const char *otherwise)
{
    FILE *file = fopen("/proc/cpuinfo", "re");
    const char *found = NULL;
    while (file && !found && fgets(line, LONGEST_LINE, file))
        found = strncmp(line, key, strlen(key)) == 0 ? strstr(line, ": ") : NULL;
    if (file)
        fclose(file);
    if (!found)
        return otherwise;
    line[strcspn(line, "\n")] = '\0';
    return found + strlen(": ");
}

typedef struct Constant {
    cl_device_info name;
    unsigned size;
    cl_ulong value;
} Constant;

#define CONSTANT(name, Type, value)                                                                                    \
    {                                                                                                                  \
        CL_DEVICE_##name, sizeof(Type), value                                                                          \
    }
#define IEEE_ARITHMETIC                                                                                                \
    (CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA)
#define ATOMICS                                                                                                        \
    (CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_ORDER_SEQ_CST |                \
     CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP | CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)

/* cl_ext_float_atomics is newer than some systems' headers. Its bits are for loading and storing, adding, and the least
 * and greatest: three for global memory, and from bit 16, three for local memory. */
#define CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT 0x4231
#define CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT 0x4232
#define CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT 0x4233
#define FLOAT_ATOMICS (7 | 7 << 16)

/* So is cl_khr_kernel_clock. Its bits are for the device's clock, the work-group's and the sub-group's. */
#define CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR 0x1076
#define ALL_CLOCKS 7

/* The answers that never change. Vectors of width 1 are preferred, since the loop over work-items is what gets
 * vectorised. */
static const Constant constants[] = {
    CONSTANT(TYPE, cl_device_type, CL_DEVICE_TYPE_CPU),
    CONSTANT(VENDOR_ID, cl_uint, 0),
    CONSTANT(NUMERIC_VERSION, cl_version, VERSION(3, 0)),
    CONSTANT(AVAILABLE, cl_bool, CL_TRUE),
    CONSTANT(COMPILER_AVAILABLE, cl_bool, CL_TRUE),
    CONSTANT(LINKER_AVAILABLE, cl_bool, CL_TRUE),
    CONSTANT(REFERENCE_COUNT, cl_uint, 1),
    CONSTANT(PROFILING_TIMER_RESOLUTION, size_t, 1),
    CONSTANT(EXECUTION_CAPABILITIES, cl_bitfield, CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL),
    CONSTANT(PREFERRED_INTEROP_USER_SYNC, cl_bool, CL_TRUE),

    CONSTANT(MAX_WORK_ITEM_DIMENSIONS, cl_uint, DIMENSIONS),
    CONSTANT(MAX_WORK_GROUP_SIZE, size_t, LARGEST_GROUP),
    CONSTANT(PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t, PREFERRED_GROUP_MULTIPLE),
    CONSTANT(NON_UNIFORM_WORK_GROUP_SUPPORT, cl_bool, CL_TRUE),
    CONSTANT(WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, cl_bool, CL_TRUE),
    CONSTANT(MAX_PARAMETER_SIZE, size_t, 4096),
    CONSTANT(MAX_CONSTANT_ARGS, cl_uint, 64),
    CONSTANT(PRINTF_BUFFER_SIZE, size_t, 1 << 20),

    CONSTANT(PREFERRED_VECTOR_WIDTH_CHAR, cl_uint, 1),
    CONSTANT(PREFERRED_VECTOR_WIDTH_SHORT, cl_uint, 1),
    CONSTANT(PREFERRED_VECTOR_WIDTH_INT, cl_uint, 1),
    CONSTANT(PREFERRED_VECTOR_WIDTH_LONG, cl_uint, 1),
    CONSTANT(PREFERRED_VECTOR_WIDTH_FLOAT, cl_uint, 1),
    CONSTANT(PREFERRED_VECTOR_WIDTH_DOUBLE, cl_uint, 1),
    CONSTANT(PREFERRED_VECTOR_WIDTH_HALF, cl_uint, 1),
    CONSTANT(SINGLE_FP_CONFIG, cl_bitfield, IEEE_ARITHMETIC | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    CONSTANT(DOUBLE_FP_CONFIG, cl_bitfield, IEEE_ARITHMETIC),
    CONSTANT(HALF_FP_CONFIG, cl_bitfield, IEEE_ARITHMETIC),
    CONSTANT(HALF_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield, FLOAT_ATOMICS),
    CONSTANT(SINGLE_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield, FLOAT_ATOMICS),
    CONSTANT(DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield, FLOAT_ATOMICS),
    CONSTANT(KERNEL_CLOCK_CAPABILITIES_KHR, cl_bitfield, ALL_CLOCKS),
    CONSTANT(INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, cl_bitfield,
             CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR | CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR),

    CONSTANT(ADDRESS_BITS, cl_uint, 8 * sizeof(void *)),
    CONSTANT(ENDIAN_LITTLE, cl_bool, CL_TRUE),
    CONSTANT(HOST_UNIFIED_MEMORY, cl_bool, CL_TRUE),
    CONSTANT(ERROR_CORRECTION_SUPPORT, cl_bool, CL_FALSE),
    CONSTANT(MEM_BASE_ADDR_ALIGN, cl_uint, 8 * LARGEST_ALIGNMENT),
    CONSTANT(MIN_DATA_TYPE_ALIGN_SIZE, cl_uint, LARGEST_ALIGNMENT),
    CONSTANT(GLOBAL_MEM_CACHE_TYPE, cl_uint, CL_READ_WRITE_CACHE),
    CONSTANT(GLOBAL_MEM_CACHELINE_SIZE, cl_uint, 64),
    CONSTANT(MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 1 << 20),
    CONSTANT(LOCAL_MEM_TYPE, cl_uint, CL_GLOBAL),
    CONSTANT(LOCAL_MEM_SIZE, cl_ulong, LOCAL_MEMORY_SIZE),
    CONSTANT(MAX_GLOBAL_VARIABLE_SIZE, size_t, 16 << 20),
    CONSTANT(GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, size_t, 16 << 20),
    CONSTANT(GENERIC_ADDRESS_SPACE_SUPPORT, cl_bool, CL_TRUE),
    CONSTANT(SVM_CAPABILITIES, cl_bitfield,
             CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_SYSTEM |
                 CL_DEVICE_SVM_ATOMICS),
    CONSTANT(ATOMIC_MEMORY_CAPABILITIES, cl_bitfield, ATOMICS),
    CONSTANT(ATOMIC_FENCE_CAPABILITIES, cl_bitfield, ATOMICS | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
    CONSTANT(PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, cl_uint, 0),
    CONSTANT(PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, cl_uint, 0),
    CONSTANT(PREFERRED_LOCAL_ATOMIC_ALIGNMENT, cl_uint, 0),

    CONSTANT(QUEUE_ON_HOST_PROPERTIES, cl_bitfield, QUEUE_PROPERTIES),
    CONSTANT(QUEUE_ON_DEVICE_PROPERTIES, cl_bitfield, QUEUE_PROPERTIES),
    CONSTANT(QUEUE_ON_DEVICE_PREFERRED_SIZE, cl_uint, PREFERRED_QUEUE_SIZE),
    CONSTANT(QUEUE_ON_DEVICE_MAX_SIZE, cl_uint, LARGEST_QUEUE_SIZE),
    CONSTANT(MAX_ON_DEVICE_QUEUES, cl_uint, 64),
    CONSTANT(MAX_ON_DEVICE_EVENTS, cl_uint, 1 << 16),
    CONSTANT(DEVICE_ENQUEUE_CAPABILITIES, cl_bitfield, CL_DEVICE_QUEUE_SUPPORTED | CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT),

    CONSTANT(PIPE_SUPPORT, cl_bool, CL_TRUE),
    CONSTANT(MAX_PIPE_ARGS, cl_uint, 16),
    CONSTANT(PIPE_MAX_ACTIVE_RESERVATIONS, cl_uint, 16),
    CONSTANT(PIPE_MAX_PACKET_SIZE, cl_uint, LARGEST_PACKET),

    CONSTANT(IMAGE_SUPPORT, cl_bool, CL_TRUE),
    CONSTANT(MAX_READ_IMAGE_ARGS, cl_uint, 128),
    CONSTANT(MAX_WRITE_IMAGE_ARGS, cl_uint, 128),
    CONSTANT(MAX_READ_WRITE_IMAGE_ARGS, cl_uint, 128),
    CONSTANT(MAX_SAMPLERS, cl_uint, 128),
    CONSTANT(IMAGE2D_MAX_WIDTH, size_t, LONGEST_2D_SIDE),
    CONSTANT(IMAGE2D_MAX_HEIGHT, size_t, LONGEST_2D_SIDE),
    CONSTANT(IMAGE3D_MAX_WIDTH, size_t, LONGEST_3D_SIDE),
    CONSTANT(IMAGE3D_MAX_HEIGHT, size_t, LONGEST_3D_SIDE),
    CONSTANT(IMAGE3D_MAX_DEPTH, size_t, LONGEST_3D_SIDE),
    CONSTANT(IMAGE_MAX_BUFFER_SIZE, size_t, LONGEST_BUFFER_IMAGE),
    CONSTANT(IMAGE_MAX_ARRAY_SIZE, size_t, MOST_LAYERS),
    CONSTANT(IMAGE_PITCH_ALIGNMENT, cl_uint, 1),
    CONSTANT(IMAGE_BASE_ADDRESS_ALIGNMENT, cl_uint, 1),

    CONSTANT(MAX_NUM_SUB_GROUPS, cl_uint, MOST_SUB_GROUPS),
    CONSTANT(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, cl_bool, CL_TRUE),

    /* What it lacks: partitions. */
    CONSTANT(PARENT_DEVICE, cl_device_id, 0),
    CONSTANT(PARTITION_MAX_SUB_DEVICES, cl_uint, 0),
    CONSTANT(PARTITION_PROPERTIES, cl_device_partition_property, 0),
    CONSTANT(PARTITION_AFFINITY_DOMAIN, cl_bitfield, 0),
};

static cl_int answer_constant(Query query, cl_device_info name)
{
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].name == name)
            return answer_bytes(query, &constants[i].value, constants[i].size); /* the low bytes come first */
    return CL_INVALID_VALUE;
}

/* In bytes. AVX has wide registers only for floating numbers, and AVX-512F only for elements of 4 bytes or more. */
static cl_uint register_size(MAYBE_UNUSED size_t element_size, MAYBE_UNUSED bool is_floating)
{
#ifdef __x86_64__
    if (element_size >= 4 ? __builtin_cpu_supports("avx512f") : __builtin_cpu_supports("avx512bw"))
        return 64;
    if (is_floating ? __builtin_cpu_supports("avx") : __builtin_cpu_supports("avx2"))
        return 32;
#endif
    return 16;
}

static cl_int answer_vector_width(Query query, size_t element_size, bool is_floating)
{
    enum { WIDEST_TYPE = 16 }; /* programs put the answer in a type's name, as in char16 */
    return ANSWER(query, cl_uint, MIN(register_size(element_size, is_floating) / element_size, WIDEST_TYPE));
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *size_out)
{
    if (device != &the_device)
        return CL_INVALID_DEVICE;
    Query query = {size, value, size_out};
    char line[LONGEST_LINE];
    switch (name) {
    case CL_DEVICE_PLATFORM: return ANSWER(query, cl_platform_id, &the_platform);
    case CL_DEVICE_NAME: return answer_text(query, processor_fact("model name", line, "CPU"));
    case CL_DEVICE_VENDOR: return answer_text(query, processor_fact("vendor_id", line, "unknown"));
    case CL_DEVICE_PROFILE: return clGetPlatformInfo(NULL, CL_PLATFORM_PROFILE, size, value, size_out);
    case CL_DEVICE_EXTENSIONS: return clGetPlatformInfo(NULL, CL_PLATFORM_EXTENSIONS, size, value, size_out);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return clGetPlatformInfo(NULL, CL_PLATFORM_EXTENSIONS_WITH_VERSION, size, value, size_out);
    case CL_DEVICE_VERSION: return answer_text(query, VERSION_TEXT);
    case CL_DRIVER_VERSION: return answer_text(query, CLEF_VERSION);
    case CL_DEVICE_OPENCL_C_VERSION: return answer_text(query, "OpenCL C 2.0 clef");
    case CL_DEVICE_OPENCL_C_FEATURES: return ANSWER(query, cl_name_version, DEVICE_FEATURES(AS_FEATURE));
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
        return ANSWER(query, cl_name_version, {VERSION(1, 0), "OpenCL C"}, {VERSION(1, 1), "OpenCL C"},
                      {VERSION(1, 2), "OpenCL C"}, {VERSION(2, 0), "OpenCL C"}, {VERSION(3, 0), "OpenCL C"},
                      {VERSION(3, 1), "OpenCL C"});
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return answer_text(query, "v0000-01-01-00"); /* none */
    case CL_DEVICE_IL_VERSION:
    case CL_DEVICE_BUILT_IN_KERNELS: return answer_text(query, "");
    case CL_DEVICE_ILS_WITH_VERSION:
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_PARTITION_TYPE: return answer_bytes(query, NULL, 0);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return ANSWER(query, size_t, LARGEST_GROUP, LARGEST_GROUP, LARGEST_GROUP);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return ANSWER(query, cl_uint, thread_count());
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
        return ANSWER(query, cl_uint, (cl_uint)strtoul(processor_fact("cpu MHz", line, "0"), NULL, 10));
    case CL_DEVICE_GLOBAL_MEM_SIZE: return ANSWER(query, cl_ulong, global_memory_size());
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return ANSWER(query, cl_ulong, largest_allocation());
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return ANSWER(query, cl_ulong, system_value(_SC_LEVEL2_CACHE_SIZE));
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: return answer_vector_width(query, sizeof(cl_char), false);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: return answer_vector_width(query, sizeof(cl_short), false);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT: return answer_vector_width(query, sizeof(cl_int), false);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: return answer_vector_width(query, sizeof(cl_long), false);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: return answer_vector_width(query, sizeof(cl_half), true);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return answer_vector_width(query, sizeof(cl_float), true);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return answer_vector_width(query, sizeof(cl_double), true);
    default: return answer_constant(query, name);
    }
}

/* A root device is not counted. */
cl_int clRetainDevice(cl_device_id device)
{
    return check_devices(1, &device);
}

cl_int clReleaseDevice(cl_device_id device)
{
    return check_devices(1, &device);
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong *device_time, cl_ulong *host_time)
{
    if (device != &the_device)
        return CL_INVALID_DEVICE;
    if (!device_time || !host_time)
        return CL_INVALID_VALUE;
    *device_time = *host_time = nanoseconds_now();
    return CL_SUCCESS;
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong *host_time)
{
    return clGetDeviceAndHostTimer(device, &(cl_ulong){0}, host_time);
}

/* The compiler holds nothing between builds. */
cl_int clUnloadPlatformCompiler(cl_platform_id platform)
{
    return platform == &the_platform ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int clUnloadCompiler(void)
{
    return CL_SUCCESS;
}
