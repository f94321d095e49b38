/* support/file.c: the loop around read(), which may give fewer bytes than were asked for. */
#include "support/file.h"

#include <errno.h>
#include <unistd.h>

enum { READ_STEP = 64 << 10 };

int file_read(int descriptor, size_t size, size_t most, Buffer *out)
{
    size_t total = 0;
    while (total <= most) {
        size_t step = total < size ? size - total : READ_STEP;
        ssize_t count = read(descriptor, buffer_reserve(out, step), step);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return count < 0 ? errno : 0;
        out->cursor += count;
        total += (size_t)count;
        if (total == size && total <= most)
            return 0;
    }
    out->cursor -= total - most;
    return EFBIG;
}
