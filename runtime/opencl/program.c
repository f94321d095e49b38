/* runtime/opencl/program.c: OpenCL API, "Creating Program Objects" and "Program Object Queries". */
#include "runtime/opencl/program.h"

static void destroy_program(Object *object)
{
    cl_program program = (cl_program)object;
    free(program->source);
    build_free(&program->build);
}

cl_program program_new(cl_context context)
{
    cl_program program = object_new(KIND_PROGRAM, sizeof *program, context, destroy_program);
    if (program)
        program->build.status = CL_BUILD_NONE;
    return program;
}

/* A length that counts the NUL is a common slip, and harmless. */
static size_t piece_length(const char **pieces, const size_t *lengths, cl_uint index)
{
    return strnlen(pieces[index], lengths && lengths[index] ? lengths[index] : PTRDIFF_MAX);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **pieces, const size_t *lengths,
                                     cl_int *error_out)
{
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    if (count == 0 || !pieces)
        return fail(CL_INVALID_VALUE, error_out);
    size_t size = 1;
    for (cl_uint i = 0; i < count; i++) {
        if (!pieces[i])
            return fail(CL_INVALID_VALUE, error_out);
        size += piece_length(pieces, lengths, i);
    }
    cl_program program = program_new(context);
    if (!program || !(program->source = calloc(size, 1))) {
        object_release(program);
        return fail(CL_OUT_OF_HOST_MEMORY, error_out);
    }
    char *end = program->source;
    for (cl_uint i = 0; i < count; i++)
        end = stpncpy(end, pieces[i], piece_length(pieces, lengths, i));
    return succeed(program, error_out);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint device_count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                                     cl_int *error_out)
{
    if (!is_a(KIND_CONTEXT, context))
        return fail(CL_INVALID_CONTEXT, error_out);
    cl_int error = devices && sizes && binaries ? check_devices(device_count, devices) : CL_INVALID_VALUE;
    cl_program program = error ? NULL : program_new(context);
    if (!program)
        return fail(error ? error : CL_OUT_OF_HOST_MEMORY, error_out);
    for (cl_uint i = 0; i < device_count; i++) { /* the one device may be listed several times */
        free(program->build.ir);
        program->build.ir = NULL;
        cl_int status =
            sizes[i] && binaries[i] ? binary_read(&program->build, binaries[i], sizes[i]) : CL_INVALID_VALUE;
        error = error ? error : status;
        if (statuses)
            statuses[i] = status;
    }
    if (!error)
        return succeed(program, error_out);
    object_release(program);
    return fail(error, error_out);
}

cl_int clRetainProgram(cl_program program)
{
    return retain_handle(KIND_PROGRAM, program);
}

cl_int clReleaseProgram(cl_program program)
{
    return release_handle(KIND_PROGRAM, program);
}

static cl_int answer_kernel_names(Query query, const ProgramInfo *info)
{
    size_t size = 1;
    for (size_t i = 0; i < info->kernel_count; i++)
        size += strlen(info->kernels[i]->name) + 1;
    char *names = calloc(size, 1), *end = names;
    if (!names)
        return CL_OUT_OF_HOST_MEMORY;
    for (size_t i = 0; i < info->kernel_count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? ";" : ""), info->kernels[i]->name);
    cl_int error = answer_text(query, names);
    free(names);
    return error;
}

/* The caller's array says where the binary is to go. */
static cl_int answer_binaries(Query query, const Build *build)
{
    unsigned char **binaries = query.value;
    if (binaries && query.size < sizeof *binaries)
        return CL_INVALID_VALUE;
    if (binaries && *binaries && build->ir)
        binary_write(build, *binaries);
    return answer_bytes((Query){.size_out = query.size_out}, NULL, sizeof *binaries);
}

static cl_int answer_for_program(Query query, cl_program program, cl_program_info name)
{
    const ProgramInfo *info = program->build.info;
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return ANSWER(query, cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT: return ANSWER(query, cl_context, program->object.context);
    case CL_PROGRAM_NUM_DEVICES: return ANSWER(query, cl_uint, 1);
    case CL_PROGRAM_DEVICES: return ANSWER(query, cl_device_id, &the_device);
    case CL_PROGRAM_SOURCE: return answer_text(query, program->source);
    case CL_PROGRAM_IL: return answer_bytes(query, NULL, 0);
    case CL_PROGRAM_BINARY_SIZES: return ANSWER(query, size_t, binary_size(&program->build));
    case CL_PROGRAM_BINARIES: return answer_binaries(query, &program->build);
    case CL_PROGRAM_NUM_KERNELS:
        return info ? ANSWER(query, size_t, info->kernel_count) : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_KERNEL_NAMES: return info ? answer_kernel_names(query, info) : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        return info ? ANSWER(query, cl_bool, CL_FALSE) : CL_INVALID_PROGRAM_EXECUTABLE;
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_a(KIND_PROGRAM, program))
        return CL_INVALID_PROGRAM;
    object_lock(program);
    cl_int error = answer_for_program((Query){size, value, size_out}, program, name);
    object_unlock(program);
    return error;
}

static cl_int answer_for_build(Query query, const Build *build, cl_program_build_info name)
{
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return ANSWER(query, cl_build_status, build->status);
    case CL_PROGRAM_BUILD_OPTIONS: return answer_text(query, build->options);
    case CL_PROGRAM_BUILD_LOG: return answer_text(query, build->log);
    case CL_PROGRAM_BINARY_TYPE: return ANSWER(query, cl_program_binary_type, build->binary_type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
        return ANSWER(query, size_t, build->info ? build->info->variables_size : 0);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                             void *value, size_t *size_out)
{
    if (!is_a(KIND_PROGRAM, program))
        return CL_INVALID_PROGRAM;
    if (device != &the_device)
        return CL_INVALID_DEVICE;
    object_lock(program);
    cl_int error = answer_for_build((Query){size, value, size_out}, &program->build, name);
    object_unlock(program);
    return error;
}
