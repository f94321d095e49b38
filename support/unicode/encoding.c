/* support/unicode/encoding.c: byte-order marks, UTF-16, line ends and end-of-file marks (C17 5.1.1.2, phase 1). */
#include "support/unicode/encoding.h"

#include "support/search.h"
#include "support/unicode/unicode.h"

enum { CONTROL_Z = 0x1A, REPLACEMENT_CHARACTER = 0xFFFD };

static bool starts_with_mark(const Buffer *text, const char *mark)
{
    return buffer_size(text) >= strlen(mark) && memcmp(text->start, mark, strlen(mark)) == 0;
}

static uint32_t utf16_unit(const char *bytes, bool is_big_endian)
{
    return (uint32_t)(uint8_t)bytes[!is_big_endian] << 8 | (uint8_t)bytes[is_big_endian];
}

static void convert_utf16(Buffer *text, bool is_big_endian)
{
    Buffer converted = {.heap = text->heap};
    buffer_reserve(&converted, buffer_size(text) / 2);
    for (const char *at = text->start + 2; text->cursor - at >= 2; at += 2) {
        uint32_t code = utf16_unit(at, is_big_endian);
        uint32_t next = text->cursor - at >= 4 ? utf16_unit(at + 2, is_big_endian) : 0;
        if (is_surrogate(code) && code < FIRST_LOW_SURROGATE && is_surrogate(next) && next >= FIRST_LOW_SURROGATE) {
            code = FIRST_SUPPLEMENTARY + ((code - FIRST_HIGH_SURROGATE) << 10) + (next - FIRST_LOW_SURROGATE);
            at += 2;
        }
        utf8_write(&converted, is_surrogate(code) ? REPLACEMENT_CHARACTER : code);
    }
    buffer_free(text);
    *text = converted;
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

void normalize_text(Buffer *text)
{
    if (starts_with_mark(text, "\xFF\xFE") || starts_with_mark(text, "\xFE\xFF"))
        convert_utf16(text, text->start[0] == '\xFE');
    else if (starts_with_mark(text, "\xEF\xBB\xBF"))
        drop_first_bytes(text, 3);
    while (text->cursor > text->start && is_end_mark(text->cursor[-1]))
        text->cursor--;
    convert_line_ends(text);
}
