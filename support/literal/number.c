/* support/literal/number.c: integer and floating constants (C17 6.4.4.1, 6.4.4.2); declared in literal.h. */
#include "support/literal/literal.h"

#include <float.h>
#include <stdlib.h>

#include "support/literal/powers.h"
#include "support/unicode/unicode.h"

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

/* Adds digits to the number's value while it has room for them, and gives their count. */
static inline ptrdiff_t read_digits(NumberReader *reader, unsigned radix, Number *number)
{
    const char *first = reader->cursor, *at = first;
    uint64_t value = number->value;
    for (unsigned digit; at < reader->end && (digit = digit_value(*at)) < radix; at++) {
        if (LIKELY(value <= UINT64_MAX >> 4))
            value = value * radix + digit;
        else
            number->dropped_digits++;
    }
    number->value = value;
    reader->cursor = at;
    return at - first;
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

/* read_digits() has the value of a short decimal or hexadecimal constant already. Any other is read again here. */
static bool read_integer(NumberReader *reader, const char *digits, Number *number)
{
    if (number->radix >= 10 && number->dropped_digits == 0)
        return read_integer_suffix(reader, number);
    bool overflows = false;
    number->value = 0;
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

/* By how much a digit moves the exponent. */
static int digit_weight(unsigned radix)
{
    return radix == 16 ? 4 : 1;
}

static bool read_exponent(NumberReader *reader, Number *number)
{
    const uint64_t beyond_any_format = (uint64_t)1 << 40;
    bool is_negative = !accept(reader, '+') && accept(reader, '-');
    Number written = {0};
    if (read_digits(reader, 10, &written) == 0)
        return FAIL(reader, exponent_without_digits);
    int64_t size = (int64_t)MIN(written.value, beyond_any_format);
    number->exponent += is_negative ? -size : size;
    return true;
}

static bool read_floating(NumberReader *reader, const char *digits, Number *number)
{
    number->is_floating = true;
    number->radix = MAX(number->radix, 10);
    int64_t fraction_digits = accept(reader, '.') ? read_digits(reader, number->radix, number) : 0;
    number->exponent = (number->dropped_digits - fraction_digits) * digit_weight(number->radix);
    number->digits = digits;
    number->digits_end = reader->cursor;
    if (accept(reader, exponent_letter(number->radix))) {
        if (!read_exponent(reader, number))
            return false;
    } else if (number->radix == 16) {
        return FAIL(reader, hex_float_without_exponent);
    }
    const char *suffix = reader->cursor;
    if (LIKELY(reader->end - suffix == 1 && *suffix == 'f')) {
        number->float_suffix = FLOAT_SUFFIX_F;
        return true;
    }
    accept_imaginary(reader, number);
    number->float_suffix = read_float_suffix(reader);
    accept_imaginary(reader, number);
    return check_suffix(reader, suffix, number);
}

static NOINLINE bool read_any_number(NumberReader reader, Number *number)
{
    number->radix = read_radix(&reader);
    const char *digits = reader.cursor;
    read_digits(&reader, MAX(number->radix, 10), number);
    char next = peek(&reader, 0);
    if (number->radix != 2 && (next == '.' || next == exponent_letter(number->radix)))
        return read_floating(&reader, digits, number);
    return read_integer(&reader, digits, number);
}

/* No suffix, f and l are C's, and h is OpenCL C's. */
static bool is_standard_float_suffix(FloatSuffix suffix)
{
    return suffix == FLOAT_SUFFIX_NONE || suffix == FLOAT_SUFFIX_F || suffix == FLOAT_SUFFIX_L ||
           suffix == FLOAT_SUFFIX_H;
}

static COLD void check_extensions(Context *context, Loc loc, const Number *number)
{
    Diagnostics *diagnostics = &context->diagnostics;
    const Language *language = &context->options.language;
    if (number->radix == 2 && !language->is_cplusplus)
        REPORT(diagnostics, loc, binary_constant);
    else if (number->is_imaginary)
        REPORT(diagnostics, loc, imaginary_constant);
    else if (!is_standard_float_suffix(number->float_suffix))
        REPORT(diagnostics, loc, not_in_standard_c, .text = "this suffix");
    else if (language->c == C_89 && number->long_count == 2)
        REPORT(diagnostics, loc, long_long_in_c89);
    else if (language->c == C_89 && number->is_floating && number->radix == 16)
        REPORT(diagnostics, loc, needs_c99, .text = "a hexadecimal floating constant");
}

bool literal_read_number(Context *context, Loc loc, const char *spelling, size_t length, Number *number)
{
    /* Most constants are indexes of one digit. */
    if (length == 1) {
        *number = (Number){.radix = *spelling == '0' ? 8 : 10, .value = (uint64_t)(*spelling - '0')};
        return true;
    }
    *number = (Number){0};
    if (!read_any_number((NumberReader){context, loc, spelling, spelling + length}, number))
        return false;
    if (UNLIKELY(number->radix == 2 || number->is_imaginary || !is_standard_float_suffix(number->float_suffix) ||
                 context->options.language.c == C_89))
        check_extensions(context, loc, number);
    return true;
}

static bool is_normal_float(double magnitude)
{
    return magnitude >= FLT_MIN && magnitude <= FLT_MAX;
}

/* Whether a double that is off by up to three units still rounds to the right float. */
static bool is_far_from_float_tie(double value)
{
    const uint64_t tie = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1), margin = 4;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & (2 * tie - 1)) - (tie - margin) > 2 * margin;
}

/* A short cut for most decimal constants, which take much of the time of a kernel that is full of
 * them. 1.25 is 125 / 100: when both are exact as doubles, that one division rounds correctly (Clinger, 1990). A float
 * has fewer digits, so it can bear the error of a few more operations. False if the short cut does not apply. */
static bool convert_decimal(const Number *number, RealFormat format, double *value)
{
    const uint64_t power = (uint64_t)llabs(number->exponent), largest = COUNT_OF(exact_powers_of_ten) - 1;
    if (power > 2 * largest)
        return false;
    double scale = power > largest ? exact_powers_of_ten[largest] * exact_powers_of_ten[power - largest]
                                   : exact_powers_of_ten[power];
    double near = number->exponent < 0 ? (double)number->value / scale : (double)number->value * scale;
    if (format == REAL_SINGLE && (near == 0 || is_normal_float(near)) && is_far_from_float_tie(near))
        *value = (float)near;
    else if (format == REAL_DOUBLE && number->value >> DBL_MANT_DIG == 0 && power <= largest)
        *value = near;
    else
        return false;
    return true;
}

Real literal_float_value(Context *context, Loc loc, const Number *number, RealFormat format)
{
    static const char type_names[][12] = {[REAL_HALF] = "half",
                                          [REAL_SINGLE] = "float",
                                          [REAL_DOUBLE] = "double",
                                          [REAL_X87] = "long double",
                                          [REAL_QUAD] = "__float128"};
    double quick;
    if (number->radix == 10 && convert_decimal(number, format, &quick))
        return real_from_double(quick);
    Real value = real_from_digits(format, number->digits, number->digits_end, number->radix,
                                  number->exponent - (int64_t)number->dropped_digits * digit_weight(number->radix));
    if (real_is_infinite(value))
        REPORT(&context->diagnostics, loc, float_too_large, .text = type_names[format]);
    else if (real_is_zero(value) && number->value != 0)
        REPORT(&context->diagnostics, loc, float_too_small, .text = type_names[format]);
    return value;
}
