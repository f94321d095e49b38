/* driver/cli/run/png.c: images to and from PNG files. The stb libraries decode and encode; only their parts for PNG in
 * memory are compiled. */
#include <limits.h>
#include <stdlib.h>

#include "driver/cli/run/image.h"

/* stb inflates all that a file holds, however few pixels it declares, so no block may be larger than those need. */
static uint64_t largest_block;

#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#define STBI_MALLOC(size) resize_block(NULL, size)
#define STBI_REALLOC resize_block
#define STBI_FREE free
#define STBI_WRITE_NO_STDIO
/* The linter would follow our calls into stb, and judge that too. */
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION

static void *resize_block(void *block, size_t size)
{
    return size <= largest_block ? realloc(block, size) : NULL;
}
#endif
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#define SIGNATURE "\x89PNG\r\n\x1a\n"

/* A chunk is its data's length, its type, its data and a checksum. The first one's data starts with the picture's
 * width, its height, and the bits of a channel. */
enum { WORD = 4, SIGNATURE_SIZE = sizeof SIGNATURE - 1, CHUNK_FRAME = 3 * WORD, HEADER_SIZE = 13 };

static uint32_t word_at(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* PNG, "Cyclic Redundancy Code algorithm". */
static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (-(sum & 1) & 0xedb88320);
    }
    return ~sum;
}

/* stb reads no checksum, so it would take much damage for other pixels. */
static const char *check_chunks(const uint8_t *bytes, size_t size)
{
    if (size < SIGNATURE_SIZE || memcmp(bytes, SIGNATURE, SIGNATURE_SIZE) != 0)
        return "the file does not start as a PNG does";
    for (size_t at = SIGNATURE_SIZE;;) {
        if (size - at < CHUNK_FRAME || word_at(bytes + at) > size - at - CHUNK_FRAME)
            return "the PNG is cut short";
        size_t length = word_at(bytes + at);
        const uint8_t *type = bytes + at + WORD;
        if (checksum(type, WORD + length) != word_at(type + WORD + length))
            return "the PNG is damaged: a checksum is wrong";
        if (at == SIGNATURE_SIZE && (memcmp(type, "IHDR", WORD) != 0 || length != HEADER_SIZE))
            return "the PNG is damaged: it has no header";
        if (memcmp(type, "IEND", WORD) == 0)
            return NULL;
        at += CHUNK_FRAME + length;
    }
}

const char *read_png_header(const Buffer *file, PngHeader *header)
{
    const uint8_t *bytes = (const uint8_t *)file->start;
    const char *problem = check_chunks(bytes, buffer_size(file));
    if (problem)
        return problem;
    const uint8_t *width = bytes + SIGNATURE_SIZE + WORD + WORD, *height = width + WORD, *bits = height + WORD;
    *header = (PngHeader){word_at(width), word_at(height), *bits == 16};
    return NULL;
}

/* For an index beyond the palette, stb would give whatever is on its stack. So it gets a copy of the file in which
 * the palette is filled up with black. The chunks have been checked. */
static void copy_with_full_palette(const Buffer *file, Buffer *out)
{
    enum { PALETTE_SIZE = 3 * 256 };
    static const uint8_t zeros[PALETTE_SIZE + WORD], start[] = {0, 0, PALETTE_SIZE >> 8, 0, 'P', 'L', 'T', 'E'};
    buffer_bytes(out, file->start, SIGNATURE_SIZE);
    const uint8_t *chunk = (const uint8_t *)file->start + SIGNATURE_SIZE;
    for (bool is_last = false; !is_last; chunk += CHUNK_FRAME + word_at(chunk)) {
        size_t length = word_at(chunk);
        is_last = memcmp(chunk + WORD, "IEND", WORD) == 0;
        if (memcmp(chunk + WORD, "PLTE", WORD) != 0 || length == 0 || length > PALETTE_SIZE || length % 3 != 0) {
            buffer_bytes(out, chunk, CHUNK_FRAME + length);
            continue;
        }
        buffer_bytes(out, start, sizeof start);
        buffer_bytes(out, chunk + sizeof start, length);
        buffer_bytes(out, zeros, sizeof zeros - length); /* which includes the checksum */
    }
}

