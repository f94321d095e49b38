/* support/literal/literal.h: the values of numbers, character constants and strings, from their spellings (C17 6.4.4,
 * 6.4.5). `#if` and sema share it, so it knows no types. Each reader reports what is wrong at `loc`, and then returns
 * false. */
#ifndef CLEF_SUPPORT_LITERAL_LITERAL_H
#define CLEF_SUPPORT_LITERAL_LITERAL_H

#include "support/context.h"
#include "support/real/real.h"

typedef enum FloatSuffix {
    FLOAT_SUFFIX_NONE,
    FLOAT_SUFFIX_F,
    FLOAT_SUFFIX_H,
    FLOAT_SUFFIX_L,
    FLOAT_SUFFIX_F16,
    FLOAT_SUFFIX_F32,
    FLOAT_SUFFIX_F64,
    FLOAT_SUFFIX_F32X,
    FLOAT_SUFFIX_F64X,
    FLOAT_SUFFIX_F128, /* also q */
} FloatSuffix;

typedef struct Number {
    bool is_floating, is_imaginary;
    uint8_t radix; /* 2, 8, 10 or 16 */

    bool is_unsigned;   /* an integer has the suffix u */
    uint8_t long_count; /* and 0, 1 or 2 of l */
    uint64_t value;     /* one that needs more than 64 bits is an error */

    /* A floating constant is `value`, which holds its first digits, times 10 to the power `exponent`: 1.25 is 125 and
     * -2. For a hexadecimal constant the power is of 2. */
    int64_t exponent;
    uint32_t dropped_digits; /* those that `value` had no room for */
    FloatSuffix float_suffix;
    const char *digits, *digits_end; /* all between any 0x and the exponent */
} Number;

bool literal_read_number(Context *context, Loc loc, const char *spelling, size_t length, Number *number);

/* A floating constant, rounded to nearest in `format`. Warns if that makes it infinite or zero. */
Real literal_float_value(Context *context, Loc loc, const Number *number, RealFormat format);

typedef enum Encoding { ENCODING_PLAIN, ENCODING_UTF8, ENCODING_UTF16, ENCODING_UTF32, ENCODING_WIDE } Encoding;

/* By the prefix of a character constant or a string: none, u8, u, U or L. */
Encoding literal_encoding(const char *spelling);

/* wchar_t has 32 bits on every target. */
static inline unsigned encoding_unit_size(Encoding encoding)
{
    if (encoding == ENCODING_PLAIN || encoding == ENCODING_UTF8)
        return 1;
    return encoding == ENCODING_UTF16 ? 2 : 4;
}

typedef struct Character {
    Encoding encoding;
    bool is_multiple; /* as 'ab' is, whose type is int in C++ too */
    int64_t value;    /* extended as the target's char or wchar_t is */
} Character;

bool literal_read_character(Context *context, Loc loc, const char *spelling, size_t length, Character *character);

/* Appends a string's little-endian code units to `out`, without a last zero. `encoding` need not be the spelling's own:
 * it is that of the whole, when strings are joined. */
bool literal_read_string(Context *context, Loc loc, const char *spelling, size_t length, Encoding encoding,
                         Buffer *out);

#endif
