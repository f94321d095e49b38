/* driver/cli/run/npy.c: NumPy's files of one array (NEP 1, "A simple file format for NumPy arrays").
 *
 * A file is a magic string, a version, the length of a header, the header, and the numbers. The header is a Python
 * dictionary, such as {'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }. */
#include "driver/cli/run/run.h"
#include "support/text.h"

#define MAGIC "\x93NUMPY"

enum { MAGIC_SIZE = sizeof MAGIC - 1, VERSION_SIZE = 2, DATA_ALIGNMENT = 64, MOST_AXES = 64 };

static const char kind_letters[] = {
    [NUMBER_SIGNED] = 'i', [NUMBER_UNSIGNED] = 'u', [NUMBER_BOOL] = 'b', [NUMBER_REAL] = 'f'};

typedef struct NpyHeader {
    const char *descr;
    bool has_order, is_fortran, has_axes;
    Axes axes;
} NpyHeader;

typedef struct NpyType {
    Number number;
    unsigned parts; /* 2 for a complex number */
    bool is_big_endian;
} NpyType;

static bool skip_token(const char **at, const char *token)
{
    *at += strspn(*at, " \t\r\n");
    return text_skip(at, token);
}

/* NULL if there is none. */
static const char *read_string(Arena *arena, const char **at)
{
    if (!skip_token(at, "'") && !skip_token(at, "\""))
        return NULL;
    const char *start = *at, *end = strchr(start, start[-1]);
    if (!end)
        return NULL;
    *at = end + 1;
    return arena_string(arena, start, (size_t)(end - start));
}

static bool read_axes(Arena *arena, const char **at, Axes *axes)
{
    if (!skip_token(at, "("))
        return false;
    while (!skip_token(at, ")")) {
        uint64_t length;
        if (axes->count == MOST_AXES || !read_count(at, &length))
            return false;
        VEC_PUSH(arena, *axes, length);
        text_skip(at, "L"); /* as Python 2 wrote it */
        if (!skip_token(at, ","))
            return skip_token(at, ")");
    }
    return true;
}

static const char *read_header(Arena *arena, const char *at, NpyHeader *header)
{
    static const char damaged[] = "the file's header is damaged";
    if (!skip_token(&at, "{"))
        return damaged;
    while (!skip_token(&at, "}")) {
        const char *key = read_string(arena, &at);
        bool is_read = false;
        if (!key || !skip_token(&at, ":"))
            return damaged;
        if (text_is(key, "descr") && skip_token(&at, "["))
            return "the array is structured; save an array of plain numbers";
        if (text_is(key, "descr")) {
            header->descr = read_string(arena, &at);
            is_read = header->descr;
        } else if (text_is(key, "fortran_order")) {
            header->is_fortran = skip_token(&at, "True");
            is_read = header->has_order = header->is_fortran || skip_token(&at, "False");
        } else if (text_is(key, "shape") && !header->has_axes) {
            is_read = header->has_axes = read_axes(arena, &at, &header->axes);
        }
        if (!is_read || (!skip_token(&at, ",") && *at != '}'))
            return damaged;
    }
    return header->descr && header->has_order && header->has_axes ? NULL : damaged;
}

static bool read_type(const char *descr, NpyType *type)
{
    static const char known[][4] = {"b1", "i1", "i2", "i4", "i8", "u1", "u2",
                                    "u4", "u8", "f2", "f4", "f8", "c8", "c16"};
    type->is_big_endian = *descr == '>';
    descr += *descr && strchr("<>|=", *descr);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        uint64_t size;
        if (!text_is(descr, known[i]) || !read_count(&(const char *){descr + 1}, &size))
            continue;
        type->parts = *descr == 'c' ? 2 : 1;
        const char *letter = memchr(kind_letters, *descr == 'c' ? 'f' : *descr, sizeof kind_letters);
        type->number = (Number){(NumberKind)(letter - kind_letters), 8 * (unsigned)size / type->parts, 0};
        return true;
    }
    return false;
}

static uint64_t read_bits(const char *bytes, unsigned size, bool is_big_endian)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < size; i++)
        bits = bits << 8 | (uint8_t)bytes[is_big_endian ? i : size - 1 - i];
    return bits;
}

/* Past LARGEST_OBJECT, it is only some larger number. */
static uint64_t count_items(Axes axes)
{
    uint64_t count = 1, too_many = (uint64_t)LARGEST_OBJECT + 1;
    VEC_FOR_EACH (length, axes)
        count = MIN(count * MIN(*length, too_many), too_many);
    return count;
}

