/* runtime/libc/files.c: opening, closing and moving in files (C17 7.21.4, 7.21.5 and 7.21.9). A FILE is a block from
 * malloc(), so a use after fclose() is found. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/libc/host.h"

long __unless_failed(long result)
{
    if (result < 0)
        errno = (int)-result;
    return result < 0 ? -1 : result;
}

static FILE *stream_for(int descriptor)
{
    FILE *stream = __unless_failed(descriptor) >= 0 ? calloc(1, sizeof *stream) : NULL;
    if (stream)
        stream->descriptor = descriptor;
    return stream;
}

FILE *fopen(const char *path, const char *mode)
{
    return stream_for(__open_file(path, mode));
}

FILE *tmpfile(void)
{
    return stream_for(__open_temporary_file());
}

static int close_descriptor(FILE *stream)
{
    int descriptor = stream->descriptor;
    *stream = (FILE){.descriptor = -1};
    return (int)__unless_failed(descriptor >= 0 && descriptor <= 2 ? __flush() : __close_file(descriptor));
}

int fclose(FILE *stream)
{
    int result = close_descriptor(stream);
    if (__block_size(stream) > 0)
        free(stream);
    return result;
}

FILE *freopen(const char *path, const char *mode, FILE *stream)
{
    if (!path) /* no mode makes a difference here */
        return stream;
    close_descriptor(stream);
    stream->descriptor = (int)__unless_failed(__open_file(path, mode));
    return stream->descriptor >= 0 ? stream : NULL;
}

int fseek(FILE *stream, long offset, int origin)
{
    if (__unless_failed(__seek(stream->descriptor, offset - (origin == SEEK_CUR ? stream->pushed_count : 0), origin)) <
        0)
        return -1;
    stream->pushed_count = 0;
    stream->has_ended = false;
    return 0;
}

long ftell(FILE *stream)
{
    long position = __unless_failed(__seek(stream->descriptor, 0, SEEK_CUR));
    return position < 0 ? -1 : position - stream->pushed_count;
}

void rewind(FILE *stream)
{
    fseek(stream, 0, SEEK_SET);
    stream->has_failed = false;
}

int remove(const char *path)
{
    return (int)__unless_failed(__remove_file(path));
}

int rename(const char *from, const char *to)
{
    return (int)__unless_failed(__rename_file(from, to));
}
