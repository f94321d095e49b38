/* support/unicode/encoding.h: from a file's bytes, as an editor saved them, to the one form that scanners read. */
#ifndef CLEF_SUPPORT_UNICODE_ENCODING_H
#define CLEF_SUPPORT_UNICODE_ENCODING_H

#include "support/buffer.h"

/* Leaves UTF-8 with LF line ends, without a byte-order mark and without NULs or Ctrl-Zs at the end. Bytes that are
 * not UTF-8 stay as they are: they do no harm in a comment or a plain string.
 * Gives false if the text is UTF-16 and the C library has no converter for that. */
bool normalize_text(Buffer *text);
/* Whether normalize_text() would surely leave this as it is. */
bool is_normal_text(const char *text, size_t size);

#endif
