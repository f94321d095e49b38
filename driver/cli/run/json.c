/* driver/cli/run/json.c: --json, which gives buffers, images and pipes to another program (docs/run.md).
 * JSON's own numbers have no NaN and lose the low bits of a `long`, so the bytes go as they are, with their layout. */
#include "driver/cli/run/image.h"

/* RFC 4648, section 4: each three bytes become four digits. */
static void write_base64(Json *json, const char *key, const char *bytes, uint64_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    json_raw(json, key, "\"", 1);
    for (uint64_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (unsigned i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? (uint8_t)bytes[at + i] : 0);
        for (unsigned i = 0; i < 4; i++)
            buffer_char(json->out, (char)(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '='));
    }
    buffer_char(json->out, '"');
}

static void write_layout(Json *json, const Shape *shape)
{
    static const char kinds[][6] = {
        [NUMBER_SIGNED] = "int", [NUMBER_UNSIGNED] = "uint", [NUMBER_BOOL] = "bool", [NUMBER_REAL] = "float"};
    json_number(json, "element_size", (int64_t)shape->size);
    json_open_array(json, "numbers");
    VEC_FOR_EACH (number, shape->numbers) {
        json_open_object(json, NULL);
        json_string(json, "kind", kinds[number->kind]);
        json_number(json, "size", number->bits / 8);
        json_number(json, "offset", (int64_t)number->offset);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_picture(Json *json, const Image *image, const char *pixels)
{
    json_open_array(json, "sizes");
    for (int axis = 0; axis < image->dimensions + image->is_array; axis++)
        json_number(json, NULL, image->sizes[axis]);
    json_close_array(json);
    if (why_not_png(image))
        return;
    Buffer png = {.heap = json->out->heap};
    if (!write_png(image, pixels, &png))
        heap_escape(png.heap, OUTCOME_OUT_OF_MEMORY);
    write_base64(json, "png", png.start, buffer_size(&png));
    buffer_free(&png);
}

void write_object_json(Json *json, const RunValue *object, const char *bytes, uint64_t size)
{
    json_open_object(json, NULL);
    json_string(json, "name", object->name);
    json_string(json, "kind", object->kind == PLAN_IMAGE ? "image" : object->kind == PLAN_PIPE ? "pipe" : "buffer");
    json_bool(json, "writable", object->may_change);
    write_layout(json, &object->shape);
    if (object->kind == PLAN_IMAGE)
        write_picture(json, &object->image, bytes);
    write_base64(json, "bytes", bytes, size);
    json_close_object(json);
}