/* Where the item that is `index`th by rows lies in a file whose first axis changes fastest. */
static uint64_t fortran_place(Axes axes, uint64_t index)
{
    uint64_t place = 0;
    for (uint32_t i = axes.count; i-- > 0; index /= axes.items[i])
        place = place * axes.items[i] + index % axes.items[i];
    return place;
}

static const char *read_items(const NpyHeader *header, NpyType type, const char *data, Elements *elements)
{
    unsigned size = type.number.bits / 8;
    for (uint64_t i = 0, count = count_items(header->axes); i < count * type.parts; i++) {
        uint64_t item = i / type.parts, place = header->is_fortran ? fortran_place(header->axes, item) : item;
        uint64_t bits = read_bits(data + (place * type.parts + i % type.parts) * size, size, type.is_big_endian);
        const char *problem = append_exactly(elements, &type.number, bits);
        if (problem)
            return arena_format(elements->shape->module->arena, "at index %llu of this array of '%s', %s",
                                (unsigned long long)item, header->descr, problem);
    }
    return check_whole_elements(elements);
}

const char *read_npy(const char *bytes, uint64_t size, Elements *elements, Axes *axes)
{
    Arena *arena = elements->shape->module->arena;
    if (size < MAGIC_SIZE + VERSION_SIZE || memcmp(bytes, MAGIC, MAGIC_SIZE) != 0)
        return "the file does not start as NumPy's do";
    unsigned major = (uint8_t)bytes[MAGIC_SIZE], minor = (uint8_t)bytes[MAGIC_SIZE + 1];
    if (major < 1 || major > 3 || minor != 0)
        return arena_format(arena, "the file's format is %u.%u, and only 1.0, 2.0 and 3.0 are known", major, minor);
    unsigned length_size = major == 1 ? 2 : 4;
    uint64_t start = MAGIC_SIZE + VERSION_SIZE + length_size;
    uint64_t length = size < start ? 0 : read_bits(bytes + start - length_size, length_size, false);
    if (size < start + length)
        return "the file ends inside its header";
    NpyHeader header = {0};
    NpyType type;
    const char *problem = read_header(arena, arena_string(arena, bytes + start, length), &header);
    if (problem)
        return problem;
    if (!read_type(header.descr, &type))
        return arena_format(arena, "its dtype '%.20s' is no boolean, integer or floating number of up to 64 bits",
                            header.descr);
    uint64_t needed = count_items(header.axes) * type.parts * (type.number.bits / 8), present = size - start - length;
    if (needed == 0 || needed > LARGEST_OBJECT)
        return needed == 0 ? "the array is empty" : "its shape passes the limit of 1 GiB";
    if (needed != present)
        return arena_format(arena, "its shape needs %llu bytes of numbers, but the file has %llu",
                            (unsigned long long)needed, (unsigned long long)present);
    *axes = header.axes;
    problem = read_items(&header, type, bytes + start + length, elements);
    if (type.parts > 1)
        VEC_PUSH(arena, *axes, type.parts);
    return problem;
}

bool has_one_dtype(const Shape *shape)
{
    VEC_FOR_EACH (number, shape->numbers)
        if (number->kind != shape->numbers.items->kind || number->bits != shape->numbers.items->bits)
            return false;
    return true;
}

void write_npy(const Shape *shape, Axes axes, const char *bytes, uint64_t size, Buffer *out)
{
    Arena *arena = shape->module->arena;
    const Number *first = shape->numbers.items;
    if (axes.count == 0) {
        VEC_PUSH(arena, axes, size / shape->size);
        if (shape->numbers.count > 1)
            VEC_PUSH(arena, axes, shape->numbers.count);
    }
    const char *header = arena_format(arena, "{'descr': '%c%c%u', 'fortran_order': False, 'shape': (",
                                      first->bits == 8 ? '|' : '<', kind_letters[first->kind], first->bits / 8);
    VEC_FOR_EACH (length, axes)
        header = arena_format(arena, "%s%s%llu", header, length == axes.items ? "" : ", ", (unsigned long long)*length);
    header = arena_format(arena, "%s%s), }", header, axes.count == 1 ? "," : "");
    size_t start = MAGIC_SIZE + VERSION_SIZE + sizeof(uint16_t);
    uint16_t length = (uint16_t)(align_up(start + strlen(header) + 1, DATA_ALIGNMENT) - start);
    buffer_bytes(out, MAGIC "\1\0", MAGIC_SIZE + VERSION_SIZE);
    buffer_bytes(out, &length, sizeof length);
    buffer_format(out, "%-*s\n", length - 1, header);
    for (uint64_t at = 0; at + shape->size <= size; at += shape->size)
        VEC_FOR_EACH (number, shape->numbers)
            buffer_bytes(out, bytes + at + number->offset, number->bits / 8);
}
