/* support/literal/literal.c: character constants and string literals (C17 6.4.4.4, 6.4.5). */
#include "support/literal/literal.h"

#include "support/unicode/unicode.h"

/* Reads what stands between a literal's quotes. */
typedef struct TextReader {
    Context *context;
    Loc loc;
    const char *cursor, *end;
    unsigned unit_size;
    Buffer *out;
    bool has_failed;
} TextReader;

#define FAIL(reader, ...)                                                                                              \
    (REPORT(&(reader)->context->diagnostics, (reader)->loc, __VA_ARGS__), (reader)->has_failed = true)

Encoding literal_encoding(const char *spelling)
{
    switch (spelling[0]) {
    case 'L': return ENCODING_WIDE;
    case 'U': return ENCODING_UTF32;
    case 'u': return spelling[1] == '8' ? ENCODING_UTF8 : ENCODING_UTF16;
    default: return ENCODING_PLAIN;
    }
}

static void write_unit(TextReader *reader, uint32_t unit)
{
    for (unsigned i = 0; i < reader->unit_size; i++)
        buffer_char(reader->out, (char)(unit >> 8 * i));
}

static void write_code_point(TextReader *reader, uint32_t code)
{
    if (reader->unit_size == 1) {
        utf8_write(reader->out, code);
    } else if (reader->unit_size == 2 && code >= FIRST_SUPPLEMENTARY) {
        write_unit(reader, FIRST_HIGH_SURROGATE + ((code - FIRST_SUPPLEMENTARY) >> 10));
        write_unit(reader, FIRST_LOW_SURROGATE + (code & 0x3FF));
    } else {
        write_unit(reader, code);
    }
}

static void read_numeric_escape(TextReader *reader, unsigned radix, ptrdiff_t most_digits)
{
    const char *first = reader->cursor;
    uint64_t value = 0;
    bool fits = true;
    for (; reader->cursor - first < most_digits && digit_value(*reader->cursor) < radix; reader->cursor++) {
        value = value * radix + digit_value(*reader->cursor);
        fits &= value >> 8 * reader->unit_size == 0;
    }
    if (reader->cursor == first)
        FAIL(reader, hex_escape_without_digits);
    else if (!fits)
        FAIL(reader, escape_out_of_range, .text = radix == 8 ? "octal" : "hex");
    write_unit(reader, (uint32_t)value);
}

static void read_universal_name(TextReader *reader)
{
    uint32_t code;
    unsigned length = universal_name_decode(reader->cursor, &code);
    bool is_basic_in_cplusplus = reader->context->options.language.is_cplusplus && code < 0xA0;
    if (reader->context->options.language.c == C_89)
        REPORT(&reader->context->diagnostics, reader->loc, needs_c99, .text = "a universal character name");
    if (length == 0)
        FAIL(reader, incomplete_universal_name);
    else if (!unicode_is_nameable(code) && !is_basic_in_cplusplus)
        FAIL(reader, invalid_universal_name, .text = arena_string(&reader->context->arena, reader->cursor, length));
    else
        write_code_point(reader, code);
    reader->cursor += MAX(length, 2U);
}

static void read_escape(TextReader *reader)
{
    static const char letters[] = "'\"?\\abfnrtveE";
    static const char meanings[] = "'\"?\\\a\b\f\n\r\t\v\x1B\x1B";
    char letter = reader->cursor[1];
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    if (simple) {
        if (letter == 'e' || letter == 'E')
            REPORT(&reader->context->diagnostics, reader->loc, not_in_standard_c, .text = "the escape '\\e'");
        write_unit(reader, (uint8_t)meanings[simple - letters]);
        reader->cursor += 2;
    } else if (letter == 'u' || letter == 'U') {
        read_universal_name(reader);
    } else if (letter == 'x') {
        reader->cursor += 2;
        read_numeric_escape(reader, 16, PTRDIFF_MAX);
    } else if (digit_value(*++reader->cursor) < 8) {
        read_numeric_escape(reader, 8, 3);
    } else {
        REPORT(&reader->context->diagnostics, reader->loc, unknown_escape,
               .text = describe_character(&reader->context->arena, reader->cursor));
    }
}

