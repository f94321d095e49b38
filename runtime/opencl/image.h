/* runtime/opencl/image.h: images and samplers. An image's pixels lie row after row, as the host would have them. */
#ifndef CLEF_RUNTIME_OPENCL_IMAGE_H
#define CLEF_RUNTIME_OPENCL_IMAGE_H

#include "runtime/image/format.h"
#include "runtime/opencl/memory.h"

enum { SAMPLER_PROPERTY_COUNT = 3 };

struct _cl_sampler {
    Object object;
    unsigned flags; /* what a kernel is given */
    cl_addressing_mode addressing;
    cl_sampler_properties properties[2 * SAMPLER_PROPERTY_COUNT + 1];
    size_t properties_size;
};

static inline bool is_image(cl_mem memory)
{
    return is_a(KIND_MEMORY, memory) && memory->image.pixels;
}

/* Whether a parameter of this type, such as "image2d_t", can take the image. */
bool image_fits_type(cl_mem image, const char *type_name);
/* That the command is sound, and that the box of pixels lies in an image which its queue may use. */
cl_int check_image_box(const Command *command, cl_mem image, const size_t *origin, const size_t *region);
/* As the API gives it, which is 0 for an image that has neither slices nor layers. */
size_t image_slice_pitch(const Image *image);

static inline size_t image_offset(const Image *image, const size_t *origin)
{
    return origin[0] * image->format.size + origin[1] * image->row_pitch + origin[2] * image->slice_pitch;
}

/* The bytes from the start of a box to its end. */
static inline size_t image_span(const Image *image, const size_t *region)
{
    return image_offset(image, (size_t[]){region[0], region[1] - 1, region[2] - 1});
}

#endif
