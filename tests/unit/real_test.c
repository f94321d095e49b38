/* tests/unit/real_test.c: support/real/ against GCC's arithmetic and glibc's conversions and maths, on seeded random
 * numbers. Those have every format only on x86-64; the tests with known answers run on any host. */
#define _GNU_SOURCE
#include "support/real/real.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/fixture.h"

static Real quad(const char *text)
{
    return real_read(REAL_QUAD, text).value;
}

static void assert_same(Real actual, Real expected)
{
    if (actual.low != expected.low || actual.high != expected.high)
        fail_msg("%s is not %s", real_write(actual, 36).text, real_write(expected, 36).text);
}

static void nans_are_the_same_on_every_host(void **state)
{
    (void)state;
    assert_int_equal(real_to_bits(REAL_SINGLE, real_compute(REAL_DIVIDE, REAL_SINGLE, REAL_ZERO, REAL_ZERO)),
                     0x7fc00000);
    Real signalling = real_from_bits(REAL_SINGLE, 0xff802001);
    assert_int_equal(real_to_bits(REAL_SINGLE, real_compute(REAL_SUBTRACT, REAL_SINGLE, REAL_ONE, signalling)),
                     0xffc02001);
    assert_same(real_compute(REAL_ADD, REAL_DOUBLE, REAL_NAN, signalling), REAL_NAN);
    assert_int_equal(real_to_bits(REAL_HALF, signalling), 0xfe01);
}

static void every_half_is_kept_and_its_ties_go_to_even(void **state)
{
    (void)state;
    for (unsigned bits = 0; bits < 0x7bff; bits++) {
        Real below = real_from_bits(REAL_HALF, bits), above = real_from_bits(REAL_HALF, bits + 1);
        assert_true(real_to_double(below) ==
                    (bits < 1024 ? ldexp(bits, -24) : ldexp(1024 + bits % 1024, (int)bits / 1024 - 25)));
        assert_int_equal(real_to_bits(REAL_HALF, below), bits);
        assert_int_equal(real_to_bits(REAL_HALF, real_scale(QUAD_ADD(below, above), -1)), bits + bits % 2);
    }
}

static void the_last_of_a_million_digits_breaks_a_tie(void **state)
{
    (void)state;
    enum { LENGTH = 1000000 };
    char *text = test_calloc(LENGTH + 1, 1);
    memset(text, '0', LENGTH);
    text[snprintf(text, LENGTH, "2049.")] = '0';
    assert_same(real_read(REAL_HALF, text).value, quad("2048"));
    text[LENGTH - 1] = '1';
    assert_same(real_read(REAL_HALF, text).value, quad("2050"));
    text[4] = '0';
    assert_true(real_read(REAL_QUAD, text).is_out_of_range);
    /* This needs the largest integers. */
    memset(text, '9', LENGTH);
    snprintf(text + LENGTH - 20, 20, "e-%d", LENGTH - 20 + 5000);
    assert_same(quad(text), REAL_ZERO);
    test_free(text);
}

static void complex_numbers_keep_their_range_and_infinities(void **state)
{
    (void)state;
    RealPair huge = {quad("0x1p16383"), quad("0x1p16383")}, infinite = {REAL_INFINITY, REAL_NAN},
             unit = {REAL_ONE, REAL_ONE};
    assert_same(real_complex_quotient(huge, huge).real, REAL_ONE);
    assert_same(real_complex_product(huge, huge).real, REAL_ZERO);
    assert_same(real_complex_product(infinite, unit).real, REAL_INFINITY);
    assert_same(real_complex_quotient(infinite, unit).real, REAL_INFINITY);
    assert_same(real_complex_quotient(unit, infinite).real, REAL_ZERO);
    assert_same(real_complex_quotient(unit, (RealPair){REAL_ZERO, REAL_ZERO}).real, REAL_INFINITY);
}

static Real of_doubles(const char *name, double x, double y, size_t count)
{
    return real_elementary(name, REAL_DOUBLE, (Real[]){real_from_double(x), real_from_double(y)}, count);
}

