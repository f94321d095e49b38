/* tests/unit/literal_test.c: the values of numbers and strings. */
#include "support/literal/literal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/fixture.h"

static Number number_of(Context *context, const char *spelling)
{
    Number number;
    assert_true(literal_read_number(context, NO_LOC, spelling, strlen(spelling), &number));
    return number;
}

static Real real_of(Context *context, const char *spelling, RealFormat format)
{
    Number number = number_of(context, spelling);
    assert_true(number.is_floating);
    return literal_float_value(context, NO_LOC, &number, format);
}

static double float_of(Context *context, const char *spelling, RealFormat format)
{
    return real_to_double(real_of(context, spelling, format));
}

static void integers_have_a_radix_and_suffixes(void **state)
{
    Number number = number_of(*state, "0xFFFFFFFFFFFFFFFFllU");
    assert_true(number.value == UINT64_MAX && number.radix == 16 && number.is_unsigned && number.long_count == 2);
    number = number_of(*state, "017L");
    assert_true(number.value == 15 && number.radix == 8 && !number.is_unsigned && number.long_count == 1);
    assert_int_equal(number_of(*state, "0x1e").value, 30);
    assert_true(number_of(*state, "2i").is_imaginary);
}

static void floats_have_suffixes(void **state)
{
    assert_int_equal(number_of(*state, "1.").float_suffix, FLOAT_SUFFIX_NONE);
    assert_int_equal(number_of(*state, ".5F").float_suffix, FLOAT_SUFFIX_F);
    assert_int_equal(number_of(*state, "0x1p3h").float_suffix, FLOAT_SUFFIX_H);
    assert_int_equal(number_of(*state, "1e3f32x").float_suffix, FLOAT_SUFFIX_F32X);
    Number number = number_of(*state, "09.5iL");
    assert_true(number.is_imaginary && number.float_suffix == FLOAT_SUFFIX_L);
}

static void floats_are_rounded_as_the_library_does(void **state)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        char text[64];
        snprintf(text, sizeof text, "%u.%llue%d", (unsigned)(seed >> 60),
                 (unsigned long long)(seed >> (seed >> 20) % 64), (int)((seed >> 32) % 100) - 50);
        assert_true(float_of(*state, text, REAL_SINGLE) == strtof(text, NULL));
        assert_true(float_of(*state, text, REAL_DOUBLE) == strtod(text, NULL));
        assert_true(real_equals(real_of(*state, text, REAL_X87), real_read(REAL_X87, text).value));
    }
    assert_true(float_of(*state, "0x1.fffffep127", REAL_SINGLE) == 0x1.fffffep127F);
    assert_true(float_of(*state, "0x.8p-1", REAL_DOUBLE) == 0.25);
}

static void long_and_hexadecimal_floats_are_rounded_alike(void **state)
{
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        unsigned long long whole = seed >> (seed >> 20) % 64, fraction = ~seed >> (seed >> 26) % 64;
        int exponent = (int)((seed >> 32) % 400) - 200;
        char text[64];
        if (i % 2)
            snprintf(text, sizeof text, "0x%llx.%llxp%d", whole, fraction, exponent);
        else
            snprintf(text, sizeof text, "%llu.%llue%d", whole, fraction, exponent / 8);
        /* glibc's strtof() misrounds some hexadecimal subnormal numbers, such as 0x167.13150p-136. */
        assert_true(float_of(*state, text, REAL_SINGLE) == (i % 2 ? (float)strtold(text, NULL) : strtof(text, NULL)));
        assert_true(float_of(*state, text, REAL_DOUBLE) == strtod(text, NULL));
        assert_true(real_equals(real_of(*state, text, REAL_X87), real_read(REAL_X87, text).value));
    }
}

static void floats_near_a_tie_are_not_rounded_twice(void **state)
{
    for (int i = 0; i < 20000; i++) {
        float below = 1 + (float)i / 1777;
        char text[64];
        snprintf(text, sizeof text, "%.*f", 14 + i % 12, ((double)below + nextafterf(below, INFINITY)) / 2);
        assert_true(float_of(*state, text, REAL_SINGLE) == strtof(text, NULL));
    }
}

static void halves_round_to_even_and_warn_outside_their_range(void **state)
{
    Context *context = *state;
    assert_true(float_of(context, "2049.", REAL_HALF) == 2048);
    assert_true(float_of(context, "2051.", REAL_HALF) == 2052);
    assert_true(float_of(context, "65519.", REAL_HALF) == 65504);
    assert_true(float_of(context, "5e-8", REAL_HALF) == 0x1p-24);
    assert_int_equal(context->diagnostics.messages.count, 0);
    assert_true(isinf(float_of(context, "65520.", REAL_HALF)));
    assert_int_equal(VEC_LAST(context->diagnostics.messages).id, DIAG_float_too_large);
    assert_true(float_of(context, "1e-8", REAL_HALF) == 0);
    assert_int_equal(VEC_LAST(context->diagnostics.messages).id, DIAG_float_too_small);
}

#define ASSERT_UNITS(context, spelling, encoding, bytes)                                                               \
    assert_units(context, spelling, encoding, bytes, sizeof(bytes) - 1)

static void assert_units(Context *context, const char *spelling, Encoding encoding, const char *bytes, size_t size)
{
    Buffer units = {.heap = &context->heap};
    assert_true(literal_read_string(context, NO_LOC, spelling, strlen(spelling), encoding, &units));
    assert_int_equal(buffer_size(&units), size);
    assert_memory_equal(units.start, bytes, size);
}

static void strings_are_encoded_as_asked(void **state)
{
    ASSERT_UNITS(*state, "\"a\\n\\0\\1011\\x41\\e\\u00e9\xFF\"", ENCODING_PLAIN, "a\n\0A1A\x1B\xC3\xA9\xFF");
    ASSERT_UNITS(*state, "\"\xC3\xA9\\U0001F600\"", ENCODING_UTF16, "\xE9\0\x3D\xD8\0\xDE");
    ASSERT_UNITS(*state, "L\"\\x12345678\xF0\x9F\x98\x80\"", ENCODING_WIDE, "\x78\x56\x34\x12\0\xF6\x01\0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(integers_have_a_radix_and_suffixes),
        CONTEXT_TEST(floats_have_suffixes),
        CONTEXT_TEST(floats_are_rounded_as_the_library_does),
        CONTEXT_TEST(long_and_hexadecimal_floats_are_rounded_alike),
        CONTEXT_TEST(floats_near_a_tie_are_not_rounded_twice),
        CONTEXT_TEST(halves_round_to_even_and_warn_outside_their_range),
        CONTEXT_TEST(strings_are_encoded_as_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
