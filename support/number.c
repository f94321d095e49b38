/* support/number.c: integer and floating constants (C17 6.4.4.1, 6.4.4.2); declared in literal.h. */
#include "support/literal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "support/half.h"
#include "support/powers.h"
#include "support/unicode.h"

typedef struct NumberReader {
    Context *context;
    Loc loc;
    const char *cursor, *end;
} NumberReader;

#define FAIL(reader, ...) (REPORT(&(reader)->context->diagnostics, (reader)->loc, __VA_ARGS__), false)

/* The character `ahead` of the cursor, in lower case if it is a letter; NUL past the end. */
static char peek(const NumberReader *reader, ptrdiff_t ahead)
{
    if (reader->end - reader->cursor <= ahead)
        return '\0';
    char c = reader->cursor[ahead];
    return (char)(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
}

static bool accept(NumberReader *reader, char c)
{
    bool is_there = peek(reader, 0) == c;
    reader->cursor += is_there;
    return is_there;
}

static bool skip_digits(NumberReader *reader, unsigned radix)
{
    const char *first = reader->cursor;
    while (reader->cursor < reader->end && digit_value(*reader->cursor) < radix)
        reader->cursor++;
    return reader->cursor != first;
}

static uint8_t read_radix(NumberReader *reader)
{
    if (*reader->cursor != '0')
        return 10;
    bool is_hex = peek(reader, 1) == 'x' && digit_value(peek(reader, peek(reader, 2) == '.' ? 3 : 2)) < 16;
    bool is_binary = peek(reader, 1) == 'b' && digit_value(peek(reader, 2)) < 2;
    if (!is_hex && !is_binary)
        return 8;
    reader->cursor += 2;
    return is_hex ? 16 : 2;
}

static void accept_imaginary(NumberReader *reader, Number *number)
{
    number->is_imaginary = number->is_imaginary || accept(reader, 'i') || accept(reader, 'j');
}

static bool check_suffix(NumberReader *reader, const char *suffix, const Number *number)
{
    return reader->cursor == reader->end ||
           FAIL(reader, invalid_number_suffix, .other_text = number->is_floating ? "floating" : "integer",
                .text = arena_string(&reader->context->arena, suffix, (size_t)(reader->end - suffix)));
}

static bool read_integer_suffix(NumberReader *reader, Number *number)
{
    const char *suffix = reader->cursor;
    for (const char *before = NULL; reader->cursor < reader->end && reader->cursor != before;) {
        before = reader->cursor;
        number->is_unsigned = number->is_unsigned || accept(reader, 'u');
        if (!number->long_count && accept(reader, 'l'))
            number->long_count =
                peek(reader, 0) && reader->cursor[0] == reader->cursor[-1] && accept(reader, 'l') ? 2 : 1;
        accept_imaginary(reader, number);
    }
    return check_suffix(reader, suffix, number);
}

static bool read_integer(NumberReader *reader, const char *digits, Number *number)
{
    bool overflows = false;
    for (const char *at = digits; at < reader->cursor; at++) {
        if (digit_value(*at) >= number->radix)
            return FAIL(reader, invalid_digit, .count = *at - '0',
                        .text = number->radix == 8 ? "an octal" : "a binary");
        overflows |= __builtin_mul_overflow(number->value, number->radix, &number->value);
        overflows |= __builtin_add_overflow(number->value, digit_value(*at), &number->value);
    }
    return read_integer_suffix(reader, number) && (!overflows || FAIL(reader, integer_too_large));
}

static FloatSuffix read_float_suffix(NumberReader *reader)
{
    static const struct {
        char text[5];
        uint8_t suffix;
    } suffixes[] = {
        {"f32x", FLOAT_SUFFIX_F32X}, {"f64x", FLOAT_SUFFIX_F64X}, {"f128", FLOAT_SUFFIX_F128},
        {"f16", FLOAT_SUFFIX_F16},   {"f32", FLOAT_SUFFIX_F32},   {"f64", FLOAT_SUFFIX_F64},
        {"f", FLOAT_SUFFIX_F},       {"h", FLOAT_SUFFIX_H},       {"l", FLOAT_SUFFIX_L},
        {"q", FLOAT_SUFFIX_F128},
    };
    if (reader->end - reader->cursor == 1 && accept(reader, 'f'))
        return FLOAT_SUFFIX_F;
    for (size_t i = 0; i < COUNT_OF(suffixes) && reader->cursor < reader->end; i++) {
        ptrdiff_t length = 0;
        while (suffixes[i].text[length] && suffixes[i].text[length] == peek(reader, length))
            length++;
        if (!suffixes[i].text[length]) {
            reader->cursor += length;
            return suffixes[i].suffix;
        }
    }
    return FLOAT_SUFFIX_NONE;
}

static char exponent_letter(unsigned radix)
{
    return radix == 16 ? 'p' : 'e';
}

static bool read_floating(NumberReader *reader, const char *spelling, Number *number)
{
    number->is_floating = true;
    number->radix = MAX(number->radix, 10);
    if (accept(reader, '.'))
        skip_digits(reader, number->radix);
    if (accept(reader, exponent_letter(number->radix))) {
        if (!accept(reader, '+'))
            accept(reader, '-');
        if (!skip_digits(reader, 10))
            return FAIL(reader, exponent_without_digits);
    } else if (number->radix == 16) {
        return FAIL(reader, hex_float_without_exponent);
    }
    const char *suffix = reader->cursor;
    number->digits = spelling;
    number->digits_length = (uint32_t)(suffix - spelling);
    accept_imaginary(reader, number);
    number->float_suffix = read_float_suffix(reader);
    accept_imaginary(reader, number);
    return check_suffix(reader, suffix, number);
}

static NOINLINE bool read_any_number(NumberReader *reader, Number *number)
{
    const char *spelling = reader->cursor;
    number->radix = read_radix(reader);
    const char *digits = reader->cursor;
    skip_digits(reader, MAX(number->radix, 10));
    char next = peek(reader, 0);
    if (number->radix != 2 && (next == '.' || next == exponent_letter(number->radix)))
        return read_floating(reader, spelling, number);
    return read_integer(reader, digits, number);
}

bool literal_read_number(Context *context, Loc loc, const char *spelling, size_t length, Number *number)
{
    /* Most constants are indexes of one digit. */
    if (length == 1) {
        *number = (Number){.radix = *spelling == '0' ? 8 : 10, .value = (uint64_t)(*spelling - '0')};
        return true;
    }
    *number = (Number){0};
    return read_any_number(&(NumberReader){context, loc, spelling, spelling + length}, number);
}

/* A floating constant as an integer times a power of 10, or of 2 if it is hexadecimal. */
typedef struct Scaled {
    uint64_t integer; /* UINT64_MAX if it is too long */
    int64_t exponent;
    const char *exponent_text; /* where the digits end */
} Scaled;

static Scaled scale(const Number *number)
{
    const int64_t beyond_any_format = (int64_t)1 << 40;
    const char *at = number->digits + (number->radix == 16 ? 2 : 0);
    const char *end = number->digits + number->digits_length;
    Scaled scaled = {0};
    int step = 0;
    for (; at < end && (*at | 0x20) != exponent_letter(number->radix); at++) {
        if (*at == '.') {
            step = number->radix == 16 ? 4 : 1;
            continue;
        }
        scaled.integer = scaled.integer >> 59 ? UINT64_MAX : scaled.integer * number->radix + digit_value(*at);
        scaled.exponent -= step;
    }
    scaled.exponent_text = at;
    int64_t written = 0;
    for (; at < end; at++)
        if (*at >= '0' && *at <= '9')
            written = MIN(written * 10 + (*at - '0'), beyond_any_format);
    scaled.exponent += scaled.exponent_text < end && scaled.exponent_text[1] == '-' ? -written : written;
    return scaled;
}

/* Whether a double that is off by a unit or two still rounds to the right float. */
static bool is_far_from_float_tie(double value)
{
    const uint64_t tie = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1), margin = 4;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & (2 * tie - 1)) - (tie - margin) > 2 * margin;
}

