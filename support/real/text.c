/* support/real/text.c: reals to and from digits, correctly rounded (IEEE 754, 5.12). A decimal number is made a
 * fraction of two large integers, and long division gives as many of its bits, or digits, as are wanted. */
#include <stdio.h>

#include "support/real/real.h"
#include "support/unicode/unicode.h"

/* No tie between two numbers of any format has as many as DECISIVE_DIGITS, so of further digits it matters only whether
 * they are all 0. Every format's range lies within 10 to the power of plus or minus DECIMAL_RANGE. A Big has room for
 * that many digits, and for 5 to the power DECISIVE_DIGITS + DECIMAL_RANGE. */
enum { DECISIVE_DIGITS = 11600, DECIMAL_RANGE = 5000, BIG_WORDS = 1216 };

/* The least significant word is first, and the last is not 0. */
typedef struct Big {
    int count;
    uint32_t words[BIG_WORDS];
} Big;

static void big_set(Big *big, UInt128 value)
{
    for (big->count = 0; value; value >>= 32)
        big->words[big->count++] = (uint32_t)value;
}

static void big_multiply_add(Big *big, uint32_t factor, uint64_t carry)
{
    for (int i = 0; i < big->count; i++, carry >>= 32) {
        carry += (uint64_t)big->words[i] * factor;
        big->words[i] = (uint32_t)carry;
    }
    if (carry)
        big->words[big->count++] = (uint32_t)carry;
}

static void big_multiply_by_power(Big *big, uint32_t base, int exponent)
{
    while (exponent > 0) {
        uint32_t factor = 1;
        for (; exponent > 0 && factor <= UINT32_MAX / base; exponent--)
            factor *= base;
        big_multiply_add(big, factor, 0);
    }
}

static int big_length(const Big *big)
{
    return 32 * (big->count - 1) + bit_length(big->words[big->count - 1]);
}

static bool big_is_less(const Big *a, const Big *b)
{
    if (a->count != b->count)
        return a->count < b->count;
    int i = a->count - 1;
    while (i >= 0 && a->words[i] == b->words[i])
        i--;
    return i >= 0 && a->words[i] < b->words[i];
}

static void big_subtract(Big *a, const Big *b)
{
    bool borrows = false;
    for (int i = 0; i < a->count; i++) {
        uint64_t taken = (uint64_t)(i < b->count ? b->words[i] : 0) + borrows;
        borrows = a->words[i] < taken;
        a->words[i] -= (uint32_t)taken;
    }
    while (a->count > 0 && a->words[a->count - 1] == 0)
        a->count--;
}

typedef struct Fraction {
    Big above, below;
} Fraction;

static void scale_fraction(Fraction *fraction, uint32_t base, int exponent)
{
    big_multiply_by_power(exponent > 0 ? &fraction->above : &fraction->below, base, MAX(exponent, -exponent));
}

/* Takes away the whole part, which is small, and moves the next digit up into its place. */
static unsigned take_digit(Fraction *fraction, uint32_t radix)
{
    unsigned digit = 0;
    for (; !big_is_less(&fraction->above, &fraction->below); digit++)
        big_subtract(&fraction->above, &fraction->below);
    big_multiply_add(&fraction->above, radix, 0);
    return digit;
}

static NOINLINE Real from_long_decimal(RealFormat format, const char *digits, const char *end, int64_t exponent)
{
    Fraction fraction;
    big_set(&fraction.above, 0);
    big_set(&fraction.below, 1);
    int kept = 0;
    bool has_more = false;
    for (const char *at = digits; at < end; at++) {
        if (*at != '.' && kept < DECISIVE_DIGITS) {
            big_multiply_add(&fraction.above, 10, digit_value(*at));
            kept += fraction.above.count > 0;
        } else if (*at != '.') {
            has_more |= *at != '0';
            exponent++;
        }
    }
    if (kept == 0 || exponent + kept < -DECIMAL_RANGE)
        return REAL_ZERO;
    if (exponent + kept > DECIMAL_RANGE)
        return REAL_INFINITY;

    /* A power of 10 is one of 5 times one of 2. The fraction is then brought between a half and 2. */
    scale_fraction(&fraction, 5, (int)exponent);
    int twos = big_length(&fraction.above) - big_length(&fraction.below), count = real_precision(format) + 3;
    scale_fraction(&fraction, 2, -twos);
    UInt128 bits = 0;
    for (int i = 0; i < count; i++)
        bits = bits << 1 | take_digit(&fraction, 2);
    return real_compose(format, false, bits | (has_more || fraction.above.count > 0), exponent + twos - (count - 1));
}

Real real_from_digits(RealFormat format, const char *digits, const char *end, unsigned radix, int64_t exponent)
{
    enum { ROOMY_BITS = 124, LARGEST_EXACT_POWER = 48 };
    UInt128 leading = 0;
    int64_t dropped = 0;
    bool has_more = false;
    for (const char *at = digits; at < end; at++) {
        if (*at != '.' && leading >> ROOMY_BITS == 0) {
            leading = leading * radix + digit_value(*at);
        } else if (*at != '.') {
            has_more |= *at != '0';
            dropped++;
        }
    }
    if (radix == 16)
        return real_compose(format, false, leading | has_more, exponent + 4 * dropped);
    int64_t places = MAX(exponent, -exponent);
    if (bit_length(leading) > real_precision(REAL_QUAD) || places > LARGEST_EXACT_POWER)
        return from_long_decimal(format, digits, end, exponent);

    /* Binary128 holds both the digits and the power of ten exactly, so one operation rounds correctly. */
    UInt128 fives = 1;
    for (int64_t i = 0; i < places; i++)
        fives *= 5;
    return real_compute(exponent < 0 ? REAL_DIVIDE : REAL_MULTIPLY, format, real_compose(REAL_QUAD, false, leading, 0),
                        real_compose(REAL_QUAD, false, fives, places));
}

