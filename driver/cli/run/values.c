/* driver/cli/run/values.c: numbers as text, to and from the bytes that a kernel sees. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/cli/run/run.h"
#include "support/text.h"

#define SEPARATORS ", \t\r\n"

static void add_numbers(Shape *shape, IrType *type, uint64_t offset)
{
    IrModule *module = shape->module;
    if (ir_is_vector(type)) {
        for (uint64_t i = 0; i < type->count; i++)
            add_numbers(shape, type->element, offset + i * ir_size_of(module, type->element));
    } else if (ir_is_aggregate(type)) {
        for (uint64_t i = 0; i < type->count; i++)
            add_numbers(shape, ir_member_type(type, i), offset + ir_offset_of(module, type, i));
    } else {
        VEC_PUSH(module->arena, shape->numbers, (Number){ir_is_pointer(type) ? ir_size_type(module, 0) : type, offset});
    }
}

/* What has no size, or a very large one, is taken as bytes. */
Shape shape_of(IrModule *module, IrType *type, const char *type_name)
{
    enum { LARGEST_ELEMENT = 1 << 20 };
    if (!ir_is_sized(module, type) || ir_size_of(module, type) - 1 >= LARGEST_ELEMENT)
        type = module->i8;
    text_skip(&type_name, "_Atomic(");
    Shape shape = {module, .size = ir_size_of(module, type)};
    shape.is_unsigned = ir_scalar_type(type)->kind == IR_TYPE_INTEGER && *type_name == 'u';
    add_numbers(&shape, type, 0);
    return shape;
}

IrType *type_named(IrModule *module, const char *type_name)
{
    static const char names[][7] = {"bool", "char", "short", "int", "long", "half", "float", "double"};
    IrType *const types[] = {module->i8,  module->i8,        module->i16,        module->i32,
                             module->i64, module->half_type, module->float_type, module->double_type};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *rest = type_name + (*type_name == 'u');
        if (!text_skip(&rest, names[i]))
            continue;
        if (!*rest)
            return types[i];
        if (text_skip(&rest, " __attribute__((ext_vector_type("))
            return ir_vector_type(module, types[i], strtoul(rest, NULL, 10));
    }
    text_skip(&type_name, "struct ");
    return ir_find_struct(module, ir_name(module, arena_format(module->arena, "struct.%s", type_name)));
}

bool read_count(const char **text, uint64_t *count)
{
    if (**text < '0' || **text > '9')
        return false;
    errno = 0;
    *count = strtoull(*text, (char **)text, 10);
    return errno == 0;
}

static uint64_t floating_bits(const Shape *shape, IrType *type, long double number)
{
    float narrow = (float)number;
    double wide = (double)number;
    uint64_t bits = 0;
    if (type->kind == IR_TYPE_HALF)
        return ir_unsigned_value(ir_float(shape->module, type, number));
    memcpy(&bits, type->bits == 32 ? (void *)&narrow : &wide, type->bits / 8);
    return bits;
}

/* The IR does not say whether a struct's field has a sign, so it takes the numbers of both kinds. */
static bool fits(const Shape *shape, const IrType *type, long double number)
{
    long double span = ldexpl(1, (int)type->bits);
    bool may_be_unsigned = shape->is_unsigned || shape->numbers.count > 1;
    return number == truncl(number) && number >= (shape->is_unsigned ? 0 : -span / 2) &&
           number < (may_be_unsigned ? span : span / 2);
}

/* A long double holds any integer of 64 bits. `index` counts the numbers so far. */
static const char *append_number(const Shape *shape, uint64_t index, long double number, Buffer *out)
{
    const Number *place = &shape->numbers.items[index % shape->numbers.count];
    IrType *type = place->type;
    if (ir_is_integer(type) && !fits(shape, type, number))
        return arena_format(shape->module->arena, "%.20Lg is no %sinteger of %u bits", number,
                            shape->is_unsigned ? "unsigned " : "", type->bits);
    if (place == shape->numbers.items) {
        if (buffer_size(out) + shape->size > LARGEST_OBJECT)
            return "it passes the limit of 1 GiB";
        out->cursor = (char *)memset(buffer_reserve(out, shape->size), 0, shape->size) + shape->size;
    }
    uint64_t bits = ir_is_floating(type) ? floating_bits(shape, type, number)
                    : number < 0         ? (uint64_t)(int64_t)number
                                         : (uint64_t)number;
    memcpy(out->cursor - shape->size + place->offset, &bits, div_round_up(type->bits, 8));
    return NULL;
}

static const char *check_whole_elements(const Shape *shape, uint64_t count)
{
    if (count > 0 && count % shape->numbers.count == 0)
        return NULL;
    return arena_format(shape->module->arena, "it has %llu number%s, where each element has %u",
                        (unsigned long long)count, count == 1 ? "" : "s", shape->numbers.count);
}

const char *read_numbers(const Shape *shape, const char *text, Buffer *out)
{
    uint64_t count = 0;
    for (; *(text += strspn(text, SEPARATORS)); count++) {
        size_t length = strcspn(text, SEPARATORS);
        char *end;
        long double number = strtold(text, &end);
        if (end != text + length)
            return arena_format(shape->module->arena, "'%.*s' is no number", (int)MIN(length, 40), text);
        const char *problem = append_number(shape, count, number, out);
        if (problem)
            return problem;
        text = end;
    }
    return check_whole_elements(shape, count);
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
    for (uint64_t i = 0; i < (uint64_t)length; i++) {
        const char *problem = append_number(shape, i, terms[START] + (long double)i * terms[STEP], out);
        if (problem)
            return problem;
    }
    return check_whole_elements(shape, (uint64_t)length);
}

/* With the fewest digits that give the same bits again. */
static void print_floating(const Shape *shape, IrType *type, uint64_t bits, Buffer *out)
{
    enum { FEWEST_DIGITS = 6, MOST_DIGITS = 17 };
    union {
        uint64_t bits;
        double wide;
    } number = {type->bits == 32 ? ir_widen_float_bits((uint32_t)bits) : bits};
    if (type->kind == IR_TYPE_HALF)
        number.wide = (double)ir_float_value(ir_scalar(shape->module, type, bits));
    char text[32] = "nan"; /* its sign differs between targets */
    for (int digits = FEWEST_DIGITS; digits <= MOST_DIGITS && !isnan(number.wide); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number.wide);
        if (floating_bits(shape, type, strtold(text, NULL)) == bits)
            break;
    }
    buffer_string(out, text);
}

static void print_number(const Shape *shape, const Number *number, const char *element, Buffer *out)
{
    uint64_t bits = 0;
    unsigned unused = 64 - (unsigned)align_up(number->type->bits, 8);
    memcpy(&bits, element + number->offset, div_round_up(number->type->bits, 8));
    if (ir_is_floating(number->type))
        print_floating(shape, number->type, bits, out);
    else if (shape->is_unsigned)
        buffer_unsigned(out, bits);
    else
        buffer_signed(out, (int64_t)(bits << unused) >> unused);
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
