/* runtime/libc/streams.c: streams, by characters, lines and blocks (C17 7.21.7 to 7.21.10). */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/libc/host.h"

static FILE standard_streams[] = {{.descriptor = 0}, {.descriptor = 1}, {.descriptor = 2}};
FILE *stdin = &standard_streams[0], *stdout = &standard_streams[1], *stderr = &standard_streams[2];

static int fail_stream(FILE *stream, int result)
{
    stream->has_failed = true;
    return (int)__unless_failed(result);
}

int fgetc(FILE *stream)
{
    if (stream->pushed_count > 0)
        return stream->pushed[--stream->pushed_count];
    int c = stream->has_ended ? NO_MORE_BYTES : __get_byte(stream->descriptor);
    stream->has_ended = c == NO_MORE_BYTES;
    if (c < 0)
        return fail_stream(stream, c);
    return c == NO_MORE_BYTES ? EOF : c;
}

int getc(FILE *stream)
{
    return fgetc(stream);
}

int getchar(void)
{
    return fgetc(stdin);
}

int ungetc(int c, FILE *stream)
{
    if (c == EOF || stream->pushed_count == MOST_PUSHED_BACK)
        return EOF;
    stream->has_ended = false;
    return stream->pushed[stream->pushed_count++] = (unsigned char)c;
}

char *fgets(char *line, int size, FILE *stream)
{
    int length = 0;
    for (int c = 0; length < size - 1 && c != '\n' && (c = fgetc(stream)) != EOF;)
        line[length++] = (char)c;
    if (length == 0 && size != 1)
        return NULL;
    line[length] = '\0';
    return line;
}

ssize_t getline(char **line, size_t *capacity, FILE *stream)
{
    size_t length = 0;
    for (int c = 0; c != '\n' && (c = fgetc(stream)) != EOF;) {
        if (!*line || length + 2 > *capacity) {
            char *larger = realloc(*line, 2 * length + 120);
            if (!larger)
                return -1;
            *line = larger;
            *capacity = 2 * length + 120;
        }
        (*line)[length++] = (char)c;
        (*line)[length] = '\0';
    }
    return length > 0 ? (ssize_t)length : -1;
}

int fputc(int c, FILE *stream)
{
    int result = __put_byte(stream->descriptor, (unsigned char)c, false);
    return result < 0 ? fail_stream(stream, result) : (unsigned char)c;
}

int putc(int c, FILE *stream)
{
    return fputc(c, stream);
}

int putchar(int c)
{
    return fputc(c, stdout);
}

int fputs(const char *text, FILE *stream)
{
    size_t length = strlen(text);
    return fwrite(text, 1, length, stream) == length ? 1 : EOF;
}

int puts(const char *text)
{
    return fputs(text, stdout) == EOF ? EOF : fputc('\n', stdout);
}

size_t fread(void *items, size_t size, size_t count, FILE *stream)
{
    size_t done = 0;
    for (int c; done < size * count && (c = fgetc(stream)) != EOF;)
        ((char *)items)[done++] = (char)c;
    return size > 0 ? done / size : 0;
}

/* An item of several bytes may be a struct, whose padding was never set. */
size_t fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    for (size_t done = 0; done < size * count; done++) {
        int result = __put_byte(stream->descriptor, ((const unsigned char *)items)[done], size > 1);
        if (result < 0) {
            fail_stream(stream, result);
            return done / size;
        }
    }
    return size > 0 ? count : 0;
}

/* All streams are flushed, but this one must be open. */
int fflush(FILE *stream)
{
    if (stream && stream->descriptor < 0)
        return fail_stream(stream, -EBADF);
    return (int)__unless_failed(__flush());
}

int feof(FILE *stream)
{
    return stream->has_ended;
}

int ferror(FILE *stream)
{
    return stream->has_failed;
}

void clearerr(FILE *stream)
{
    stream->has_ended = stream->has_failed = false;
}

void perror(const char *prefix)
{
    bool has_prefix = prefix && *prefix;
    fprintf(stderr, "%s%s%s\n", has_prefix ? prefix : "", has_prefix ? ": " : "", strerror(errno));
}

/* The host keeps the streams in order and shows prompts in time, which is what programs want of these two. */
int setvbuf(FILE *stream, char *buffer, int mode, size_t size)
{
    (void)buffer, (void)mode, (void)size;
    return fflush(stream);
}

void setbuf(FILE *stream, char *buffer)
{
    setvbuf(stream, buffer, _IOFBF, BUFSIZ);
}
