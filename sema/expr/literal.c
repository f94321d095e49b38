/* sema/expr/literal.c: the types of numbers, character constants and strings (C17 6.4.4, 6.4.5). */
#include "support/literal/literal.h"

#include "sema/constant/fold.h"
#include "sema/expr/expression.h"
#include "sema/pedantic.h"
#include "sema/scope.h"

static bool holds_value(const Type *type, const Number *number)
{
    return wrap_integer(type, number->value) == number->value;
}

/* The first type of the table in C17 6.4.4.1p5 that holds the value. Since C99 a decimal constant stays signed, so
 * 4000000000 is a long or a long long, while 0xEE6B2800, the same number, is an unsigned int. */
static const Type *integer_type(Sema *sema, Loc loc, const Number *number)
{
    bool may_be_unsigned = number->is_unsigned || number->radix != 10;
    bool is_c89 = sema->language->c == C_89;
    /* OpenCL C reserves long long, and Clang gives it only to the suffix ll. */
    unsigned most_longs = sema_is_opencl(sema) && number->long_count < 2 ? 1 : 2;
    for (unsigned longs = number->long_count; longs <= most_longs; longs++) {
        TypeKind kind = kind_with_longs(TYPE_INT, longs);
        const Type *as_signed = sema_type(sema, kind), *as_unsigned = sema_type(sema, kind_unsigned(kind));
        if (!number->is_unsigned && holds_value(as_signed, number))
            return as_signed;
        if ((may_be_unsigned || (is_c89 && kind == TYPE_LONG)) && holds_value(as_unsigned, number))
            return as_unsigned;
    }
    SEMA_REPORT(sema, loc, constant_is_unsigned);
    return sema_type(sema, kind_unsigned(kind_with_longs(TYPE_INT, most_longs)));
}

static TypeKind real_kind(Sema *sema, Loc loc, FloatSuffix suffix)
{
    switch (suffix) {
    case FLOAT_SUFFIX_F:
    case FLOAT_SUFFIX_F32: return TYPE_FLOAT;
    case FLOAT_SUFFIX_H:
    case FLOAT_SUFFIX_F16: return TYPE_HALF;
    case FLOAT_SUFFIX_L:
    case FLOAT_SUFFIX_F64X: return TYPE_LONG_DOUBLE;
    case FLOAT_SUFFIX_F128: return TYPE_FLOAT128;
    default:
        if (sema->context->options.code.single_precision_constant)
            return TYPE_FLOAT;
        if (sema_has_double(sema))
            return TYPE_DOUBLE;
        SEMA_REPORT(sema, loc, double_becomes_float);
        return TYPE_FLOAT;
    }
}

static Expr *real_constant(Sema *sema, Loc loc, const Number *number)
{
    if (UNLIKELY(number->float_suffix == FLOAT_SUFFIX_H) && !sema_is_opencl(sema))
        return SEMA_ERROR(sema, loc, invalid_number_suffix, .text = "h", .other_text = "floating");
    const Type *type = sema_type(sema, real_kind(sema, loc, number->float_suffix));
    if (!sema_require_enabled_type(sema, loc, type))
        return expr_error(sema, loc);
    return expr_real(sema, loc, type, literal_float_value(sema->context, loc, number, real_format_of(type)));
}

Expr *sema_number(Sema *sema, Spelling spelling)
{
    Loc loc = spelling.loc;
    if (spelling.length == 1) /* a single digit, which is common and needs no scanning */
        return expr_integer(sema, loc, sema_type(sema, TYPE_INT), spelling.text[0] - '0');
    Number number;
    if (!literal_read_number(sema->context, loc, spelling.text, spelling.length, &number))
        return expr_error(sema, loc);
    Expr *value = number.is_floating ? real_constant(sema, loc, &number)
                                     : expr_integer(sema, loc, integer_type(sema, loc, &number), number.value);
    if (!number.is_imaginary || expr_is_error(value))
        return value;
    return expr_binary(sema, EXPR_COMPLEX, loc, type_complex(&sema->types, value->type),
                       expr_zero(sema, loc, value->type), value);
}

static const Type *unit_type(const Sema *sema, Encoding encoding)
{
    switch (encoding) {
    case ENCODING_UTF16: return sema_type(sema, TYPE_USHORT);
    case ENCODING_UTF32: return sema_type(sema, sema->target->int32_is_long ? TYPE_ULONG : TYPE_UINT);
    case ENCODING_WIDE: return sema->types.wchar_type;
    default: return sema_type(sema, TYPE_CHAR);
    }
}

/* In C, 'a' is an int and not a char (C17 6.4.4.4p10). */
Expr *sema_character(Sema *sema, Spelling spelling)
{
    Character character;
    if (!literal_read_character(sema->context, spelling.loc, spelling.text, spelling.length, &character))
        return expr_error(sema, spelling.loc);
    bool is_int = character.encoding == ENCODING_PLAIN;
    return expr_integer(sema, spelling.loc, is_int ? sema_type(sema, TYPE_INT) : unit_type(sema, character.encoding),
                        character.value);
}

