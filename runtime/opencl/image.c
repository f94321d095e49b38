/* runtime/opencl/image.c: OpenCL API, "Creating Image Objects", "Querying List of Supported Image Formats" and "Image
 * Object Queries". */
#include "runtime/opencl/image.h"

#include "support/text.h"

typedef struct ImageKind {
    cl_mem_object_type type;
    int dimensions;
    bool is_array;
    size_t longest_side;
    const char *type_name, *depth_type_name; /* in OpenCL C; NULL if it cannot be a depth image */
} ImageKind;

/* NULL if the type is not an image's. */
static const ImageKind *image_kind(cl_mem_object_type type)
{
    static const ImageKind kinds[] = {
        {CL_MEM_OBJECT_IMAGE1D, 1, false, LONGEST_2D_SIDE, "image1d_t", NULL},
        {CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false, LONGEST_BUFFER_IMAGE, "image1d_buffer_t", NULL},
        {CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true, LONGEST_2D_SIDE, "image1d_array_t", NULL},
        {CL_MEM_OBJECT_IMAGE2D, 2, false, LONGEST_2D_SIDE, "image2d_t", "image2d_depth_t"},
        {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true, LONGEST_2D_SIDE, "image2d_array_t", "image2d_array_depth_t"},
        {CL_MEM_OBJECT_IMAGE3D, 3, false, LONGEST_3D_SIDE, "image3d_t", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].type == type)
            return &kinds[i];
    return NULL;
}

bool image_fits_type(cl_mem image, const char *type_name)
{
    const ImageKind *kind = image_kind(image->type);
    return text_is(type_name, kind->type_name) || (kind->depth_type_name && text_is(type_name, kind->depth_type_name));
}

/* OpenCL numbers its channel orders in a row, and its channel types too. */
enum { FIRST_ORDER = CL_R, LAST_ORDER = CL_ABGR, FIRST_TYPE = CL_SNORM_INT8, LAST_TYPE = CL_UNORM_INT_101010_2 };

/* Whether OpenCL has the format, be it on another device. */
static bool is_valid_format(const cl_image_format *format)
{
    if (!format)
        return false;
    cl_channel_order order = format->image_channel_order;
    cl_channel_type type = format->image_channel_data_type;
    if (type == CL_UNORM_SHORT_565 || type == CL_UNORM_SHORT_555 || type == CL_UNORM_INT_101010)
        return order == CL_RGB || order == CL_RGBx;
    if (type == CL_UNORM_INT_101010_2)
        return order == CL_RGBA;
    return order >= FIRST_ORDER && order <= LAST_ORDER && type >= FIRST_TYPE && type <= LAST_TYPE;
}

static bool supports_format(const ImageKind *kind, cl_channel_order order, cl_channel_type type, PixelFormat *format)
{
    return (order != CL_DEPTH || kind->depth_type_name) && describe_format(order, type, format);
}

/* Kernels can read and write each format, so the flags make no difference. */
cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type image_type,
                                  cl_uint capacity, cl_image_format *formats, cl_uint *count_out)
{
    const ImageKind *kind = image_kind(image_type);
    if (!is_a(KIND_CONTEXT, context))
        return CL_INVALID_CONTEXT;
    if (!are_memory_flags(flags, KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER_USE | CL_MEM_KERNEL_READ_AND_WRITE) ||
        !kind || (formats && capacity == 0))
        return CL_INVALID_VALUE;
    cl_uint count = 0;
    for (cl_channel_order order = FIRST_ORDER; order <= LAST_ORDER; order++) {
        for (cl_channel_type type = FIRST_TYPE; type <= LAST_TYPE; type++) {
            if (!supports_format(kind, order, type, &(PixelFormat){0}))
                continue;
            if (formats && count < capacity)
                formats[count] = (cl_image_format){order, type};
            count++;
        }
    }
    if (count_out)
        *count_out = count;
    return CL_SUCCESS;
}

/* An image, while what the host has asked for is being checked. */
typedef struct ImageRequest {
    const cl_image_desc *description;
    const ImageKind *kind;
    cl_mem store; /* the buffer or the image whose bytes it is to share, or NULL */
    void *host;
    cl_int bad_pitch_error;
    Image image;
    size_t row_pitch, size;
} ImageRequest;

static cl_int settle_sizes(ImageRequest *request)
{
    const cl_image_desc *description = request->description;
    const ImageKind *kind = request->kind;
    const size_t sides[] = {description->image_width, description->image_height, description->image_depth};
    for (int axis = 0; axis < IMAGE_AXES; axis++) {
        bool is_layers = kind->is_array && axis == kind->dimensions;
        size_t size = axis < kind->dimensions ? sides[axis] : is_layers ? description->image_array_size : 1;
        if (size == 0 || size > (is_layers ? MOST_LAYERS : kind->longest_side))
            return CL_INVALID_IMAGE_SIZE;
        request->image.sizes[axis] = (int)size;
    }
    request->image.dimensions = kind->dimensions;
    request->image.is_array = kind->is_array;
    return CL_SUCCESS;
}