static void exact_results_of_inexact_functions_are_exact(void **state)
{
    (void)state;
    assert_same(of_doubles("pow", -3, 5, 2), quad("-243"));
    assert_same(of_doubles("pow", 3, 34, 2), real_read(REAL_DOUBLE, "16677181699666569").value);
    assert_same(of_doubles("log10", 1e22, 0, 1), quad("22"));
    assert_same(of_doubles("log", 1, 0, 1), REAL_ZERO);
    assert_same(of_doubles("sin", -0.0, 0, 1), quad("-0"));
    assert_true(real_is_nan(of_doubles("log", 0, 0, 1)));
    assert_true(real_is_nan(of_doubles("exp", -1e9, 0, 1)));
}

#if defined(__x86_64__) && defined(__GLIBC__) && __HAVE_FLOAT128
typedef union HostQuad {
    _Float128 number;
    Real real;
} HostQuad;

static Real from_host(_Float128 number)
{
    return number != number ? REAL_NAN : (HostQuad){number}.real;
}

static _Float128 to_host(Real x)
{
    return (HostQuad){.real = x}.number;
}

static uint64_t next(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return *seed ^ *seed >> 32;
}

/* Long runs of equal bits make ties and carries, and the exponents gather at 0 and at the ends of the formats. */
static Real random_real(uint64_t *seed)
{
    static const int centres[] = {0, 0, 0, 0, 0, 64, 127, -140, 1023, -1050, 16383, -16400, -16470};
    UInt128 bits = (UInt128)next(seed) << 64;
    bits |= next(seed);
    UInt128 run = ~(UInt128)0 >> next(seed) % 128;
    run <<= next(seed) % 128;
    bits = next(seed) % 2 ? bits | run : bits & ~run;
    int centre = centres[next(seed) % COUNT_OF(centres)], exponent = centre - 128 + (int)(next(seed) % 64) - 32;
    return real_compose(REAL_QUAD, next(seed) % 2, bits, exponent);
}

#define CHECK_FORMAT(format, Host, remainder, bytes)                                                                   \
    do {                                                                                                               \
        Host x = (Host)to_host(p), y = (Host)to_host(q);                                                               \
        Real a = real_round(format, p), b = real_round(format, q);                                                     \
        assert_same(a, from_host(x));                                                                                  \
        UInt128 bits = real_to_bits(format, p);                                                                        \
        assert_memory_equal(&bits, &x, bytes);                                                                         \
        assert_same(real_from_bits(format, bits), a);                                                                  \
        assert_same(real_compute(REAL_ADD, format, a, b), from_host(x + y));                                           \
        assert_same(real_compute(REAL_SUBTRACT, format, a, b), from_host(x - y));                                      \
        assert_same(real_compute(REAL_MULTIPLY, format, a, b), from_host(x *y));                                       \
        assert_same(real_compute(REAL_DIVIDE, format, a, b), from_host(x / y));                                        \
        assert_same(real_compute(REAL_REMAINDER, format, a, b), from_host(remainder(x, y)));                           \
        assert_int_equal(real_compare(a, b), x<y ? REAL_LESS : x> y ? REAL_GREATER : REAL_EQUAL);                      \
        assert_same(real_from_integer(format, integer, true), from_host((Host)(Int128)integer));                       \
        assert_same(real_from_integer(format, integer, false), from_host((Host)integer));                              \
    } while (0)

static void arithmetic_agrees_with_the_host(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 30000; i++) {
        Real p = random_real(&seed),
             q = i % 16 || !real_is_finite(p) ? random_real(&seed) : (Real){p.low ^ (unsigned)i % 5, p.high};
        UInt128 integer = (UInt128)((Int128)((UInt128)q.low << 64 | p.low) >> i % 128), whole;
        CHECK_FORMAT(REAL_SINGLE, float, fmodf, 4);
        CHECK_FORMAT(REAL_DOUBLE, double, fmod, 8);
        CHECK_FORMAT(REAL_X87, long double, fmodl, 10);
        CHECK_FORMAT(REAL_QUAD, _Float128, fmodf128, 16);
        assert_same(real_from_double(real_to_double(p)), from_host((double)to_host(p)));
        _Float128 truncated = truncf128(to_host(p));
        bool fits = real_to_integer(p, 64, true, &whole);
        assert_int_equal(fits, truncated >= -0x1p63 && truncated < 0x1p63);
        assert_true((Int128)whole == (fits ? (Int128)truncated : truncated < 0 ? INT64_MIN : INT64_MAX));
        assert_int_equal(real_is_whole(p), real_is_finite(p) && truncated == to_host(p));
    }
}

