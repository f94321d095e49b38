/* driver/cli/run/values.c: numbers as text, to and from the bytes that a kernel sees. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/cli/run/run.h"
#include "support/text.h"

static void add_number(Shape *shape, NumberKind kind, unsigned bits, uint64_t offset)
{
    VEC_PUSH(shape->module->arena, shape->numbers, (Number){kind, bits, offset});
}

static void add_bytes(Shape *shape, uint64_t count, uint64_t offset)
{
    for (uint64_t i = 0; i < count; i++)
        add_number(shape, NUMBER_SIGNED, 8, offset + i);
}

static NumberKind kind_of(const Type *type)
{
    return type_is_real(type)        ? NUMBER_REAL
           : type->kind == TYPE_BOOL ? NUMBER_BOOL
           : type->is_signed         ? NUMBER_SIGNED
                                     : NUMBER_UNSIGNED;
}

/* The one that shows all of a union's bytes, if any does; of equals, the most aligned. */
static const Member *largest_member(const Tag *tag)
{
    const Member *best = tag->members.items;
    VEC_FOR_EACH (member, tag->members) {
        const Type *type = member->type;
        if (type->size > best->type->size || (type->size == best->type->size && type->align > best->type->align))
            best = member;
    }
    return best;
}

static void add_numbers(Shape *shape, const Type *type, uint64_t offset)
{
    if (type->size == 0)
        return;
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX) {
        uint64_t count = type->kind == TYPE_VECTOR ? type->width : type->size / type->base->size;
        for (uint64_t i = 0; i < count; i++)
            add_numbers(shape, type->base, offset + i * type->base->size);
    } else if (type->kind == TYPE_UNION) {
        add_numbers(shape, largest_member(type->tag)->type, offset);
    } else if (type->kind == TYPE_STRUCT) {
        VEC_FOR_EACH (member, type->tag->members)
            add_numbers(shape, member->type, offset + member->offset);
    } else if (type->size > sizeof(uint64_t)) {
        add_bytes(shape, type->size, offset);
    } else {
        add_number(shape, kind_of(type), 8 * (unsigned)type->size, offset);
    }
}

Shape shape_of_bytes(IrModule *module, uint64_t count)
{
    Shape shape = {module, .size = count};
    add_bytes(&shape, count, 0);
    return shape;
}

/* What has no numbers, or very many, is taken as bytes. */
Shape shape_of(IrModule *module, const Type *type)
{
    enum { LARGEST_ELEMENT = 1 << 20 };
    Shape shape = {module, .size = type->size};
    if (type->kind != TYPE_VOID && type->size <= LARGEST_ELEMENT)
        add_numbers(&shape, type, 0);
    return shape.numbers.count > 0 ? shape : shape_of_bytes(module, 1);
}

bool read_count(const char **text, uint64_t *count)
{
    if (**text < '0' || **text > '9')
        return false;
    errno = 0;
    *count = strtoull(*text, (char **)text, 10);
    return errno == 0;
}

/* An integer is read as a real too, so that 1e3 is one. The x87's format holds any integer of 64 bits. */
static RealFormat format_of(const Number *number)
{
    if (number->kind != NUMBER_REAL)
        return REAL_X87;
    return number->bits == 16 ? REAL_HALF : number->bits == 32 ? REAL_SINGLE : REAL_DOUBLE;
}

/* False if the value does not fit. */
static bool encode(const Number *number, Real value, uint64_t *bits)
{
    if (number->kind == NUMBER_REAL) {
        Real rounded = real_round(format_of(number), value);
        *bits = (uint64_t)real_to_bits(format_of(number), rounded);
        return real_is_finite(rounded) || !real_is_finite(value);
    }
    UInt128 whole;
    bool fits =
        real_to_integer(value, number->kind == NUMBER_BOOL ? 1 : number->bits, number->kind == NUMBER_SIGNED, &whole);
    *bits = (uint64_t)whole;
    return fits && real_is_whole(value);
}

