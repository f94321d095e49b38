/* support/unicode/unicode.h: characters beyond ASCII: what C says about them, and how a message shows them. */
#ifndef CLEF_SUPPORT_UNICODE_UNICODE_H
#define CLEF_SUPPORT_UNICODE_UNICODE_H

#include "support/arena.h"
#include "support/buffer.h"

enum { LAST_CODE_POINT = 0x10FFFF, FIRST_HIGH_SURROGATE = 0xD800, FIRST_LOW_SURROGATE = 0xDC00 };
enum { FIRST_SUPPLEMENTARY = 0x10000 }; /* from here on UTF-16 takes two units */

static inline bool is_surrogate(uint32_t code)
{
    return code >= FIRST_HIGH_SURROGATE && code <= 0xDFFF;
}

/* 16 for what is no hexadecimal digit. */
static inline unsigned digit_value(char c)
{
    unsigned digit = (unsigned)(c - '0');
    unsigned letter = (unsigned)((c | 0x20) - 'a');
    return digit < 10 ? digit : letter < 6 ? letter + 10 : 16;
}

/* These two give the length in bytes of the character at `text`, or 0 if it is malformed. */
unsigned utf8_read(const char *text, uint32_t *code);
unsigned universal_name_decode(const char *text, uint32_t *code);
void utf8_write(Buffer *out, uint32_t code);

/* Whether a universal character name may stand for `code` (C17 6.4.3p2). */
bool unicode_is_nameable(uint32_t code);
bool unicode_is_allowed_in_name(uint32_t code, bool is_first);
/* Spaces beyond ASCII, and invisible characters. */
bool unicode_is_blank(uint32_t code);
/* Controls, and what is invisible or turns the direction of writing. */
bool unicode_is_unprintable(uint32_t code);
uint32_t unicode_terminal_width(uint32_t code);
/* For a message about the character at `text`: "U+00A0 (no-break space)", "'@'" or "byte 0xE9 (not UTF-8)". */
const char *describe_character(Arena *arena, const char *text);
/* The ASCII character that a word processor replaced with the one at `text`, or NULL. */
const char *ascii_look_alike(const char *text);

#endif
