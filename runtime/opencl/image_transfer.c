/* runtime/opencl/image_transfer.c: OpenCL API, "Reading, Writing and Copying Image Objects", "Filling Image Objects"
 * and "Copying Between Image and Buffer Objects". Each turns a box of pixels into one of bytes. */
#include <math.h>

#include "runtime/opencl/image.h"
#include "runtime/opencl/transfer.h"

/* An axis that the image lacks has one pixel, so its origin can only be 0 and its region 1. */
cl_int check_image_box(const Command *command, cl_mem image, const size_t *origin, const size_t *region)
{
    cl_int error = command_check(command);
    if (error || !is_image(image))
        return error ? error : CL_INVALID_MEM_OBJECT;
    if (image->object.context != command->queue->object.context)
        return CL_INVALID_CONTEXT;
    if (!origin || !region)
        return CL_INVALID_VALUE;
    for (int axis = 0; axis < IMAGE_AXES; axis++) {
        size_t size = (size_t)image->image.sizes[axis];
        if (origin[axis] >= size || region[axis] == 0 || region[axis] > size - origin[axis])
            return CL_INVALID_VALUE;
    }
    return CL_SUCCESS;
}

#define IN_BYTES(memory, region) ((const size_t[]){(region)[0] * (memory)->image.format.size, (region)[1], (region)[2]})

/* The box has been checked. */
static Side image_side(cl_mem memory, const size_t *origin, const size_t *region)
{
    const Image *image = &memory->image;
    return (Side){true,
                  memory,
                  .row_pitch = image->row_pitch,
                  .slice_pitch = image->slice_pitch,
                  .start = image->pixels + image_offset(image, origin),
                  .span = image_span(image, region)};
}

/* In the host's memory, the layers of a 1D array are slices of one row each. */
static bool settle_host_side(Side *side, const Image *image, const size_t *bytes)
{
    bool has_rows_as_layers = image->is_array && image->dimensions == 1;
    if (!side->host || (side->slice_pitch && image_slice_pitch(image) == 0))
        return false;
    size_t tightest;
    side->row_pitch = side->row_pitch ? side->row_pitch : bytes[0];
    if (side->row_pitch < bytes[0] ||
        __builtin_mul_overflow(side->row_pitch, has_rows_as_layers ? 1 : bytes[1], &tightest))
        return false;
    side->slice_pitch = side->slice_pitch ? side->slice_pitch : tightest;
    if (has_rows_as_layers)
        side->row_pitch = side->slice_pitch;
    return side->slice_pitch >= tightest && place_side(side, bytes);
}

static cl_int copy_with_host(const Command *command, cl_mem image, const size_t *origin, const size_t *region,
                             Side host)
{
    cl_int error = check_image_box(command, image, origin, region);
    if (error)
        return error;
    const size_t *bytes = IN_BYTES(image, region);
    host.origin = (const size_t[IMAGE_AXES]){0};
    if (!settle_host_side(&host, &image->image, bytes))
        return CL_INVALID_VALUE;
    Side pixels = image_side(image, origin, region);
    return command->type == CL_COMMAND_READ_IMAGE ? submit_copy(command, host, pixels, bytes)
                                                  : submit_copy(command, pixels, host, bytes);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin,
                          const size_t *region, size_t row_pitch, size_t slice_pitch, void *host, cl_uint wait_count,
                          const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_READ_IMAGE, wait_count, waited, event, blocks};
    return copy_with_host(&command, image, origin, region,
                          (Side){.host = host, .row_pitch = row_pitch, .slice_pitch = slice_pitch});
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin,
                           const size_t *region, size_t row_pitch, size_t slice_pitch, const void *host,
                           cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_WRITE_IMAGE, wait_count, waited, event, blocks};
    return copy_with_host(&command, image, origin, region,
                          (Side){.host = host, .row_pitch = row_pitch, .slice_pitch = slice_pitch});
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                          const size_t *to_origin, const size_t *region, cl_uint wait_count, const cl_event *waited,
                          cl_event *event)
{
    Command command = {queue, CL_COMMAND_COPY_IMAGE, wait_count, waited, event, false};
    cl_int error = check_image_box(&command, from, from_origin, region);
    if (!error)
        error = check_image_box(&command, to, to_origin, region);
    if (error)
        return error;
    if (from->image.format.order != to->image.format.order || from->image.format.type != to->image.format.type)
        return CL_IMAGE_FORMAT_MISMATCH;
    return submit_copy(&command, image_side(to, to_origin, region), image_side(from, from_origin, region),
                       IN_BYTES(from, region));
}

