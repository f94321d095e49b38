/* runtime/opencl/binary.c: program binaries, and the loading of machine code. A binary holds IR, so it serves on any
 * x86-64 processor; the machine code for this one comes from the cache. */
#define _GNU_SOURCE /* memfd_create() */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/opencl/program.h"
#include "support/digest.h"

/* It changes whenever the IR of an older binary would no longer fit the device library or the engine. */
enum { BINARY_VERSION = 1 };

enum { GIVES_DETAILED_ERRORS = 1, NEEDS_UNIFORM_GROUPS = 2 };

typedef struct BinaryHeader {
    char magic[8];
    uint32_t version;
    uint16_t type, flags;
    Digest digest; /* of the fields above, and of the IR */
} BinaryHeader;

static BinaryHeader header_for(uint16_t type, uint16_t flags, const void *ir, size_t size)
{
    BinaryHeader header = {"clef-cl", BINARY_VERSION, type, flags, 0};
    header.digest = digest_more(digest_more(EMPTY_DIGEST, &header, offsetof(BinaryHeader, digest)), ir, size);
    return header;
}

size_t binary_size(const Build *build)
{
    return build->ir ? sizeof(BinaryHeader) + strlen(build->ir) : 0;
}

void binary_write(const Build *build, unsigned char *binary)
{
    size_t size = strlen(build->ir);
    uint16_t flags = (build->gives_detailed_errors ? GIVES_DETAILED_ERRORS : 0) |
                     (build->needs_uniform_groups ? NEEDS_UNIFORM_GROUPS : 0);
    BinaryHeader header = header_for((uint16_t)build->binary_type, flags, build->ir, size);
    memcpy(binary, &header, sizeof header);
    memcpy(binary + sizeof header, build->ir, size);
}

cl_int binary_read(Build *build, const unsigned char *binary, size_t size)
{
    BinaryHeader header;
    if (size <= sizeof header)
        return CL_INVALID_BINARY;
    memcpy(&header, binary, sizeof header);
    const char *ir = (const char *)binary + sizeof header;
    BinaryHeader expected = header_for(header.type, header.flags, ir, size - sizeof header);
    if (memcmp(&header, &expected, sizeof header) != 0)
        return CL_INVALID_BINARY;
    build->binary_type = header.type;
    build->gives_detailed_errors = header.flags & GIVES_DETAILED_ERRORS;
    build->needs_uniform_groups = header.flags & NEEDS_UNIFORM_GROUPS;
    build->ir = strndup(ir, size - sizeof header);
    return build->ir ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

/* dlopen() gives the library that it already has for a path, but each program needs variables of its own, and the
 * descriptors' numbers will be used again. So the path also spells a serial number in binary, with "./" for 1 and "/"
 * for 0. Neither changes which file it names. */
static void *open_afresh(const char *process, int folder, int descriptor)
{
    static atomic_ulong next_serial;
    char path[200], *end = path + snprintf(path, sizeof path, "/proc/%s/fd/%d/", process, folder);
    for (unsigned long serial = next_serial++; serial > 0; serial /= 2)
        end = stpcpy(end, serial % 2 ? "./" : "/");
    snprintf(end, sizeof path - (size_t)(end - path), "%d", descriptor);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

/* A debugger opens a library by the path that it was loaded from, and hangs if that is a pipe or a terminal. So the
 * path must not say "self", and must lead nowhere once `descriptor` has become something else: it goes through a second
 * descriptor, of the folder of descriptors itself. */
static const char *load_descriptor(Build *build, int descriptor)
{
    char process[16] = "";
    int folder = open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return strerror(errno);
    if (readlink("/proc/self", process, sizeof process - 1) > 0)
        build->library = open_afresh(process, folder, descriptor);
    close(folder);
    build->info = build->library ? dlsym(build->library, "clef_program") : NULL;
    if (!build->info)
        return *process ? dlerror() : "/proc/self cannot be read";
    program_connect(build->info);
    return NULL;
}

const char *load_machine_code(Build *build, const void *code, size_t size)
{
    int descriptor = memfd_create("clef-program", MFD_CLOEXEC);
    if (descriptor < 0)
        return strerror(errno);
    bool is_written = write(descriptor, code, size) == (ssize_t)size;
    const char *problem =
        is_written ? load_descriptor(build, descriptor) : "there is not enough memory for the machine code";
    close(descriptor);
    return problem;
}

void load_library_file(Build *build, const char *path)
{
    build->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    build->info = build->library ? dlsym(build->library, "clef_program") : NULL;
    if (build->info)
        program_connect(build->info);
}

void build_free(Build *build)
{
    free(build->options);
    free(build->log);
    free(build->ir);
    clef_result_free(build->interpreted);
    if (build->library)
        dlclose(build->library);
    if (build->library_file)
        unlink(build->library_file);
    free(build->library_file);
}
