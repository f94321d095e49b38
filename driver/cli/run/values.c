/* driver/cli/run/values.c: numbers as text, to and from the bytes that a kernel sees. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/cli/run/run.h"
#include "support/literal/half.h"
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

/* Going through a wider type would round twice. A long double holds any integer of 64 bits. */
static long double parse_number(const Number *number, const char *text, char **end)
{
    bool is_real = number->kind == NUMBER_REAL;
    return is_real && number->bits == 32   ? strtof(text, end)
           : is_real && number->bits == 64 ? strtod(text, end)
                                           : strtold(text, end);
}

static long double round_real(const Number *number, long double value)
{
    return number->bits == 16 ? round_to_half(value) : number->bits == 32 ? (float)value : (double)value;
}

static uint64_t real_bits(const Shape *shape, const Number *number, long double value)
{
    float narrow = (float)value;
    double wide = (double)value;
    uint64_t bits = 0;
    if (number->bits == 16)
        return ir_unsigned_value(ir_float(shape->module, shape->module->half_type, value));
    memcpy(&bits, number->bits == 32 ? (void *)&narrow : &wide, number->bits / 8);
    return bits;
}

static bool fits(const Number *number, long double value)
{
    if (number->kind == NUMBER_REAL)
        return !isfinite(value) || isfinite(round_real(number, value));
    long double span = number->kind == NUMBER_BOOL ? 2 : ldexpl(1, (int)number->bits);
    long double least = number->kind == NUMBER_SIGNED ? -span / 2 : 0;
    return value == truncl(value) && value >= least && value < least + span;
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

static const char *append_value(Elements *elements, long double value)
{
    const Number *number = next_number(elements);
    return append_bits(elements, number->kind == NUMBER_REAL ? real_bits(elements->shape, number, value)
                                 : value < 0                 ? (uint64_t)(int64_t)value
                                                             : (uint64_t)value);
}

static double real_value(const Shape *shape, const Number *number, uint64_t bits)
{
    if (number->bits == 16)
        return (double)ir_float_value(ir_scalar(shape->module, shape->module->half_type, bits));
    union {
        uint64_t bits;
        double wide;
    } real = {number->bits == 32 ? ir_widen_float_bits((uint32_t)bits) : bits};
    return real.wide;
}

const char *append_exactly(Elements *elements, const Number *from, uint64_t bits)
{
    const Shape *shape = elements->shape;
    const Number *number = next_number(elements);
    if (number->kind == from->kind && number->bits == from->bits && from->kind != NUMBER_BOOL)
        return append_bits(elements, bits);
    unsigned unused = 64 - from->bits;
    long double value = from->kind == NUMBER_REAL     ? (long double)real_value(shape, from, bits)
                        : from->kind == NUMBER_SIGNED ? (long double)((int64_t)(bits << unused) >> unused)
                                                      : (long double)bits;
    if (fits(number, value) && (number->kind != NUMBER_REAL || isnan(value) || round_real(number, value) == value))
        return append_value(elements, value);
    const char *text = arena_format(shape->module->arena, "%.*Lg", from->kind == NUMBER_REAL ? 17 : 20, value);
    if (!fits(number, value))
        return describe_misfit(shape, number, text);
    return arena_format(shape->module->arena, "%s would be rounded; convert the array with astype('float%u')", text,
                        number->bits);
}

const char *append_number(Elements *elements, const char *text)
{
    const Number *number = next_number(elements);
    char *end;
    errno = 0;
    long double value = parse_number(number, text, &end);
    if (end == text || *end)
        return arena_format(elements->shape->module->arena, "'%.40s' is no number", text);
    bool is_out_of_range = errno == ERANGE && (isinf(value) || number->kind != NUMBER_REAL);
    if (is_out_of_range || !fits(number, value))
        return describe_misfit(elements->shape, number, text);
    return append_value(elements, value);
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

const char *read_number_range(const Shape *shape, const char *text, Buffer *out)
{
    enum { START, END, STEP };
    long double terms[] = {0, 0, 1};
    size_t given = 0;
    for (char *end; given <= STEP && (given == 0 || text_skip(&text, ":")); text = end, given++) {
        terms[given] = strtold(text, &end);
        if (end == text)
            return "a range is range:START:END, or range:START:END:STEP";
    }
    long double length = ceill((terms[END] - terms[START]) / terms[STEP]);
    if (*text || given <= END)
        return "a range is range:START:END, or range:START:END:STEP";
    if (!(length > 0 && length * (long double)shape->size / shape->numbers.count <= LARGEST_OBJECT))
        return "the range is empty, or passes the limit of 1 GiB";
    Elements elements = {shape, out, 0};
    for (uint64_t i = 0; i < (uint64_t)length; i++) {
        long double value = terms[START] + (long double)i * terms[STEP];
        const Number *number = next_number(&elements);
        const char *problem = fits(number, value)
                                  ? append_value(&elements, value)
                                  : describe_misfit(shape, number, arena_format(shape->module->arena, "%.20Lg", value));
        if (problem)
            return problem;
    }
    return check_whole_elements(&elements);
}

/* With the fewest digits that give the same bits again. */
static void print_real(const Shape *shape, const Number *number, uint64_t bits, Buffer *out)
{
    enum { FEWEST_DIGITS = 6, MOST_DIGITS = 17 };
    double real = real_value(shape, number, bits);
    char text[32] = "nan"; /* its sign differs between targets */
    for (int digits = FEWEST_DIGITS; digits <= MOST_DIGITS && !isnan(real); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (real_bits(shape, number, parse_number(number, text, NULL)) == bits)
            break;
    }
    buffer_string(out, text);
}

static void print_number(const Shape *shape, const Number *number, const char *element, Buffer *out)
{
    uint64_t bits = 0;
    memcpy(&bits, element + number->offset, number->bits / 8);
    unsigned unused = 64 - number->bits;
    if (number->kind == NUMBER_REAL)
        print_real(shape, number, bits, out);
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
            print_number(shape, number, bytes + at, out);
        }
        buffer_string(out, is_compound ? ")" : "");
    }
}
