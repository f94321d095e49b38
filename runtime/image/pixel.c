/* runtime/image/pixel.c: a pixel's bytes to and from numbers, on the host, which needs that to fill an image and for
 * PNG files. Kernels do the same in runtime/library/image_pixel.cl. */
#include "runtime/image/format.h"

#include <stdint.h>
#include <string.h>

#include "support/literal/half.h"

enum { HALF_FRACTION_BITS = HALF_DIGITS - 1, HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00 };

/* Leaving out the sign, a half's bits are its significand plus a multiple of 1024 for its exponent. The significand's
 * leading 1 carries into that, which makes one formula of the normal and the subnormal numbers. */
static uint32_t half_bits(double value)
{
    long double magnitude = fabsl(round_to_half(value));
    uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(magnitude) || magnitude == 0)
        return sign | (isnan(magnitude) ? HALF_NAN : isinf(magnitude) ? HALF_INFINITY : 0);
    int exponent = MAX(ilogbl(magnitude) + 1, HALF_MIN_EXPONENT);
    return sign | (((uint32_t)(exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS) +
                   (uint32_t)ldexpl(magnitude, HALF_DIGITS - exponent));
}

static double half_value(uint32_t bits)
{
    uint32_t magnitude = bits & ~(uint32_t)HALF_SIGN, steps = MAX(magnitude >> HALF_FRACTION_BITS, 1U) - 1;
    double value = magnitude > HALF_INFINITY ? NAN
                   : magnitude == HALF_INFINITY
                       ? INFINITY
                       : ldexp(magnitude - (steps << HALF_FRACTION_BITS), (int)steps + HALF_MIN_EXPONENT - HALF_DIGITS);
    return bits & HALF_SIGN ? -value : value;
}

typedef union Single {
    float value;
    uint32_t bits;
} Single;

static uint32_t encode(const PixelFormat *format, unsigned lane, double value)
{
    if (format->encoding == CHANNEL_FLOAT)
        return (Single){.value = (float)value}.bits;
    if (format->encoding == CHANNEL_HALF)
        return half_bits(value);
    /* The product is rounded to a float, as it is in a kernel. */
    double whole = holds_integers(format) ? value : rintf((float)value * format->scales[lane]);
    double least = -(double)format->sign_bit, greatest = format->masks[lane] + least;
    return isnan(whole) ? 0 : (uint32_t)(int64_t)MIN(MAX(whole, least), greatest);
}

static double decode(const PixelFormat *format, unsigned lane, uint32_t bits)
{
    if (format->encoding == CHANNEL_FLOAT)
        return (Single){.bits = bits}.value;
    if (format->encoding == CHANNEL_HALF)
        return half_value(bits);
    double whole = (double)(bits ^ format->sign_bit) - format->sign_bit;
    return holds_integers(format) ? whole : MAX(whole / format->scales[lane], -1.0);
}

/* No channel lies across two of a pixel's words, and the host is little-endian. */
enum { WORD_BITS = 32, MOST_WORDS = LARGEST_PIXEL / sizeof(uint32_t) };

void write_pixel(const PixelFormat *format, const double color[COLOR_LANES], void *pixel)
{
    uint32_t words[MOST_WORDS] = {0};
    for (unsigned lane = 0; lane < COLOR_LANES; lane++)
        words[format->shifts[lane] / WORD_BITS] |= (encode(format, lane, color[lane]) & format->written_masks[lane])
                                                   << format->shifts[lane] % WORD_BITS;
    memcpy(pixel, words, format->size);
}

void read_pixel(const PixelFormat *format, const void *pixel, double color[COLOR_LANES])
{
    uint32_t words[MOST_WORDS] = {0};
    memcpy(words, pixel, format->size);
    for (unsigned lane = 0; lane < COLOR_LANES; lane++) {
        uint32_t bits = words[format->shifts[lane] / WORD_BITS] >> format->shifts[lane] % WORD_BITS;
        color[lane] = decode(format, lane, (bits & format->masks[lane]) | format->fillers[lane]);
    }
}