/* Bytes are copied as they are, so a plain string may hold text in any encoding. */
static void read_unescaped(TextReader *reader)
{
    if (reader->unit_size == 1) {
        const char *escape = memchr(reader->cursor, '\\', (size_t)(reader->end - reader->cursor));
        const char *stop = escape ? escape : reader->end;
        buffer_bytes(reader->out, reader->cursor, (size_t)(stop - reader->cursor));
        reader->cursor = stop;
        return;
    }
    uint32_t code;
    unsigned length = utf8_read(reader->cursor, &code);
    if (length == 0)
        FAIL(reader, wide_literal_not_utf8);
    write_code_point(reader, code);
    reader->cursor += MAX(length, 1U);
}

bool literal_read_string(Context *context, Loc loc, const char *spelling, size_t length, Encoding encoding, Buffer *out)
{
    const char *closing_quote = spelling + length - 1;
    const char *opening_quote = memchr(spelling, *closing_quote, length);
    TextReader reader = {context, loc, opening_quote + 1, closing_quote, encoding_unit_size(encoding), out, false};
    while (reader.cursor < reader.end && !reader.has_failed) {
        if (*reader.cursor == '\\')
            read_escape(&reader);
        else
            read_unescaped(&reader);
    }
    return !reader.has_failed;
}

/* In a plain constant, a character that takes several bytes in UTF-8 would be mistaken for several characters. */
static bool has_multibyte_character(const char *spelling, size_t length)
{
    for (const char *at = spelling; at < spelling + length; at += *at == '\\' ? 2 : 1) {
        uint32_t code;
        if ((universal_name_decode(at, &code) || utf8_read(at, &code)) && code >= 0x80)
            return true;
    }
    return false;
}

static int64_t character_value(const Target *target, Encoding encoding, const Buffer *units)
{
    size_t size = buffer_size(units);
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | (uint8_t)units->start[encoding == ENCODING_PLAIN ? i : size - 1 - i];
    if (size == 1)
        return target->char_is_signed && bits > INT8_MAX ? (int64_t)bits - 256 : bits;
    bool is_signed = encoding == ENCODING_PLAIN || (encoding == ENCODING_WIDE && target->wchar_is_signed);
    return is_signed ? (int64_t)(int32_t)bits : (int64_t)bits;
}

static bool check_unit_count(Context *context, Loc loc, Encoding encoding, size_t count)
{
    if (count == 0)
        REPORT(&context->diagnostics, loc, empty_character);
    else if (count > 1 && encoding != ENCODING_PLAIN)
        REPORT(&context->diagnostics, loc, character_too_large);
    else if (count > 4)
        REPORT(&context->diagnostics, loc, character_too_long);
    else if (count == 4)
        REPORT(&context->diagnostics, loc, four_characters);
    else if (count > 1)
        REPORT(&context->diagnostics, loc, several_characters);
    return count == 1 || (count > 1 && encoding == ENCODING_PLAIN);
}

bool literal_read_character(Context *context, Loc loc, const char *spelling, size_t length, Character *character)
{
    Encoding encoding = literal_encoding(spelling);
    *character = (Character){.encoding = encoding};
    if (encoding == ENCODING_PLAIN && has_multibyte_character(spelling, length)) {
        REPORT(&context->diagnostics, loc, character_too_large);
        return false;
    }
    Buffer units = {.heap = &context->heap};
    bool is_valid = literal_read_string(context, loc, spelling, length, encoding, &units) &&
                    check_unit_count(context, loc, encoding, buffer_size(&units) / encoding_unit_size(encoding));
    if (is_valid) {
        character->is_multiple = buffer_size(&units) > encoding_unit_size(encoding);
        character->value = character_value(&context->options.target, encoding, &units);
    }
    buffer_free(&units);
    return is_valid;
}
