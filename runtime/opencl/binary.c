/* runtime/opencl/binary.c: program binaries, and the loading of machine code. A binary holds IR, so it serves on any
 * x86-64 processor; the machine code for this one comes from the cache. */
#define _GNU_SOURCE /* memfd_create() */
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/opencl/program.h"
#include "support/digest.h"

/* It changes whenever the IR of an older binary would no longer fit the device library or the engine. */
enum { BINARY_VERSION = 1 };

typedef struct BinaryHeader {
    char magic[8];
    uint32_t version;
    uint16_t type, gives_detailed_errors;
    Digest digest; /* of the fields above, and of the IR */
} BinaryHeader;

static BinaryHeader header_for(uint16_t type, uint16_t gives_detailed_errors, const void *ir, size_t size)
{
    BinaryHeader header = {"clef-cl", BINARY_VERSION, type, gives_detailed_errors, 0};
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
    BinaryHeader header = header_for((uint16_t)build->binary_type, build->gives_detailed_errors, build->ir, size);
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
    BinaryHeader expected = header_for(header.type, header.gives_detailed_errors, ir, size - sizeof header);
    if (memcmp(&header, &expected, sizeof header) != 0)
        return CL_INVALID_BINARY;
    build->binary_type = header.type;
    build->gives_detailed_errors = header.gives_detailed_errors;
    build->ir = strndup(ir, size - sizeof header);
    return build->ir ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

/* dlopen() gives the library that it already has for a path, but each program needs variables of its own, and the
 * descriptor's number will be used again. So the path also spells a serial number, in steps that lead nowhere. */
static void *open_afresh(int descriptor)
{
    static atomic_ulong next_serial;
    char path[200] = "/proc/self/fd/", *end = path + strlen(path);
    for (unsigned long serial = next_serial++; serial > 0; serial /= 2)
        end = stpcpy(end, serial % 2 ? "./" : "/");
    snprintf(end, sizeof path - (size_t)(end - path), "%d", descriptor);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

const char *load_machine_code(Build *build, const void *code, size_t size)
{
    int descriptor = memfd_create("clef-program", MFD_CLOEXEC);
    if (descriptor < 0)
        return strerror(errno);
    bool is_written = write(descriptor, code, size) == (ssize_t)size;
    build->library = is_written ? open_afresh(descriptor) : NULL;
    close(descriptor);
    build->info = build->library ? dlsym(build->library, "clef_program") : NULL;
    if (!build->info)
        return is_written ? dlerror() : "there is not enough memory for the machine code";
    program_connect(build->info);
    return NULL;
}

void build_free(Build *build)
{
    free(build->options);
    free(build->log);
    free(build->ir);
    if (build->library)
        dlclose(build->library);
}