/* If the integer and the power of ten are both exact as doubles, one operation rounds correctly (Clinger). */
static bool convert_quickly(Scaled scaled, FloatFormat format, long double *value)
{
    uint64_t power = (uint64_t)llabs(scaled.exponent);
    if (power >= COUNT_OF(exact_powers_of_ten) || scaled.integer == UINT64_MAX)
        return false;
    double integer = (double)scaled.integer;
    double near = scaled.exponent < 0 ? integer / exact_powers_of_ten[power] : integer * exact_powers_of_ten[power];
    if (format == FLOAT_FORMAT_SINGLE && near <= FLT_MAX && is_far_from_float_tie(near))
        *value = (float)near;
    else if (format == FLOAT_FORMAT_DOUBLE && scaled.integer >> DBL_MANT_DIG == 0)
        *value = near;
    else
        return false;
    return true;
}

/* The C library is given no decimal point, since the program that hosts clef may have set a locale with another. */
static long double convert_with_library(Heap *heap, const Number *number, Scaled scaled, FloatFormat format)
{
    Buffer buffer = {.heap = heap};
    for (const char *at = number->digits; at < scaled.exponent_text; at++)
        if (*at != '.')
            buffer_char(&buffer, *at);
    buffer_char(&buffer, exponent_letter(number->radix));
    buffer_signed(&buffer, scaled.exponent);
    const char *text = buffer_text(&buffer);
    long double value = format == FLOAT_FORMAT_SINGLE   ? strtof(text, NULL)
                        : format == FLOAT_FORMAT_DOUBLE ? strtod(text, NULL)
                                                        : strtold(text, NULL);
    buffer_free(&buffer);
    return format == FLOAT_FORMAT_HALF ? round_to_half(value) : value;
}

long double literal_float_value(Context *context, Loc loc, const Number *number, FloatFormat format)
{
    static const char type_names[][12] = {"half", "float", "double", "long double"};
    Scaled scaled = scale(number);
    long double value;
    if (number->radix == 10 && convert_quickly(scaled, format, &value))
        return value;
    value = convert_with_library(&context->heap, number, scaled, format);
    if (isinf(value))
        REPORT(&context->diagnostics, loc, float_too_large, .text = type_names[format]);
    else if (value == 0 && scaled.integer != 0)
        REPORT(&context->diagnostics, loc, float_too_small, .text = type_names[format]);
    return value;
}
