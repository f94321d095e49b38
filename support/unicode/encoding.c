/* support/unicode/encoding.c: byte-order marks, UTF-16, line ends and end-of-file marks (C17 5.1.1.2, phase 1). */
#include "support/unicode/encoding.h"

#include <iconv.h>

#include "support/search.h"
#include "support/unicode/unicode.h"

enum { CONTROL_Z = 0x1A, REPLACEMENT_CHARACTER = 0xFFFD };

static bool starts_with_mark(const Buffer *text, const char *mark)
{
    return buffer_size(text) >= strlen(mark) && memcmp(text->start, mark, strlen(mark)) == 0;
}

/* Half a surrogate pair becomes U+FFFD, the replacement character, and an odd last byte is dropped. */
static bool convert_utf16(Buffer *text, const char *encoding)
{
    enum { UNIT_SIZE = 2, MOST_BYTES_FOR_UNIT = 3 };
    char *rest = text->start + UNIT_SIZE; /* after the byte-order mark */
    size_t left = buffer_size(text) - UNIT_SIZE;
    Buffer converted = {.heap = text->heap};
    buffer_reserve(&converted, buffer_size(text) / UNIT_SIZE * MOST_BYTES_FOR_UNIT);

    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1)
        return false;
    while (left >= UNIT_SIZE) {
        size_t room = (size_t)(converted.limit - converted.cursor);
        iconv(converter, &rest, &left, &converted.cursor, &room);
        if (left >= UNIT_SIZE) {
            utf8_write(&converted, REPLACEMENT_CHARACTER);
            rest += UNIT_SIZE;
            left -= UNIT_SIZE;
        }
    }
    iconv_close(converter);
    buffer_free(text);
    *text = converted;
    return true;
}

static void drop_first_bytes(Buffer *text, size_t count)
{
    memmove(text->start, text->start + count, buffer_size(text) - count);
    text->cursor -= count;
}

/* CR CR LF, which comes of converting a file twice, is one line end too. */
static void convert_line_ends(Buffer *text)
{
    char *out = (char *)search_for("\r", text->start, text->cursor);
    for (const char *at = out; at < text->cursor; at++) {
        ptrdiff_t left = text->cursor - at;
        if (*at != '\r')
            *out++ = *at;
        else if (!(left > 1 && at[1] == '\n') && !(left > 2 && at[1] == '\r' && at[2] == '\n'))
            *out++ = '\n';
    }
    text->cursor = out;
}

static bool is_end_mark(char c)
{
    return c == '\0' || c == CONTROL_Z;
}

bool is_normal_text(const char *text, size_t size)
{
    const char *end = text + size;
    return size == 0 || ((uint8_t)text[0] < 0x80 && !is_end_mark(end[-1]) && search_for("\r", text, end) == end);
}

bool normalize_text(Buffer *text)
{
    const char *utf16 = starts_with_mark(text, "\xFF\xFE")   ? "UTF-16LE"
                        : starts_with_mark(text, "\xFE\xFF") ? "UTF-16BE"
                                                             : NULL;
    if (utf16 && !convert_utf16(text, utf16))
        return false;
    if (!utf16 && starts_with_mark(text, "\xEF\xBB\xBF"))
        drop_first_bytes(text, 3);
    while (text->cursor > text->start && is_end_mark(text->cursor[-1]))
        text->cursor--;
    convert_line_ends(text);
    return true;
}