/* An integer format gets the file's own numbers. Any other gets them as fractions of the greatest. */
static void convert_pixels(const void *decoded, bool has_16_bits, const Image *image, char *pixels)
{
    const PixelFormat *format = &image->format;
    double one = holds_integers(format) ? 1 : has_16_bits ? UINT16_MAX : UINT8_MAX, color[COLOR_LANES];
    for (size_t i = 0, count = pixel_count(image); i < count; i++) {
        for (size_t lane = 0, at = i * COLOR_LANES; lane < COLOR_LANES; lane++, at++)
            color[lane] = (has_16_bits ? ((const uint16_t *)decoded)[at] : ((const uint8_t *)decoded)[at]) / one;
        write_pixel(format, color, pixels + i * format->size);
    }
}

const char *read_png(Arena *arena, const Buffer *file, PngHeader header, const Image *image, Buffer *out)
{
    /* stb's blocks grow by doubling, and a small or interlaced picture has some bytes besides its pixels. */
    enum { SLACK = 1 << 20 };
    size_t size = pixel_count(image) * image->format.size;
    char *pixels = buffer_reserve(out, size);
    largest_block = 4 * MAX(buffer_size(file), pixel_count(image) * COLOR_LANES * sizeof(uint16_t)) + SLACK;
    Buffer copy = {.heap = out->heap};
    copy_with_full_palette(file, &copy);
    const stbi_uc *bytes = (const stbi_uc *)copy.start;
    int length = (int)MIN(buffer_size(&copy), INT_MAX), width, height;
    void *decoded = header.has_16_bits
                        ? (void *)stbi_load_16_from_memory(bytes, length, &width, &height, NULL, COLOR_LANES)
                        : stbi_load_from_memory(bytes, length, &width, &height, NULL, COLOR_LANES);
    buffer_free(&copy);
    if (!decoded && (!stbi_failure_reason() || !*stbi_failure_reason()))
        return "the PNG is damaged";
    if (!decoded)
        return arena_format(arena, "the PNG is damaged or too large; stb_image says '%s'", stbi_failure_reason());
    convert_pixels(decoded, header.has_16_bits, image, pixels);
    out->cursor = pixels + size;
    free(decoded);
    return NULL;
}

const char *why_not_png(const Image *image)
{
    if (image->is_array || image->dimensions == 3)
        return "a PNG cannot hold an array or a 3D image; save it as .npy";
    if (holds_integers(&image->format) && image->format.type != UNSIGNED_INT8)
        return "of the integer formats, a PNG can hold only unsigned_int8; save it as .npy";
    return NULL;
}

static void append_bytes(void *out, void *bytes, int size)
{
    buffer_bytes(out, bytes, (size_t)size);
}

/* A format with red alone, or with one channel for all three colours, is saved as grey. */
bool write_png(const Image *image, const char *pixels, Buffer *out)
{
    const PixelFormat *format = &image->format;
    bool is_grey = !format->written_masks[GREEN], has_alpha = format->masks[ALPHA];
    unsigned color_count = is_grey ? 1 : 3, channel_count = color_count + has_alpha;
    Buffer rows = {.heap = out->heap};
    uint8_t *next = (uint8_t *)buffer_reserve(&rows, pixel_count(image) * channel_count);
    PixelFormat bytes;
    describe_format(ORDER_RGBA, holds_integers(format) ? UNSIGNED_INT8 : UNORM_INT8, &bytes);
    for (size_t i = 0, count = pixel_count(image); i < count; i++, next += channel_count) {
        double color[COLOR_LANES];
        uint8_t rgba[COLOR_LANES];
        read_pixel(format, pixels + i * format->size, color);
        write_pixel(&bytes, color, rgba);
        memcpy(next, rgba, color_count);
        if (has_alpha)
            next[color_count] = rgba[ALPHA];
    }
    bool is_written =
        stbi_write_png_to_func(append_bytes, out, image->sizes[0], image->sizes[1], (int)channel_count, rows.start, 0);
    buffer_free(&rows);
    return is_written;
}
