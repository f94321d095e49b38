/* support/file.h: reading an open file to its end. Sources, cached programs and other programs' output all come in
 * this way. */
#ifndef CLEF_SUPPORT_FILE_H
#define CLEF_SUPPORT_FILE_H

#include "support/buffer.h"

enum { SIZE_UNKNOWN = 0 };

/* Appends what is left of the file to `out`. Knowing its `size` saves the last read(), which would only find the end.
 * Gives 0 or an errno. That is EFBIG if there are more than `most` bytes; `out` then has the first `most` of them. */
int file_read(int descriptor, size_t size, size_t most, Buffer *out);

#endif
