/* runtime/libc/print.c: printf() and its kin (C17 7.21.6.1). The host formats each number. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/libc/format.h"
#include "runtime/libc/host.h"

/* A stream, or else a string with room for so many characters. */
typedef struct Sink {
    FILE *stream;
    char *text;
    size_t room, count;
    bool has_failed;
} Sink;

typedef struct Conversion {
    char flags[sizeof "-+ #0"], letter;
    int width, precision; /* a negative width pads on the right, and a negative precision is none */
    size_t size;
} Conversion;

static void emit(Sink *sink, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++, sink->count++) {
        if (sink->stream)
            sink->has_failed |= fputc(text[i], sink->stream) == EOF;
        else if (sink->count < sink->room)
            sink->text[sink->count] = text[i];
    }
}

static void emit_padded(Sink *sink, const Conversion *conversion, const char *text, size_t length)
{
    bool is_left = conversion->width < 0 || strchr(conversion->flags, '-');
    if (is_left)
        emit(sink, text, length);
    for (long i = labs(conversion->width); i > (long)length; i--)
        emit(sink, " ", 1);
    if (!is_left)
        emit(sink, text, length);
}

static void emit_number(Sink *sink, const Conversion *how, unsigned long bits)
{
    char small[64];
    int length = __format_number(small, sizeof small, how->flags, how->letter, how->width, how->precision, bits);
    char *text = length < 0 ? NULL : (size_t)length < sizeof small ? small : malloc((size_t)length + 1);
    if (!text)
        __fail("prints a number with more characters than there is memory for");
    if (text != small)
        __format_number(text, (size_t)length + 1, how->flags, how->letter, how->width, how->precision, bits);
    emit(sink, text, (size_t)length);
    if (text != small)
        free(text);
}

static int read_amount(const char **format, va_list *arguments)
{
    if (**format != '*')
        return read_format_number(format);
    ++*format;
    return va_arg(*arguments, int);
}

static Conversion read_conversion(const char **format, va_list *arguments)
{
    Conversion conversion = {.precision = -1};
    for (size_t count = 0; **format && strchr("-+ #0", **format); ++*format)
        if (!strchr(conversion.flags, **format))
            conversion.flags[count++] = **format;
    conversion.width = read_amount(format, arguments);
    if (**format == '.') {
        ++*format;
        conversion.precision = read_amount(format, arguments);
    }
    conversion.size = read_length_modifier(format);
    conversion.letter = *(*format)++;
    return conversion;
}

static unsigned long take_integer(va_list *arguments, size_t size, bool is_signed)
{
    unsigned long bits = size == sizeof(long) ? va_arg(*arguments, unsigned long) : va_arg(*arguments, unsigned);
    size_t unused = CHAR_BIT * (sizeof bits - size);
    return is_signed ? (unsigned long)((long)(bits << unused) >> unused) : bits << unused >> unused;
}

static void emit_conversion(Sink *sink, Conversion how, va_list *arguments)
{
    bool is_plain = how.size == sizeof(int);
    if (how.letter && strchr("diuxXo", how.letter)) {
        emit_number(sink, &how, take_integer(arguments, how.size, how.letter == 'd' || how.letter == 'i'));
    } else if (how.letter == 's' && is_plain) {
        const char *text = va_arg(*arguments, const char *);
        emit_padded(sink, &how, text, strnlen(text, how.precision < 0 ? SIZE_MAX : (size_t)how.precision));
    } else if (how.letter == 'c' && is_plain) {
        emit_padded(sink, &how, &(char){(char)va_arg(*arguments, int)}, 1);
    } else if (how.letter && strchr("fgeaFGEA", how.letter)) {
        union {
            double real;
            unsigned long bits;
        } number = {va_arg(*arguments, double)};
        emit_number(sink, &how, number.bits);
    } else if (how.letter == 'p') {
        char text[24] = "(nil)";
        void *pointer = va_arg(*arguments, void *);
        if (pointer)
            __format_number(text, sizeof text, "#", 'x', 0, -1, (uintptr_t)pointer);
        emit_padded(sink, &how, text, strlen(text));
    } else if (how.letter == 'n') {
        store_integer(va_arg(*arguments, void *), how.size, sink->count);
    } else if (how.letter == '%') {
        emit(sink, "%", 1);
    } else {
        __fail("prints with a conversion that the interpreter's printf() does not have");
    }
}

static int print(Sink *sink, const char *format, va_list given)
{
    va_list arguments;
    va_copy(arguments, given);
    while (*format) {
        if (*format++ == '%')
            emit_conversion(sink, read_conversion(&format, &arguments), &arguments);
        else
            emit(sink, format - 1, 1);
    }
    va_end(arguments);
    return sink->has_failed ? EOF : (int)sink->count;
}

int vfprintf(FILE *stream, const char *format, va_list arguments)
{
    (void)ferror(stream); /* this finds a null stream, which the sink would take for a string */
    return print(&(Sink){.stream = stream}, format, arguments);
}

int vprintf(const char *format, va_list arguments)
{
    return vfprintf(stdout, format, arguments);
}

int vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    Sink sink = {.text = text, .room = size > 0 ? size - 1 : 0};
    int count = print(&sink, format, arguments);
    if (size > 0)
        text[sink.count < sink.room ? sink.count : sink.room] = '\0';
    return count;
}

int vsprintf(char *text, const char *format, va_list arguments)
{
    return vsnprintf(text, SIZE_MAX, format, arguments);
}

int printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vfprintf(stdout, format, arguments);
    va_end(arguments);
    return count;
}

int fprintf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vfprintf(stream, format, arguments);
    va_end(arguments);
    return count;
}

int sprintf(char *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vsnprintf(text, SIZE_MAX, format, arguments);
    va_end(arguments);
    return count;
}

int snprintf(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return count;
}