static cl_int copy_with_buffer(const Command *command, cl_mem image, const size_t *origin, const size_t *region,
                               cl_mem buffer, size_t offset)
{
    cl_int error = check_image_box(command, image, origin, region);
    if (!error)
        error = check_buffer(command->queue, buffer);
    if (error || (image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER && image->parent == buffer))
        return error ? error : CL_INVALID_MEM_OBJECT;
    const size_t *bytes = IN_BYTES(image, region);
    Side pixels = image_side(image, origin, region);
    Side packed = {true, buffer, .origin = (const size_t[IMAGE_AXES]){offset}, .row_pitch = bytes[0],
                   .slice_pitch = bytes[0] * bytes[1]};
    if (!place_side(&packed, bytes))
        return CL_INVALID_VALUE;
    return command->type == CL_COMMAND_COPY_IMAGE_TO_BUFFER ? submit_copy(command, packed, pixels, bytes)
                                                            : submit_copy(command, pixels, packed, bytes);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                                  const size_t *region, size_t offset, cl_uint wait_count, const cl_event *waited,
                                  cl_event *event)
{
    Command command = {queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, wait_count, waited, event, false};
    return copy_with_buffer(&command, image, origin, region, buffer, offset);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                  const size_t *origin, const size_t *region, cl_uint wait_count,
                                  const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, wait_count, waited, event, false};
    return copy_with_buffer(&command, image, origin, region, buffer, offset);
}

typedef struct ImageFill {
    Task task;
    Side side;
    size_t region[IMAGE_AXES]; /* with its width in bytes */
    char pixel[LARGEST_PIXEL];
} ImageFill;

/* Each step doubles the part of the row that is done. */
static int run_image_fill(Task *task, size_t first, size_t count)
{
    const ImageFill *fill = (ImageFill *)task;
    size_t pixel_size = fill->side.object->image.format.size, width = fill->region[0];
    for (size_t i = first; i < first + count; i++) {
        char *row = memcpy(row_of(&fill->side, fill->region, i), fill->pixel, pixel_size);
        for (size_t done = pixel_size; done < width; done *= 2)
            memcpy(row + done, row, MIN(done, width - done));
    }
    return TASK_COMPLETE;
}

/* OpenCL C, "Conversion Rules for sRGBA and sBGRA Images". */
static double linear_to_srgb(double value)
{
    return value < 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

/* The colour is four numbers of the type that kernels use for this format, or one for a depth image. */
static void write_fill_color(const PixelFormat *format, const void *given, char *pixel)
{
    union {
        cl_float reals[COLOR_LANES];
        cl_int integers[COLOR_LANES];
        cl_uint naturals[COLOR_LANES];
    } lanes = {0};
    memcpy(&lanes, given, format->order == CL_DEPTH ? sizeof(cl_float) : sizeof lanes);
    double color[COLOR_LANES];
    for (int lane = 0; lane < COLOR_LANES; lane++)
        color[lane] = format->encoding == CHANNEL_SIGNED                  ? (double)lanes.integers[lane]
                      : format->encoding == CHANNEL_UNSIGNED              ? (double)lanes.naturals[lane]
                      : format->encoding == CHANNEL_SRGB && lane != ALPHA ? linear_to_srgb(lanes.reals[lane])
                                                                          : lanes.reals[lane];
    write_pixel(format, color, pixel);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *color, const size_t *origin,
                          const size_t *region, cl_uint wait_count, const cl_event *waited, cl_event *event)
{
    Command command = {queue, CL_COMMAND_FILL_IMAGE, wait_count, waited, event, false};
    cl_int error = check_image_box(&command, image, origin, region);
    if (error || !color)
        return error ? error : CL_INVALID_VALUE;
    ImageFill *fill = task_new(sizeof *fill);
    if (fill) {
        fill->side = image_side(image, origin, region);
        memcpy(fill->region, IN_BYTES(image, region), sizeof fill->region);
        write_fill_color(&image->image.format, color, fill->pixel);
        fill->task.part_count = region[1] * region[2];
        fill->task.run = run_image_fill;
    }
    return command_submit(&command, (Task *)fill, &(Use){image, true}, 1);
}