static const char *describe_misfit(const Shape *shape, const Number *number, const char *text)
{
    Arena *arena = shape->module->arena;
    if (number->kind == NUMBER_BOOL)
        return arena_format(arena, "%.40s is neither 0 nor 1", text);
    if (number->kind == NUMBER_REAL)
        return arena_format(arena, "%.40s is too large for a floating number of %u bits", text, number->bits);
    return arena_format(arena, "%.40s is no %sinteger of %u bits", text,
                        number->kind == NUMBER_UNSIGNED ? "unsigned " : "", number->bits);
}

static const Number *next_number(const Elements *elements)
{
    const Shape *shape = elements->shape;
    return &shape->numbers.items[elements->number_count % shape->numbers.count];
}

static const char *append_bits(Elements *elements, uint64_t bits)
{
    const Shape *shape = elements->shape;
    const Number *number = next_number(elements);
    Buffer *out = elements->bytes;
    if (number == shape->numbers.items) {
        if (buffer_size(out) + shape->size > LARGEST_OBJECT)
            return "it passes the limit of 1 GiB";
        out->cursor = (char *)memset(buffer_reserve(out, shape->size), 0, shape->size) + shape->size;
    }
    memcpy(out->cursor - shape->size + number->offset, &bits, number->bits / 8);
    elements->number_count++;
    return NULL;
}

const char *append_exactly(Elements *elements, const Number *from, uint64_t bits)
{
    const Shape *shape = elements->shape;
    const Number *number = next_number(elements);
    if (number->kind == from->kind && number->bits == from->bits && from->kind != NUMBER_BOOL)
        return append_bits(elements, bits);
    unsigned unused = 64 - from->bits;
    bool is_signed = from->kind == NUMBER_SIGNED;
    Real value = from->kind == NUMBER_REAL
                     ? real_from_bits(format_of(from), bits)
                     : real_from_integer(REAL_QUAD, is_signed ? (UInt128)((int64_t)(bits << unused) >> unused) : bits,
                                         is_signed);
    bool fits = encode(number, value, &bits);
    if (fits && (real_is_nan(value) || real_fits(format_of(number), value)))
        return append_bits(elements, bits);
    RealText written = real_write(value, from->kind == NUMBER_REAL ? 17 : 20);
    if (!fits)
        return describe_misfit(shape, number, written.text);
    return arena_format(shape->module->arena, "%s would be rounded; convert the array with astype('float%u')",
                        written.text, number->bits);
}

const char *append_number(Elements *elements, const char *text)
{
    const Number *number = next_number(elements);
    RealReading read = real_read(format_of(number), text);
    if (read.end == text || *read.end)
        return arena_format(elements->shape->module->arena, "'%.40s' is no number", text);
    uint64_t bits;
    bool is_out_of_range = read.is_out_of_range && (real_is_infinite(read.value) || number->kind != NUMBER_REAL);
    if (is_out_of_range || !encode(number, read.value, &bits))
        return describe_misfit(elements->shape, number, text);
    return append_bits(elements, bits);
}

const char *check_whole_elements(const Elements *elements)
{
    uint64_t count = elements->number_count;
    const Shape *shape = elements->shape;
    if (count > 0 && count % shape->numbers.count == 0)
        return NULL;
    return arena_format(shape->module->arena, "it has %llu number%s, where each element has %u",
                        (unsigned long long)count, count == 1 ? "" : "s", shape->numbers.count);
}

const char *read_numbers(const Shape *shape, const char *text, Buffer *out)
{
    static const char spaces[] = " \t\r\n";
    Elements elements = {shape, out, 0};
    while (*(text += strspn(text, spaces))) {
        size_t length = strcspn(text, ", \t\r\n");
        const char *problem = length == 0 ? "a number is missing before a comma"
                                          : append_number(&elements, arena_string(shape->module->arena, text, length));
        if (problem)
            return problem;
        text += length + strspn(text + length, spaces);
        text_skip(&text, ",");
    }
    return check_whole_elements(&elements);
}

