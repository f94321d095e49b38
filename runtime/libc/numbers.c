/* runtime/libc/numbers.c: numbers from text (C17 7.22.1), and the arithmetic that the interpreter lacks. */
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "runtime/libc/host.h"

enum { LARGEST_BASE = 36 };

int errno;

static int digit_value(int c)
{
    return isdigit(c) ? c - '0' : isalpha(c) ? tolower(c) - 'a' + 10 : LARGEST_BASE;
}

static unsigned long parse_integer(const char *text, char **end, int base, bool is_signed)
{
    const char *at = text;
    while (isspace(*at))
        at++;
    bool is_negative = *at == '-', is_too_large = false;
    at += is_negative || *at == '+';
    if ((base == 0 || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2])) {
        at += 2;
        base = 16;
    } else if (base == 0) {
        base = *at == '0' ? 8 : 10;
    }
    unsigned long value = 0, most = is_signed ? (unsigned long)LONG_MAX + is_negative : ULONG_MAX;
    if (base < 2 || base > LARGEST_BASE)
        errno = EINVAL;
    for (int digit; base >= 2 && base <= LARGEST_BASE && (digit = digit_value(*at)) < base; text = ++at) {
        is_too_large |= value > (most - digit) / base;
        value = value * base + digit;
    }
    if (end)
        *end = (char *)text;
    if (is_too_large)
        errno = ERANGE;
    return is_too_large ? most : is_negative ? -value : value;
}

long strtol(const char *text, char **end, int base)
{
    return (long)parse_integer(text, end, base, true);
}

long long strtoll(const char *text, char **end, int base)
{
    return strtol(text, end, base);
}

unsigned long strtoul(const char *text, char **end, int base)
{
    return parse_integer(text, end, base, false);
}

unsigned long long strtoull(const char *text, char **end, int base)
{
    return strtoul(text, end, base);
}

static double parse_real(const char *text, char **end, bool is_float)
{
    size_t size = 0;
    while (isspace(text[size]))
        size++;
    while (isalnum(text[size]) || text[size] == '.' || text[size] == '+' || text[size] == '-')
        size++;
    ParsedReal parsed;
    double value = __parse_real(text, size, is_float, &parsed);
    if (end)
        *end = (char *)text + parsed.length;
    if (parsed.is_out_of_range)
        errno = ERANGE;
    return value;
}

double strtod(const char *text, char **end)
{
    return parse_real(text, end, false);
}

float strtof(const char *text, char **end)
{
    return (float)parse_real(text, end, true);
}

int atoi(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

long atol(const char *text)
{
    return strtol(text, NULL, 10);
}

long long atoll(const char *text)
{
    return strtol(text, NULL, 10);
}

double atof(const char *text)
{
    return strtod(text, NULL);
}

int abs(int x)
{
    return x < 0 ? -x : x;
}

long labs(long x)
{
    return x < 0 ? -x : x;
}

long long llabs(long long x)
{
    return x < 0 ? -x : x;
}

div_t div(int x, int y)
{
    return (div_t){x / y, x % y};
}

long long llround(double x)
{
    return lround(x);
}

double modf(double x, double *whole)
{
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - *whole, x);
}

float modff(float x, float *whole)
{
    *whole = truncf(x);
    return copysignf(isinf(x) ? 0 : x - *whole, x);
}

double lgamma_r(double x, int *sign);

double lgamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}
