/* driver/cli/run/image.c: the values of image and sampler parameters.
 *
 *     file:PATH.png
 *     image[:SIZE][:ORDER:TYPE][:PIXELS]        image:640x480    image:2x1:r:float:0.5,1    image:rgba:float:file:a.png
 *     linear,repeat,normalized
 */
#include "driver/cli/run/image.h"

#include "support/text.h"

static bool is_depth_type(const Type *type)
{
    return type->shape == IMAGE_2D_DEPTH || type->shape == IMAGE_2D_ARRAY_DEPTH;
}

static int dimensions_of(const Type *type)
{
    bool is_line = type->shape == IMAGE_1D || type->shape == IMAGE_1D_ARRAY || type->shape == IMAGE_1D_BUFFER;
    return is_line ? 1 : type->shape == IMAGE_3D ? 3 : 2;
}

static bool is_array_type(const Type *type)
{
    return type->shape == IMAGE_1D_ARRAY || type->shape == IMAGE_2D_ARRAY || type->shape == IMAGE_2D_ARRAY_DEPTH;
}

const char *check_image_fits(const Type *type, const Image *image)
{
    if (image->dimensions != dimensions_of(type) || image->is_array != is_array_type(type))
        return "it is an image of another type";
    return (image->format.order == ORDER_DEPTH) == is_depth_type(type)
               ? NULL
               : "the order 'depth' is for depth images, and they have no other";
}

static const char *set_size(Arena *arena, const Type *type, Image *image, int axis, uint64_t size)
{
    bool is_layers = axis == image->dimensions;
    unsigned most = is_layers                        ? MOST_LAYERS
                    : type->shape == IMAGE_1D_BUFFER ? LONGEST_BUFFER_IMAGE
                    : type->shape == IMAGE_3D        ? LONGEST_3D_SIDE
                                                     : LONGEST_2D_SIDE;
    if (size == 0 || size > most)
        return arena_format(arena, "it has %llu %s, and can have from 1 to %u", (unsigned long long)size,
                            is_layers ? "layers" : "pixels along a side", most);
    image->sizes[axis] = (int)size;
    return NULL;
}

static const char *read_size(Arena *arena, const Type *type, const char **text, Image *image)
{
    static const char *const examples[] = {"640", "640x480", "640x480x3"};
    int axes = image->dimensions + image->is_array;
    for (int axis = 0; axis < axes; axis++) {
        uint64_t size;
        bool is_last = axis == axes - 1;
        if (!read_count(text, &size) || !(is_last ? !**text || text_skip(text, ":") : text_skip(text, "x")))
            return arena_format(arena, "its size must be like %s", examples[axes - 1]);
        const char *problem = set_size(arena, type, image, axis, size);
        if (problem)
            return problem;
    }
    return NULL;
}

static const char *take_word(Arena *arena, const char **text, const char *separator)
{
    const char *word = arena_string(arena, *text, strcspn(*text, separator));
    *text += strlen(word);
    text_skip(text, separator);
    return word;
}

/* Leaves the text and the format as they are, if the text does not start with a channel order. */
static const char *read_format(Arena *arena, const char **text, PixelFormat *format)
{
    const char *rest = *text, *order = take_word(arena, &rest, ":");
    if (!order_named(order))
        return NULL;
    const char *type = take_word(arena, &rest, ":");
    *text = rest;
    if (!type_named(type))
        return arena_format(arena, "'%.40s' is no channel type, such as float, unorm_int8 or signed_int32", type);
    return describe_format(order_named(order), type_named(type), format)
               ? NULL
               : arena_format(arena, "the order '%s' does not go with the type '%s'", order, type);
}

static const char *settle_image(const Type *type, Image *image, ChannelType default_type)
{
    if (!image->format.size)
        describe_format(is_depth_type(type) ? ORDER_DEPTH : ORDER_RGBA,
                        is_depth_type(type) ? SINGLE_FLOAT : default_type, &image->format);
    return pixel_count(image) * image->format.size > LARGEST_OBJECT ? "it passes the limit of 1 GiB" : NULL;
}

static const char *read_picture(Context *context, const Type *type, const Buffer *file, Image *image, Buffer *contents)
{
    Arena *arena = &context->arena;
    PngHeader header;
    const char *problem = read_png_header(file, &header);
    if (problem)
        return problem;
    if (image->is_array || image->dimensions == 3 || (image->dimensions == 1 && header.height != 1))
        return "a PNG is a 2D image, or a 1D image if it has one row";
    if (image->sizes[0] && ((uint32_t)image->sizes[0] != header.width || (uint32_t)image->sizes[1] != header.height))
        return arena_format(arena, "the PNG's size is %ux%u", header.width, header.height);
    problem = set_size(arena, type, image, 0, header.width);
    if (!problem && image->dimensions == 2)
        problem = set_size(arena, type, image, 1, header.height);
    if (!problem)
        problem = settle_image(type, image, header.has_16_bits ? UNORM_INT16 : UNORM_INT8);
    return problem ? problem : read_png(arena, file, header, image, contents);
}