Expr *sema_truth(Sema *sema, Loc loc, bool value)
{
    return expr_integer(sema, loc, sema_type(sema, TYPE_BOOL), value);
}

Spellings *sema_add_spelling(Sema *sema, Spellings *pieces, Spelling piece)
{
    if (!pieces)
        pieces = ARENA_NEW(&sema->scratch, Spellings);
    VEC_PUSH(&sema->scratch, *pieces, piece);
    return pieces;
}

/* A string literal is an array, with one more element for the zero at its end (C17 6.4.5p6). In OpenCL C it is in
 * constant memory ("Address Space Qualifiers"). */
static Expr *string_of(Sema *sema, Loc loc, const Type *unit, const char *bytes, size_t size)
{
    if (sema_is_opencl(sema))
        unit = type_qualified(&sema->types, unit, 0, SPACE_CONSTANT);
    Expr *string = EXPR_NEW(sema, EXPR_STRING, loc, type_array(&sema->types, unit, size / unit->size + 1), string);
    string->is_lvalue = true;
    string->string.bytes = arena_string(&sema->tree, bytes, size);
    string->string.size = size;
    return string;
}

/* Adjacent literals are one string, and a prefix on any of them holds for all: "a" L"b" is L"ab" (C17 6.4.5p5). So the
 * encoding is found before any piece is read. */
Expr *sema_string(Sema *sema, const Spellings *pieces)
{
    Loc loc = pieces->items[0].loc;
    Encoding encoding = ENCODING_PLAIN;
    VEC_FOR_EACH (piece, *pieces) {
        Encoding own = literal_encoding(piece->text);
        if (own != ENCODING_PLAIN && encoding != ENCODING_PLAIN && own != encoding)
            return SEMA_ERROR(sema, piece->loc, mixed_encodings);
        if (own != ENCODING_PLAIN)
            encoding = own;
    }
    Buffer bytes = {.heap = &sema->context->heap};
    bool is_valid = true;
    VEC_FOR_EACH (piece, *pieces)
        is_valid &= literal_read_string(sema->context, piece->loc, piece->text, piece->length, encoding, &bytes);
    Expr *string = is_valid ? string_of(sema, loc, unit_type(sema, encoding), buffer_text(&bytes), buffer_size(&bytes))
                            : expr_error(sema, loc);
    buffer_free(&bytes);
    /* These are the lengths that every compiler must take (C17 5.2.4.1). */
    int64_t most = sema->language->c == C_89 ? 509 : 4095;
    if (is_valid && string->type->length - 1 > (uint64_t)most)
        REPORT_IN_C(sema, loc, long_string, .count = most);
    string->range.last = VEC_LAST(*pieces).loc;
    return string;
}

Expr *sema_function_name(Sema *sema, Loc loc)
{
    const Body *body = sema->body;
    while (body && !body->function->symbol->name)
        body = body->outer;
    if (!body)
        SEMA_REPORT(sema, loc, name_outside_function);
    else if (sema_is_opencl(sema) && sema->language->opencl < CL_1_2)
        SEMA_REPORT(sema, loc, needs_later_version, .text = "'__func__'", .other_text = "1.2");
    const char *text = body ? body->function->symbol->name->text : "";
    const Type *unit = type_qualified(&sema->types, sema_type(sema, TYPE_CHAR), QUALIFIER_CONST, SPACE_NONE);
    return string_of(sema, loc, unit, text, strlen(text));
}

Expr *sema_source_place(Sema *sema, Loc loc, SourcePlace part)
{
    Sources *sources = &sema->context->sources;
    Position position = sources_position(sources, sources_call_site(sources, loc));
    if (part == PLACE_LINE)
        return expr_integer(sema, loc, sema_type(sema, TYPE_INT), position.line);
    if (part == PLACE_FUNCTION && sema->body)
        return sema_value(sema, sema_function_name(sema, loc));
    const PrefixMap *map = sema->context->options.preprocessor.prefix_map;
    const char *text = part == PLACE_FILE ? prefix_map_apply(map, &sema->scratch, position.path) : "";
    const Type *unit = type_qualified(&sema->types, sema_type(sema, TYPE_CHAR), QUALIFIER_CONST, SPACE_NONE);
    return sema_value(sema, string_of(sema, loc, unit, text, strlen(text)));
}

const char *sema_string_text(Sema *sema, const Expr *string, const char *what)
{
    if (string->kind == EXPR_STRING && string->type->base->size == 1)
        return arena_string(sema->permanent, string->string.bytes, string->string.size);
    if (!expr_is_error(string))
        SEMA_REPORT(sema, string->loc, not_plain_string, .text = what, .range = string->range);
    return "";
}
