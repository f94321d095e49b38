/* support/unicode/utf8.c: UTF-8. Overlong forms, surrogates and numbers past U+10FFFF are not characters. */
#include "support/unicode/utf8.h"

static size_t encoded_length(uint32_t code_point)
{
    return code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
}

size_t utf8_decode(const char *text, const char *end, uint32_t *code_point)
{
    uint8_t first = (uint8_t)*text;
    *code_point = first;
    if (first < 0x80)
        return 1;
    size_t length = first < 0xc0 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf8 ? 4 : 0;
    if (length == 0 || length > (size_t)(end - text))
        return 0;
    uint32_t value = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (text[i] & 0x3f);
    }
    if (encoded_length(value) != length || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *code_point = value;
    return length;
}

size_t utf8_encode(char *out, uint32_t code_point)
{
    size_t length = encoded_length(code_point);
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    out[0] = (char)(length == 1 ? code_point : (0xff00U >> length) | code_point);
    return length;
}