static void check_reading(const char *text)
{
    char *end;
    assert_same(real_read(REAL_SINGLE, text).value, from_host(strtof(text, NULL)));
    assert_same(real_read(REAL_DOUBLE, text).value, from_host(strtod(text, NULL)));
    assert_same(real_read(REAL_X87, text).value, from_host(strtold(text, NULL)));
    assert_same(real_read(REAL_QUAD, text).value, from_host(strtof128(text, &end)));
    assert_ptr_equal(real_read(REAL_QUAD, text).end, end);
}

static void text_agrees_with_the_library(void **state)
{
    (void)state;
    static const char *const odd[] = {"",
                                      ".",
                                      "-",
                                      "1e",
                                      "1e+",
                                      "0x",
                                      "0x.p1",
                                      " +.5x",
                                      "1.e3",
                                      "INFinit",
                                      "nan",
                                      "0X1P-16495",
                                      "0x1.000000000000000000000000000000000001p-16495",
                                      "1e99999999999999999999",
                                      "0e9999",
                                      "1.5.2",
                                      "1e-5001"};
    for (size_t i = 0; i < COUNT_OF(odd); i++)
        check_reading(odd[i]);
    uint64_t seed = 2;
    for (int i = 0; i < 3000; i++) {
        Real x = real_round(i % 3 ? REAL_QUAD : REAL_HALF, random_real(&seed));
        int digits = 1 + i % REAL_MOST_DIGITS;
        static char text[12000];
        char format[16];
        snprintf(format, sizeof format, "%%.%dg", digits);
        strfromf128(text, sizeof text, format, to_host(x));
        assert_string_equal(real_write(x, digits).text, text);
        check_reading(text);
        strfromf128(text, sizeof text, "%a", to_host(x));
        check_reading(text);
        /* A tie between two numbers of a format is written in full, and then with a little more. */
        RealFormat tied = i % 2 ? REAL_DOUBLE : i % 4 ? REAL_SINGLE : REAL_X87;
        Real below = real_round(tied, x), above = real_from_bits(tied, real_to_bits(tied, x) | 1);
        if (i % 7 || !real_is_finite(below))
            continue;
        strfromf128(text, sizeof text, i % 25 ? "%.800e" : "%.11900e", to_host(below) / 2 + to_host(above) / 2);
        check_reading(text);
        strchr(text, 'e')[-1] = '1';
        check_reading(text);
    }
}

static void check_function(const char *name, size_t count, double x, double y, _Float128 expected)
{
    bool is_in_range = expected == 0 ? !strstr("exp2 pow", name) : isnormal((double)expected);
    assert_same(of_doubles(name, x, y, count), is_in_range ? from_host((double)expected) : REAL_NAN);
}

static void functions_agree_with_the_library_of_binary128(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 1000; i++) {
        double x = ldexp((double)(int64_t)next(&seed), i % 50 - 75 + (i % 7 ? 0 : 10));
        double y = ldexp((double)(int64_t)next(&seed), i % 11 - 66);
#define UNARY(name) check_function(#name, 1, x, 0, name##f128(x))
#define BINARY(name) check_function(#name, 2, x, y, name##f128(x, y))
        UNARY(sin), UNARY(cos), UNARY(tan), UNARY(asin), UNARY(acos), UNARY(atan), UNARY(sinh), UNARY(cosh);
        UNARY(tanh), UNARY(exp), UNARY(exp2), UNARY(log), UNARY(log2), UNARY(log10), UNARY(cbrt);
        BINARY(pow), BINARY(atan2), BINARY(hypot);
    }
}
#define TESTS_AGAINST_HOST                                                                                             \
    cmocka_unit_test(arithmetic_agrees_with_the_host), cmocka_unit_test(text_agrees_with_the_library),                 \
        cmocka_unit_test(functions_agree_with_the_library_of_binary128)
#else
#define TESTS_AGAINST_HOST
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nans_are_the_same_on_every_host),
                                       cmocka_unit_test(every_half_is_kept_and_its_ties_go_to_even),
                                       cmocka_unit_test(the_last_of_a_million_digits_breaks_a_tie),
                                       cmocka_unit_test(complex_numbers_keep_their_range_and_infinities),
                                       cmocka_unit_test(exact_results_of_inexact_functions_are_exact),
                                       TESTS_AGAINST_HOST};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
