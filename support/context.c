/* support/context.c: setting a context up, and bringing source into it. */
#include "support/context.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/encoding.h"
#include "support/limits.h"

enum { DEFAULT_ERROR_LIMIT = 20, READ_STEP = 64 << 10 };

void context_init(Context *context)
{
    *context = (Context){
        .arena.heap = &context->heap,
        .names.arena = &context->arena,
        .sources.arena = &context->arena,
        .diagnostics = {.arena = &context->arena, .sources = &context->sources, .error_limit = DEFAULT_ERROR_LIMIT},
    };
}

void context_release(Context *context)
{
    heap_release(&context->heap);
}

static SourceFile *add_buffer(Context *context, const char *path, Buffer *text, Loc included_from)
{
    normalize_text(text);
    memset(buffer_reserve(text, SOURCE_PADDING), 0, SOURCE_PADDING);
    SourceFile *file = sources_add_file(&context->sources, path, text->start, buffer_size(text), included_from);
    if (!file)
        REPORT(&context->diagnostics, included_from, source_too_large, .text = path);
    return file;
}

SourceFile *context_add_text(Context *context, const char *path, const char *text, size_t size, Loc included_from)
{
    Buffer copy = {.heap = &context->heap};
    buffer_reserve(&copy, size + SOURCE_PADDING);
    buffer_bytes(&copy, text, size);
    return add_buffer(context, path, &copy, included_from);
}

/* Returns 0 or an errno. */
static int read_all(int descriptor, Buffer *text)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (status.st_size > LIMIT_SOURCE_BYTES)
        return EFBIG;
    size_t step = status.st_size > 0 ? (size_t)status.st_size : READ_STEP;
    while (buffer_size(text) <= LIMIT_SOURCE_BYTES) {
        ssize_t count = read(descriptor, buffer_reserve(text, step + SOURCE_PADDING), step);
        if (count < 0 && errno != EINTR)
            return errno;
        text->cursor += MAX(count, 0);
        if (count == 0 || (S_ISREG(status.st_mode) && buffer_size(text) == (size_t)status.st_size))
            return 0;
    }
    return EFBIG;
}

SourceFile *context_add_file(Context *context, const char *path, Loc included_from)
{
    bool is_stdin = strcmp(path, "-") == 0;
    Buffer text = {.heap = &context->heap};
    int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    int error = descriptor < 0 ? errno : read_all(descriptor, &text);
    if (descriptor >= 0 && !is_stdin)
        close(descriptor);
    if (error == EFBIG)
        REPORT(&context->diagnostics, included_from, source_too_large, .text = path);
    if (error)
        REPORT(&context->diagnostics, included_from, cannot_read_file, .text = path, .other_text = strerror(error));
    return add_buffer(context, is_stdin ? "<stdin>" : path, &text, included_from);
}