/* `word` is in lower case, and the text may be in either. */
static bool skip_word(const char **text, const char *word)
{
    size_t length = 0;
    for (; word[length]; length++) {
        char c = (*text)[length];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word[length])
            return false;
    }
    *text += length;
    return true;
}

static bool skip_sign(const char **text)
{
    return !skip_word(text, "+") && skip_word(text, "-");
}

static int64_t skip_digits(const char **text, unsigned radix)
{
    const char *first = *text;
    while (digit_value(**text) < radix)
        ++*text;
    return *text - first;
}

static int64_t read_exponent(const char **text, const char *letter)
{
    const int64_t beyond_any_format = (int64_t)1 << 40;
    const char *at = *text;
    if (!skip_word(&at, letter))
        return 0;
    bool is_negative = skip_sign(&at);
    int64_t size = 0;
    for (; digit_value(*at) < 10; *text = ++at)
        size = MIN(size * 10 + digit_value(*at), beyond_any_format);
    return is_negative ? -size : size;
}

RealReading real_read(RealFormat format, const char *text)
{
    const char *at = text + strspn(text, " \t\n\v\f\r");
    bool has_sign = skip_sign(&at);
    if (skip_word(&at, "infinity") || skip_word(&at, "inf"))
        return (RealReading){real_with_sign(REAL_INFINITY, has_sign), at, false};
    if (skip_word(&at, "nan"))
        return (RealReading){real_with_sign(REAL_NAN, has_sign), at, false};

    const char *digits = at;
    unsigned radix = skip_word(&at, "0x") && digit_value(at[*at == '.']) < 16 ? 16 : 10;
    at = digits += radix == 16 ? 2 : 0;
    int64_t before = skip_digits(&at, radix), after = skip_word(&at, ".") ? skip_digits(&at, radix) : 0;
    if (before + after == 0)
        return (RealReading){REAL_ZERO, text, false};
    const char *end = at;
    int64_t exponent = radix == 16 ? read_exponent(&at, "p") - 4 * after : read_exponent(&at, "e") - after;
    Real value = real_from_digits(format, digits, end, radix, exponent);
    bool is_lost = real_is_zero(value) && digits + strspn(digits, "0.") < end;
    return (RealReading){real_with_sign(value, has_sign), at, is_lost || real_is_infinite(value)};
}

/* Fills in `count` digits of a finite number other than 0, and gives the power of ten of the first. */
static int leading_digits(Real x, char *digits, int count)
{
    const double log10_of_two = 0.30103;
    RealParts parts = real_parts(x);
    Fraction fraction;
    big_set(&fraction.above, parts.significand);
    big_set(&fraction.below, 1);
    /* This estimate is never too low. */
    int exponent = (int)((parts.exponent + real_precision(REAL_QUAD)) * log10_of_two) + 1;
    scale_fraction(&fraction, 5, -exponent);
    scale_fraction(&fraction, 2, parts.exponent - exponent);
    for (; big_is_less(&fraction.above, &fraction.below); exponent--)
        scale_fraction(&fraction, 10, 1);
    for (int i = 0; i < count; i++)
        digits[i] = (char)('0' + take_digit(&fraction, 10));

    unsigned next = take_digit(&fraction, 10);
    if (next < 5 || (next == 5 && fraction.above.count == 0 && digit_value(digits[count - 1]) % 2 == 0))
        return exponent;
    while (count > 0 && digits[count - 1] == '9')
        digits[--count] = '0';
    if (count > 0) {
        digits[count - 1]++;
        return exponent;
    }
    digits[0] = '1';
    return exponent + 1;
}

RealText real_write(Real x, int digits)
{
    enum { MOST_LEADING_ZEROS = 4 };
    RealText out = {"-"};
    char *at = out.text + real_has_sign(x);
    if (!real_is_finite(x) || real_is_zero(x)) {
        const char *word = real_is_zero(x) ? "0" : real_is_nan(x) ? "nan" : "inf";
        memcpy(at, word, strlen(word) + 1);
        return out;
    }
    char padded[MOST_LEADING_ZEROS + REAL_MOST_DIGITS] = "0000";
    const char *first = padded + MOST_LEADING_ZEROS, *end = first + digits;
    int exponent = leading_digits(x, padded + MOST_LEADING_ZEROS, digits);
    bool is_scientific = exponent < -MOST_LEADING_ZEROS || exponent >= digits;
    const char *point = first + 1 + (is_scientific ? 0 : exponent);
    while (end > point && end[-1] == '0')
        end--;
    for (const char *digit = MIN(first, point - 1); digit < end; digit++) {
        if (digit == point)
            *at++ = '.';
        *at++ = *digit;
    }
    if (is_scientific)
        snprintf(at, (size_t)(out.text + sizeof out.text - at), "e%+03d", exponent);
    return out;
}
