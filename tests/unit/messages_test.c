/* tests/unit/messages_test.c: the caret and the ranges stay under their tokens, whatever else the line holds. */
#include "tests/unit/fixture.h"

#include "driver/messages/messages.h"

/* The message at `token`, with a range from `first` to `last` if those are given. */
static const char *render(Context *context, const char *source, const char *token, const char *first, const char *last)
{
    SourceFile *file = context_add_text(context, "a.c", source, strlen(source), NO_LOC);
    Range range = {0};
    if (first)
        range = (Range){file->base + (Loc)(strstr(source, first) - source),
                        file->base + (Loc)(strstr(source, last) - source)};
    REPORT(&context->diagnostics, file->base + (Loc)(strstr(source, token) - source), unknown_flag, .text = "x",
           .range = range);
    Buffer out = {.heap = &context->heap};
    messages_write(context, &(MessageStyle){0}, &out);
    return buffer_text(&out);
}

static void range_covers_its_last_token(void **state)
{
    assert_string_equal(render(*state, "x = left + \"a b\";\r\n", "+", "left", "\"a"),
                        "a.c:1:10: error: unknown flag 'x'\n"
                        "    1 | x = left + \"a b\";\n"
                        "      |     ~~~~~^~~~~~~\n");
}

static void range_is_cut_at_the_line(void **state)
{
    assert_string_equal(render(*state, "one\n  * two;\n", "*", "one", "two"), "a.c:2:3: error: unknown flag 'x'\n"
                                                                              "    2 |   * two;\n"
                                                                              "      |   ^~~~~\n");
}

static void tabs_and_wide_characters_keep_the_caret_in_place(void **state)
{
    assert_string_equal(render(*state, "a\t/*\xc3\xa9\xe6\xbc\xa2*/ here", "here", NULL, NULL),
                        "a.c:1:10: error: unknown flag 'x'\n"
                        "    1 | a       /*\xc3\xa9\xe6\xbc\xa2*/ here\n"
                        "      |                 ^\n");
}

static void control_codes_are_spelled_out(void **state)
{
    assert_string_equal(render(*state, "/*\033\xc2\xa0*/ here", "here", NULL, NULL),
                        "a.c:1:8: error: unknown flag 'x'\n"
                        "    1 | /*<U+001B><U+00A0>*/ here\n"
                        "      |                      ^\n");
}

static void long_line_is_shown_around_the_caret(void **state)
{
    Context *context = *state;
    const char *text =
        render(context, arena_format(&context->arena, "%5000s%5000s", "here", "end"), "here", NULL, NULL);
    assert_string_equal(text, arena_format(&context->arena,
                                           "a.c:1:4997: error: unknown flag 'x'\n"
                                           "    1 | ...%84s%76s...\n"
                                           "      |    %81s\n",
                                           "here", "", "^"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(range_covers_its_last_token),
        CONTEXT_TEST(range_is_cut_at_the_line),
        CONTEXT_TEST(tabs_and_wide_characters_keep_the_caret_in_place),
        CONTEXT_TEST(control_codes_are_spelled_out),
        CONTEXT_TEST(long_line_is_shown_around_the_caret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
