/* runtime/libc/scan.c: scanf() and its kin (C17 7.21.6.2). */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/libc/format.h"
#include "runtime/libc/host.h"

enum { LONGEST_NUMBER = 511 };

typedef struct Scanner {
    FILE *stream; /* NULL for a string */
    const char *text;
    size_t count;
    int width; /* what is left of the field's */
    int length;
    char number[LONGEST_NUMBER + 1];
} Scanner;

static int peek(Scanner *in)
{
    if (in->stream)
        return ungetc(fgetc(in->stream), in->stream);
    return in->text[in->count] ? (unsigned char)in->text[in->count] : EOF;
}

static char advance(Scanner *in)
{
    in->count++;
    return (char)(in->stream ? fgetc(in->stream) : in->text[in->count - 1]);
}

static void skip_white_space(Scanner *in)
{
    while (isspace(peek(in)))
        advance(in);
}

/* Adds the next character to the number, if it is in the set in either case. */
static bool take_one(Scanner *in, const char *set)
{
    int c = in->width > 0 ? peek(in) : EOF;
    if (c <= 0 || !strchr(set, tolower(c)))
        return false;
    if (in->length == LONGEST_NUMBER)
        __fail("scans a number of more than 511 characters");
    in->width--;
    in->number[in->length++] = advance(in);
    in->number[in->length] = '\0';
    return true;
}

static bool take_all(Scanner *in, const char *set)
{
    int before = in->length;
    while (take_one(in, set)) {
    }
    return in->length > before;
}

static bool take_word(Scanner *in, const char *word)
{
    while (*word && take_one(in, (char[]){*word, '\0'}))
        word++;
    return !*word;
}

static const char *digits_of(int base)
{
    return base == 8 ? "01234567" : base == 10 ? "0123456789" : "0123456789abcdef";
}

static bool scan_integer(Scanner *in, char letter, void *place, size_t size)
{
    int base = letter == 'd' || letter == 'u' ? 10 : letter == 'o' ? 8 : letter == 'i' ? 0 : 16;
    take_one(in, "+-");
    bool has_zero = take_one(in, "0");
    if (has_zero && (base == 0 || base == 16) && take_one(in, "x"))
        base = 16;
    else if (base == 0)
        base = has_zero ? 8 : 10;
    if (!take_all(in, digits_of(base)) && !has_zero)
        return false;
    bool is_signed = letter == 'd' || letter == 'i';
    if (place)
        store_integer(place, size,
                      is_signed ? (unsigned long)strtol(in->number, NULL, base) : strtoul(in->number, NULL, base));
    return true;
}

static bool take_real(Scanner *in)
{
    take_one(in, "+-");
    if (take_one(in, "n"))
        return take_word(in, "an");
    if (take_one(in, "i"))
        return take_word(in, "nf") && (!take_one(in, "i") || take_word(in, "nity"));
    bool has_digits = take_one(in, "0");
    int base = has_digits && take_one(in, "x") ? 16 : 10;
    has_digits |= take_all(in, digits_of(base));
    if (take_one(in, "."))
        has_digits |= take_all(in, digits_of(base));
    if (has_digits && take_one(in, base == 16 ? "p" : "e")) {
        take_one(in, "+-");
        take_all(in, digits_of(10));
    }
    return has_digits;
}

static bool scan_real(Scanner *in, void *place, size_t size)
{
    if (!take_real(in))
        return false;
    if (place && size == sizeof(double))
        *(double *)place = strtod(in->number, NULL);
    else if (place)
        *(float *)place = strtof(in->number, NULL);
    return true;
}

/* `set` follows the bracket, and `end` is the closing one. */
static bool is_in_set(int c, const char *set, const char *end)
{
    bool is_negated = *set == '^';
    for (set += is_negated; set < end; set++) {
        int first = (unsigned char)*set;
        set += set[1] == '-' && set + 2 < end ? 2 : 0;
        if (c >= first && c <= (unsigned char)*set)
            return !is_negated;
    }
    return is_negated;
}

static bool scan_text(Scanner *in, char letter, const char **format, char *place)
{
    const char *set = *format, *end = NULL;
    if (letter == '[') {
        const char *first = set + (*set == '^');
        end = *first ? strchr(first + 1, ']') : NULL;
        if (!end)
            __fail("scans with a '%[' that has no ']'");
        *format = end + 1;
    }
    int length = 0;
    for (int c; length < in->width && (c = peek(in)) != EOF; length++) {
        if (end ? !is_in_set(c, set, end) : letter == 's' && isspace(c))
            break;
        advance(in);
        if (place)
            place[length] = (char)c;
    }
    if (place && length > 0 && letter != 'c')
        place[length] = '\0';
    return length > 0;
}

static bool scan_field(Scanner *in, char letter, const char **format, void *place, size_t size)
{
    in->length = 0;
    if (letter && strchr("diuoxXp", letter))
        return scan_integer(in, letter, place, letter == 'p' ? sizeof(void *) : size);
    if (letter && strchr("fgeaFGEA", letter))
        return scan_real(in, place, size);
    if (!letter || !strchr("sc[", letter) || size != sizeof(int))
        __fail("scans with a conversion that the interpreter's scanf() does not have");
    return scan_text(in, letter, format, place);
}

static int scan(FILE *stream, const char *text, const char *format, va_list arguments)
{
    Scanner in = {.stream = stream, .text = text};
    int stored = 0;
    while (*format) {
        unsigned char c = (unsigned char)*format++;
        if (isspace(c) || (c == '%' && *format == '%'))
            skip_white_space(&in);
        if (isspace(c))
            continue;
        if (c != '%' || *format == '%') {
            format += c == '%';
            if (peek(&in) != c)
                return stored == 0 && peek(&in) == EOF ? EOF : stored;
            advance(&in);
            continue;
        }
        bool is_dropped = *format == '*';
        format += is_dropped;
        int width = read_format_number(&format);
        size_t size = read_length_modifier(&format);
        char letter = *format++;
        void *place = is_dropped ? NULL : va_arg(arguments, void *);
        if (!is_dropped && !place)
            __fail("scans into a null pointer");
        if (letter == 'n') {
            if (place)
                store_integer(place, size, in.count);
            continue;
        }
        if (letter != 'c' && letter != '[')
            skip_white_space(&in);
        if (peek(&in) == EOF)
            return stored == 0 ? EOF : stored;
        in.width = width > 0 ? width : letter == 'c' ? 1 : INT_MAX;
        if (!scan_field(&in, letter, &format, place, size))
            break;
        stored += !is_dropped;
    }
    return stored;
}

int scanf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = scan(stdin, NULL, format, arguments);
    va_end(arguments);
    return count;
}

int fscanf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = scan(stream, NULL, format, arguments);
    va_end(arguments);
    return count;
}

int sscanf(const char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = scan(NULL, text, format, arguments);
    va_end(arguments);
    return count;
}