/* A pitch of 0 is the tightest: `count` units. */
static bool settle_pitch(size_t *pitch, size_t unit, size_t count)
{
    size_t tightest;
    if (__builtin_mul_overflow(unit, count, &tightest))
        return false;
    *pitch = *pitch ? *pitch : tightest;
    return *pitch >= tightest && *pitch % unit == 0;
}

static cl_int settle_pitches(ImageRequest *request)
{
    const ImageKind *kind = request->kind;
    Image *image = &request->image;
    bool has_slices = kind->is_array || kind->dimensions == 3;
    size_t row_pitch = request->description->image_row_pitch;
    size_t slice_pitch = has_slices ? request->description->image_slice_pitch : 0;
    if (!request->host && !request->store && (row_pitch || slice_pitch))
        return request->bad_pitch_error;
    if (is_image(request->store) && row_pitch == 0)
        row_pitch = request->store->row_pitch;
    if (!settle_pitch(&row_pitch, image->format.size, (size_t)image->sizes[0]) ||
        !settle_pitch(&slice_pitch, row_pitch, kind->dimensions > 1 ? (size_t)image->sizes[1] : 1))
        return request->bad_pitch_error;
    size_t slice_count = has_slices ? (size_t)image->sizes[kind->dimensions + kind->is_array - 1] : 1;
    if (__builtin_mul_overflow(slice_pitch, slice_count, &request->size))
        return CL_INVALID_IMAGE_SIZE;
    request->row_pitch = row_pitch;
    image->row_pitch = kind->dimensions == 1 ? slice_pitch : row_pitch;
    image->slice_pitch = kind->dimensions == 1 ? request->size : slice_pitch;
    return CL_SUCCESS;
}

static bool can_view_as(cl_channel_order view, cl_channel_order original)
{
    static const cl_channel_order pairs[][2] = {
        {CL_sRGBA, CL_RGBA}, {CL_RGBA, CL_sRGBA}, {CL_sBGRA, CL_BGRA}, {CL_BGRA, CL_sBGRA}, {CL_DEPTH, CL_R}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (view == pairs[i][0] && original == pairs[i][1])
            return true;
    return view == original;
}

static cl_int check_store(const ImageRequest *request)
{
    cl_mem store = request->store;
    const Image *image = &request->image;
    if (is_image(store)) {
        if (memcmp(image->sizes, store->image.sizes, sizeof image->sizes) != 0 ||
            request->row_pitch != store->row_pitch)
            return CL_INVALID_IMAGE_DESCRIPTOR;
        return image->format.type == store->image.format.type &&
                       can_view_as(image->format.order, store->image.format.order)
                   ? CL_SUCCESS
                   : CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    }
    return request->size > store->size ? CL_INVALID_IMAGE_SIZE : CL_SUCCESS;
}

static bool is_valid_description(cl_context context, const cl_image_desc *description)
{
    if (!description || !image_kind(description->image_type) || description->num_mip_levels || description->num_samples)
        return false;
    cl_mem store = description->mem_object;
    cl_mem_object_type type = description->image_type;
    if (!store)
        return type != CL_MEM_OBJECT_IMAGE1D_BUFFER;
    bool can_share = is_memory(CL_MEM_OBJECT_BUFFER, store)
                         ? type == CL_MEM_OBJECT_IMAGE1D_BUFFER || type == CL_MEM_OBJECT_IMAGE2D
                         : type == CL_MEM_OBJECT_IMAGE2D && is_memory(type, store);
    return can_share && store->object.context == context;
}

static cl_int check_request(cl_context context, cl_mem_flags *flags, const cl_image_format *format,
                            ImageRequest *request)
{
    if (!are_memory_flags(*flags, KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER_USE))
        return CL_INVALID_VALUE;
    if (!is_valid_format(format))
        return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    if (!is_valid_description(context, request->description))
        return CL_INVALID_IMAGE_DESCRIPTOR;
    request->kind = image_kind(request->description->image_type);
    request->store = request->description->mem_object;
    bool takes_host_pointer = *flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    if (request->store && !inherit_flags(request->store, flags))
        return CL_INVALID_VALUE;
    if (!request->host == takes_host_pointer)
        return CL_INVALID_HOST_PTR;
    cl_int error = settle_sizes(request);
    if (!error && !supports_format(request->kind, format->image_channel_order, format->image_channel_data_type,
                                   &request->image.format))
        error = CL_IMAGE_FORMAT_NOT_SUPPORTED;
    if (!error)
        error = settle_pitches(request);
    if (!error && request->store)
        error = check_store(request);
    return !error && request->size > largest_allocation() ? CL_MEM_OBJECT_ALLOCATION_FAILURE : error;
}

/* The host's memory may well end with its last pixel, so the gaps between rows are not read. */
static void copy_rows(const Image *image, const char *host)
{
    for (size_t z = 0; z < (size_t)image->sizes[2]; z++) {
        for (size_t y = 0; y < (size_t)image->sizes[1]; y++) {
            size_t offset = image_offset(image, (size_t[]){0, y, z});
            memcpy(image->pixels + offset, host + offset, (size_t)image->sizes[0] * image->format.size);
        }
    }
}

static cl_mem create_image(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                           const cl_image_format *format, ImageRequest request, cl_int *error_out)
{
    cl_int error = !is_a(KIND_CONTEXT, context) ? CL_INVALID_CONTEXT
                   : properties && *properties  ? CL_INVALID_PROPERTY
                                                : check_request(context, &flags, format, &request);
    if (error)
        return fail(error, error_out);
    cl_mem memory = request.store ? new_view(request.store, request.kind->type, flags, 0, request.size)
                                  : new_store(context, request.kind->type, flags, request.size, request.host);
    if (!memory)
        return fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, error_out);
    memory->has_property_list = properties;
    memory->row_pitch = request.row_pitch;
    memory->image = request.image;
    memory->image.pixels = memory->bytes;
    if (request.host && flags & CL_MEM_COPY_HOST_PTR)
        copy_rows(&memory->image, request.host);
    return succeed(memory, error_out);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags,
                                   const cl_image_format *format, const cl_image_desc *description, void *host,
                                   cl_int *error_out)
{
    ImageRequest request = {description, .host = host, .bad_pitch_error = CL_INVALID_IMAGE_DESCRIPTOR};
    return create_image(context, properties, flags, format, request, error_out);
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *description, void *host, cl_int *error_out)
{
    return clCreateImageWithProperties(context, NULL, flags, format, description, host, error_out);
}

