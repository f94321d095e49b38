/* runtime/image/format.c: works out a format's table of bit-fields from its channel order and its channel type. */
#include "runtime/image/format.h"

#include <stdint.h>

#include "support/compiler.h"
#include "support/text.h"

/* Each type is in some of these sets, and each order goes with the types of one. */
enum {
    PLAIN = 1 << 0,
    BYTES = 1 << 1,
    REALS = 1 << 2,
    DEPTHS = 1 << 3,
    SRGB = 1 << 4,
    PACKED_3 = 1 << 5,
    PACKED_4 = 1 << 6
};

typedef struct OrderRow {
    char name[10];
    char channels[5]; /* in memory. L is all of red, green and blue, and I is alpha too */
    ChannelOrder order;
    unsigned types;
} OrderRow;

static const OrderRow orders[] = {
    {"r", "R", ORDER_R, PLAIN},
    {"a", "A", ORDER_A, PLAIN},
    {"rg", "RG", ORDER_RG, PLAIN},
    {"ra", "RA", ORDER_RA, PLAIN},
    {"rgb", "RGB", ORDER_RGB, PACKED_3},
    {"rgba", "RGBA", ORDER_RGBA, PLAIN | PACKED_4},
    {"bgra", "BGRA", ORDER_BGRA, BYTES},
    {"argb", "ARGB", ORDER_ARGB, BYTES},
    {"abgr", "ABGR", ORDER_ABGR, BYTES},
    {"intensity", "I", ORDER_INTENSITY, REALS},
    {"luminance", "L", ORDER_LUMINANCE, REALS},
    {"depth", "R", ORDER_DEPTH, DEPTHS},
    {"srgba", "RGBA", ORDER_SRGBA, SRGB},
    {"sbgra", "BGRA", ORDER_SBGRA, SRGB},
};

typedef struct TypeRow {
    char name[20];
    ChannelType type;
    ChannelEncoding encoding;
    unsigned sets;
    bool is_signed;
    uint8_t bits[COLOR_LANES]; /* of each channel; one number stands for all */
} TypeRow;

static const TypeRow types[] = {
    {"snorm_int8", SNORM_INT8, CHANNEL_NORMALIZED, PLAIN | BYTES | REALS, true, {8}},
    {"snorm_int16", SNORM_INT16, CHANNEL_NORMALIZED, PLAIN | REALS, true, {16}},
    {"unorm_int8", UNORM_INT8, CHANNEL_NORMALIZED, PLAIN | BYTES | REALS | SRGB, false, {8}},
    {"unorm_int16", UNORM_INT16, CHANNEL_NORMALIZED, PLAIN | REALS | DEPTHS, false, {16}},
    {"signed_int8", SIGNED_INT8, CHANNEL_SIGNED, PLAIN | BYTES, true, {8}},
    {"signed_int16", SIGNED_INT16, CHANNEL_SIGNED, PLAIN, true, {16}},
    {"signed_int32", SIGNED_INT32, CHANNEL_SIGNED, PLAIN, true, {32}},
    {"unsigned_int8", UNSIGNED_INT8, CHANNEL_UNSIGNED, PLAIN | BYTES, false, {8}},
    {"unsigned_int16", UNSIGNED_INT16, CHANNEL_UNSIGNED, PLAIN, false, {16}},
    {"unsigned_int32", UNSIGNED_INT32, CHANNEL_UNSIGNED, PLAIN, false, {32}},
    {"half_float", HALF_FLOAT, CHANNEL_HALF, PLAIN | REALS, false, {16}},
    {"float", SINGLE_FLOAT, CHANNEL_FLOAT, PLAIN | REALS | DEPTHS, false, {32}},
    {"unorm_short_565", UNORM_SHORT_565, CHANNEL_NORMALIZED, PACKED_3, false, {5, 6, 5}},
    {"unorm_short_555", UNORM_SHORT_555, CHANNEL_NORMALIZED, PACKED_3, false, {5, 5, 5}},
    {"unorm_int_101010", UNORM_INT_101010, CHANNEL_NORMALIZED, PACKED_3, false, {10, 10, 10}},
    {"unorm_int_101010_2", UNORM_INT_101010_2, CHANNEL_NORMALIZED, PACKED_4, false, {10, 10, 10, 2}},
};

unsigned order_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (text_is(orders[i].name, name))
            return orders[i].order;
    return 0;
}

unsigned type_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_is(types[i].name, name))
            return types[i].type;
    return 0;
}

static void place_channel(PixelFormat *format, char letter, unsigned shift, unsigned bits)
{
    static const char lanes[] = "RGBA";
    bool is_shared = letter == 'L' || letter == 'I';
    unsigned first = is_shared ? RED : (unsigned)(strchr(lanes, letter) - lanes);
    unsigned last = !is_shared ? first : letter == 'L' ? BLUE : ALPHA;
    uint32_t mask = UINT32_MAX >> (32 - bits);
    format->written_masks[first] = mask;
    for (unsigned lane = first; lane <= last; lane++) {
        format->shifts[lane] = shift;
        format->masks[lane] = mask;
        format->fillers[lane] = 0;
        format->scales[lane] = (float)(format->sign_bit ? mask >> 1 : mask);
    }
}

static PixelFormat lay_out(const OrderRow *order, const TypeRow *type)
{
    enum { FLOAT_ONE = 0x3f800000, HALF_ONE = 0x3c00 };
    PixelFormat format = {
        .order = order->order,
        .type = type->type,
        .is_float4 = order->order == ORDER_RGBA && type->type == SINGLE_FLOAT,
        .encoding = order->types == SRGB ? CHANNEL_SRGB : type->encoding,
        .sign_bit = type->is_signed ? 1U << (type->bits[0] - 1) : 0,
        .fillers[ALPHA] = type->encoding == CHANNEL_FLOAT  ? FLOAT_ONE
                          : type->encoding == CHANNEL_HALF ? HALF_ONE
                                                           : 1,
        .scales = {1, 1, 1, 1},
    };
    /* A packed type has its last channel in the lowest bits, and any other has its first there. */
    bool is_packed = type->sets & (PACKED_3 | PACKED_4);
    unsigned shift = 0;
    for (size_t i = 0, count = strlen(order->channels); i < count; i++) {
        size_t channel = is_packed ? count - 1 - i : i;
        unsigned bits = type->bits[is_packed ? channel : 0];
        place_channel(&format, order->channels[channel], shift, bits);
        shift += bits;
    }
    format.size = (shift + 7) / 8;
    return format;
}

bool describe_format(unsigned order, unsigned type, PixelFormat *format)
{
    for (const OrderRow *order_row = orders; order_row < orders + COUNT_OF(orders); order_row++) {
        for (const TypeRow *type_row = types; type_row < types + COUNT_OF(types); type_row++) {
            if (order_row->order == order && type_row->type == type && order_row->types & type_row->sets) {
                *format = lay_out(order_row, type_row);
                return true;
            }
        }
    }
    return false;
}