static Real term_of_range(Real start, Real step, uint64_t index)
{
    Real distance = real_compute(REAL_MULTIPLY, REAL_X87, real_from_integer(REAL_X87, index, false), step);
    return real_compute(REAL_ADD, REAL_X87, start, distance);
}

const char *read_number_range(const Shape *shape, const char *text, Buffer *out)
{
    enum { START, END, STEP };
    Real terms[] = {REAL_ZERO, REAL_ZERO, REAL_ONE};
    size_t given = 0;
    for (; given <= STEP && (given == 0 || text_skip(&text, ":")); given++) {
        RealReading read = real_read(REAL_X87, text);
        if (read.end == text)
            return "a range is range:START:END, or range:START:END:STEP";
        terms[given] = read.value;
        text = read.end;
    }
    if (*text || given <= END)
        return "a range is range:START:END, or range:START:END:STEP";
    Real span = real_compute(REAL_SUBTRACT, REAL_X87, terms[END], terms[START]);
    Real steps = real_compute(REAL_DIVIDE, REAL_X87, span, terms[STEP]);
    UInt128 length;
    real_to_integer(steps, 64, false, &length);
    length += !real_is_whole(steps);
    if (!real_is_less(REAL_ZERO, steps) || length * shape->size > (UInt128)LARGEST_OBJECT * shape->numbers.count)
        return "the range is empty, or passes the limit of 1 GiB";
    /* Most ranges are of integers, which are counted more quickly as such. */
    UInt128 first, step;
    bool is_of_integers = real_is_whole(terms[START]) && real_to_integer(terms[START], 64, true, &first) &&
                          real_is_whole(terms[STEP]) && real_to_integer(terms[STEP], 64, true, &step);
    Elements elements = {shape, out, 0};
    for (uint64_t i = 0, bits; i < length; i++) {
        Real value = is_of_integers ? real_from_integer(REAL_QUAD, first + i * step, true)
                                    : term_of_range(terms[START], terms[STEP], i);
        const Number *number = next_number(&elements);
        const char *problem = encode(number, value, &bits) ? append_bits(&elements, bits)
                                                           : describe_misfit(shape, number, real_write(value, 20).text);
        if (problem)
            return problem;
    }
    return check_whole_elements(&elements);
}

/* With the fewest digits that give the same bits again. */
static void print_real(const Number *number, uint64_t bits, Buffer *out)
{
    enum { FEWEST_DIGITS = 6, MOST_DIGITS = 17 };
    double real = real_to_double(real_from_bits(format_of(number), bits));
    char text[32] = "nan"; /* its sign differs between targets */
    for (int digits = FEWEST_DIGITS; digits <= MOST_DIGITS && !isnan(real); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (real_to_bits(format_of(number), real_read(format_of(number), text).value) == bits)
            break;
    }
    buffer_string(out, text);
}

static void print_number(const Number *number, const char *element, Buffer *out)
{
    uint64_t bits = 0;
    memcpy(&bits, element + number->offset, number->bits / 8);
    unsigned unused = 64 - number->bits;
    if (number->kind == NUMBER_REAL)
        print_real(number, bits, out);
    else if (number->kind == NUMBER_SIGNED)
        buffer_signed(out, (int64_t)(bits << unused) >> unused);
    else
        buffer_unsigned(out, bits);
}

void print_elements(const Shape *shape, const char *bytes, uint64_t size, Buffer *out)
{
    bool is_compound = shape->numbers.count > 1;
    for (uint64_t at = 0; at + shape->size <= size; at += shape->size) {
        VEC_FOR_EACH (number, shape->numbers) {
            buffer_string(out, number != shape->numbers.items ? ", " : is_compound ? " (" : " ");
            print_number(number, bytes + at, out);
        }
        buffer_string(out, is_compound ? ")" : "");
    }
}
