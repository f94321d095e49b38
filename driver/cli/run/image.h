/* driver/cli/run/image.h: the images and samplers of `clef run`. Whatever gives a text gives NULL, or what is wrong. */
#ifndef CLEF_DRIVER_CLI_RUN_IMAGE_H
#define CLEF_DRIVER_CLI_RUN_IMAGE_H

#include "driver/cli/run/run.h"
#include "runtime/image/format.h"

static inline uint64_t pixel_count(const Image *image)
{
    return (uint64_t)image->sizes[0] * (uint64_t)image->sizes[1] * (uint64_t)image->sizes[2];
}

/* image.c */
/* Reads a value for a parameter of this type. It gives `contents` the pixels of a PNG file. Otherwise `*rest` is left
 * at the text of the pixels, which has one of a buffer's forms, or is empty. */
const char *read_image(Context *context, const Type *type, const char **rest, Image *image, Buffer *contents);
/* Whether a parameter of this type can take the image. */
const char *check_image_fits(const Type *type, const Image *image);
/* The numbers in a pixel, as they lie in memory. */
Shape shape_of_pixel(IrModule *module, const PixelFormat *format);
/* As NumPy has a picture: the slowest axis first, and then the channels if there are several. */
Axes axes_of_image(Arena *arena, const Image *image, const Shape *pixel);
const char *read_sampler(Arena *arena, const char *text, uint64_t *flags);

/* png.c */
typedef struct PngHeader {
    uint32_t width, height;
    bool has_16_bits;
} PngHeader;

const char *read_png_header(const Buffer *file, PngHeader *header);
/* The image has the file's size, and any format. */
const char *read_png(Arena *arena, const Buffer *file, PngHeader header, const Image *image, Buffer *out);
const char *why_not_png(const Image *image);
/* False if memory runs out. */
bool write_png(const Image *image, const char *pixels, Buffer *out);

#endif