/* The forms of OpenCL 1.1 have no descriptor to blame. */

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                       size_t height, size_t row_pitch, void *host, cl_int *error_out)
{
    cl_image_desc description = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};
    ImageRequest request = {&description, .host = host, .bad_pitch_error = CL_INVALID_IMAGE_SIZE};
    return create_image(context, NULL, flags, format, request, error_out);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width,
                       size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void *host, cl_int *error_out)
{
    /* Here a depth of 1 is as wrong as one of 0. */
    cl_image_desc description = {
        CL_MEM_OBJECT_IMAGE3D,           width, height, depth > 1 ? depth : 0, .image_row_pitch = row_pitch,
        .image_slice_pitch = slice_pitch};
    ImageRequest request = {&description, .host = host, .bad_pitch_error = CL_INVALID_IMAGE_SIZE};
    return create_image(context, NULL, flags, format, request, error_out);
}

size_t image_slice_pitch(const Image *image)
{
    return image->dimensions + image->is_array == 3 ? image->slice_pitch : image->is_array ? image->row_pitch : 0;
}

cl_int clGetImageInfo(cl_mem memory, cl_image_info name, size_t size, void *value, size_t *size_out)
{
    if (!is_image(memory))
        return CL_INVALID_MEM_OBJECT;
    Query query = {size, value, size_out};
    const Image *image = &memory->image;
    const int *sizes = image->sizes;
    switch (name) {
    case CL_IMAGE_FORMAT: return ANSWER(query, cl_image_format, {image->format.order, image->format.type});
    case CL_IMAGE_ELEMENT_SIZE: return ANSWER(query, size_t, image->format.size);
    case CL_IMAGE_ROW_PITCH: return ANSWER(query, size_t, memory->row_pitch);
    case CL_IMAGE_SLICE_PITCH: return ANSWER(query, size_t, image_slice_pitch(image));
    case CL_IMAGE_WIDTH: return ANSWER(query, size_t, (size_t)sizes[0]);
    case CL_IMAGE_HEIGHT: return ANSWER(query, size_t, image->dimensions > 1 ? (size_t)sizes[1] : 0);
    case CL_IMAGE_DEPTH: return ANSWER(query, size_t, image->dimensions > 2 ? (size_t)sizes[2] : 0);
    case CL_IMAGE_ARRAY_SIZE: return ANSWER(query, size_t, image->is_array ? (size_t)sizes[image->dimensions] : 0);
    case CL_IMAGE_BUFFER: return ANSWER(query, cl_mem, is_image(memory->parent) ? NULL : memory->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return ANSWER(query, cl_uint, 0);
    default: return CL_INVALID_VALUE;
    }
}