const char *read_image(Context *context, const Type *type, const char **rest, Image *image, Buffer *contents)
{
    Arena *arena = &context->arena;
    *image = (Image){.sizes = {0, 1, 1}, .dimensions = dimensions_of(type), .is_array = is_array_type(type)};
    const char *problem = NULL;
    if (text_skip(rest, "image:")) {
        if (**rest >= '0' && **rest <= '9')
            problem = read_size(arena, type, rest, image);
        if (problem || (problem = read_format(arena, rest, &image->format)))
            return problem;
    }
    const char *path = *rest;
    if (!text_skip(&path, "file:") || !is_png_path(path))
        return image->sizes[0] ? settle_image(type, image, SINGLE_FLOAT) : "it has neither a size nor a PNG file";
    *rest = "";
    Buffer file = {.heap = &context->heap};
    int error = context_read_bytes(context, path, LARGEST_OBJECT, &file);
    problem = error ? strerror(error) : read_picture(context, type, &file, image, contents);
    buffer_free(&file);
    return problem;
}

Shape shape_of_pixel(IrModule *module, const PixelFormat *format)
{
    bool is_real = format->encoding == CHANNEL_FLOAT || format->encoding == CHANNEL_HALF;
    NumberKind kind = is_real ? NUMBER_REAL : format->sign_bit ? NUMBER_SIGNED : NUMBER_UNSIGNED;
    unsigned bits = (unsigned)__builtin_popcount(format->masks[RED] | format->masks[ALPHA]);
    bits = bits % 8 ? 8 * format->size : bits; /* a packed pixel is one number */
    Shape shape = {module, .size = format->size};
    for (unsigned offset = 0; offset < format->size; offset += bits / 8)
        VEC_PUSH(module->arena, shape.numbers, (Number){kind, bits, offset});
    return shape;
}

Axes axes_of_image(Arena *arena, const Image *image, const Shape *pixel)
{
    Axes axes = {0};
    for (int axis = image->dimensions + image->is_array; axis-- > 0;)
        VEC_PUSH(arena, axes, (uint64_t)image->sizes[axis]);
    if (pixel->numbers.count > 1)
        VEC_PUSH(arena, axes, pixel->numbers.count);
    return axes;
}

const char *read_sampler(Arena *arena, const char *text, uint64_t *flags)
{
    enum { FILTER = SAMPLER_NEAREST | SAMPLER_LINEAR };
    static const struct {
        char name[16];
        uint8_t flags, field;
    } words[] = {
        {"normalized", SAMPLER_NORMALIZED, SAMPLER_NORMALIZED},
        {"none", SAMPLER_ADDRESS_NONE, SAMPLER_ADDRESSING},
        {"clamp_to_edge", SAMPLER_CLAMP_TO_EDGE, SAMPLER_ADDRESSING},
        {"clamp", SAMPLER_CLAMP, SAMPLER_ADDRESSING},
        {"repeat", SAMPLER_REPEAT, SAMPLER_ADDRESSING},
        {"mirrored_repeat", SAMPLER_MIRRORED_REPEAT, SAMPLER_ADDRESSING},
        {"nearest", SAMPLER_NEAREST, FILTER},
        {"linear", SAMPLER_LINEAR, FILTER},
    };
    unsigned given = 0;
    *flags = SAMPLER_CLAMP_TO_EDGE | SAMPLER_NEAREST;
    do {
        const char *word = take_word(arena, &text, ",");
        size_t i = 0;
        while (i < COUNT_OF(words) && !text_is(words[i].name, word))
            i++;
        if (i == COUNT_OF(words))
            return arena_format(arena, "'%.40s' is no part of a sampler", word);
        if (given & words[i].field)
            return arena_format(arena, "'%s' conflicts with an earlier word", word);
        given |= words[i].field;
        *flags = (*flags & ~(uint64_t)words[i].field) | words[i].flags;
    } while (*text);
    uint64_t addressing = *flags & SAMPLER_ADDRESSING;
    bool repeats = addressing == SAMPLER_REPEAT || addressing == SAMPLER_MIRRORED_REPEAT;
    return repeats && !(*flags & SAMPLER_NORMALIZED) ? "a sampler that repeats must be 'normalized'" : NULL;
}
