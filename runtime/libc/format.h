/* runtime/libc/format.h: the parts of a conversion that printf() and scanf() share. */
#ifndef CLEF_RUNTIME_LIBC_FORMAT_H
#define CLEF_RUNTIME_LIBC_FORMAT_H

#include <limits.h>
#include <stddef.h>

/* 0 if there are no digits. */
static inline int read_format_number(const char **format)
{
    int number = 0;
    for (; **format >= '0' && **format <= '9'; ++*format)
        number = number < INT_MAX / 10 ? number * 10 + **format - '0' : INT_MAX;
    return number;
}

/* The size of the integer that a length modifier, or the lack of one, stands for. */
static inline size_t read_length_modifier(const char **format)
{
    char letter = **format;
    if (letter != 'h' && letter != 'l' && letter != 'z' && letter != 'j' && letter != 't')
        return sizeof(int);
    int is_doubled = *++*format == letter;
    *format += is_doubled;
    return letter != 'h' ? sizeof(long) : is_doubled ? sizeof(char) : sizeof(short);
}

/* The target is little-endian. */
static inline void store_integer(void *place, size_t size, unsigned long value)
{
    __builtin_memcpy(place, &value, size);
}

#endif
