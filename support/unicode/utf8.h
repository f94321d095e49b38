/* support/unicode/utf8.h: one character from UTF-8, and into it. */
#ifndef CLEF_SUPPORT_UNICODE_UTF8_H
#define CLEF_SUPPORT_UNICODE_UTF8_H

#include "support/compiler.h"

enum { UTF8_LONGEST = 4 };

/* The length of the character at `text`, which is before `end`; 0 if the bytes there are not UTF-8. */
size_t utf8_decode(const char *text, const char *end, uint32_t *code_point);
/* Returns the number of bytes written. */
size_t utf8_encode(char *out, uint32_t code_point);

#endif
