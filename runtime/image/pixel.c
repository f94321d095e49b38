/* runtime/image/pixel.c: a pixel's bytes to and from numbers, on the host, which needs that to fill an image and for
 * PNG files. Kernels do the same in runtime/library/image_pixel.cl. */
#include "runtime/image/format.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "support/real/real.h"

typedef union Single {
    float value;
    uint32_t bits;
} Single;

static uint32_t encode(const PixelFormat *format, unsigned lane, double value)
{
    if (format->encoding == CHANNEL_FLOAT)
        return (Single){.value = (float)value}.bits;
    if (format->encoding == CHANNEL_HALF)
        return (uint32_t)real_to_bits(REAL_HALF, real_from_double(value));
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
        return real_to_double(real_from_bits(REAL_HALF, bits));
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
