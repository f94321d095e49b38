/* tests/unit/preprocessor_test.c: what the parser and the driver get from the preprocessor that -E does not show. */
#include "frontend/preprocessor.h"

#include "tests/unit/fixture.h"

static Preprocessor *start(Context *context, const char *text)
{
    context->options.language = language_opencl(CL_2_0);
    assert_true(target_from_triple(&context->options.target, "spir64"));
    return pp_new(context, context_add_text(context, "main.cl", text, strlen(text), NO_LOC));
}

static Token next(Preprocessor *pp, TokenKind kind)
{
    Token token;
    pp_next(pp, &token);
    assert_int_equal(token.kind, kind);
    return token;
}

static const Pragma *next_pragma(Preprocessor *pp, PragmaKind kind)
{
    const Pragma *pragma = next(pp, TOKEN_PRAGMA).pragma;
    assert_int_equal(pragma->kind, kind);
    return pragma;
}

static void every_punctuator_is_one_token(void **state)
{
    Context *context = *state;
    Buffer text = {.heap = &context->heap};
    for (TokenKind kind = TOKEN_FIRST_PUNCTUATOR; kind < TOKEN_KIND_COUNT; kind++)
        buffer_format(&text, "%s ", punctuator_text(kind));
    Preprocessor *pp = start(context, buffer_text(&text));
    context->options.language.is_cplusplus = true;
    for (TokenKind kind = TOKEN_FIRST_PUNCTUATOR; kind < TOKEN_KIND_COUNT; kind++)
        next(pp, kind);
    next(pp, TOKEN_END);
    next(pp, TOKEN_END);
}

static void the_language_decides_some_tokens(void **state)
{
    Preprocessor *pp = start(*state, "::u\"s\"<%");
    const TokenKind kinds[] = {TOKEN_COLON, TOKEN_COLON, TOKEN_NAME, TOKEN_STRING, TOKEN_LEFT_BRACE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        next(pp, kinds[i]);
}

static void a_name_is_the_same_however_it_is_spelled(void **state)
{
    Preprocessor *pp = start(*state, "caf\xC3\xA9 caf\\u00e9 ca\\\nf\\U000000E9");
    Name *name = next(pp, TOKEN_NAME).name;
    assert_ptr_equal(next(pp, TOKEN_NAME).name, name);
    assert_ptr_equal(next(pp, TOKEN_NAME).name, name);
}

static void a_long_string_keeps_its_length(void **state)
{
    Context *context = *state;
    Token string = next(start(context, arena_format(&context->arena, "\"%100000s\"", "")), TOKEN_STRING);
    assert_int_equal(token_length(&string), 100002);
}

static void a_token_knows_its_macro_and_its_call(void **state)
{
    Context *context = *state;
    Preprocessor *pp = start(context, "#define ADD(x) x + 1\n  ADD(value)");
    Loc argument = next(pp, TOKEN_NAME).loc;
    Loc plus = next(pp, TOKEN_PLUS).loc;
    assert_int_equal(sources_position(&context->sources, argument).column, 7);
    assert_int_equal(pp_token_length_at(context, argument), 5);
    assert_int_equal(sources_position(&context->sources, plus).column, 3);
    assert_int_equal(sources_position(&context->sources, sources_spelling(&context->sources, plus)).column, 18);
}

static void loop_pragmas_carry_their_count(void **state)
{
    Preprocessor *pp = start(*state, "#define N 2 * 2\n#pragma unroll N\n#pragma unroll\n_Pragma(\"nounroll\")\n"
                                     "#pragma clang loop unroll(full)\n#pragma clang loop unroll_count((8))\n");
    const Pragma *counted = next_pragma(pp, PRAGMA_UNROLL);
    assert_int_equal(counted->token_count, 3);
    assert_int_equal(counted->tokens[1].kind, TOKEN_STAR);
    assert_int_equal(next_pragma(pp, PRAGMA_UNROLL)->token_count, 0);
    next_pragma(pp, PRAGMA_NO_UNROLL);
    next_pragma(pp, PRAGMA_UNROLL_FULLY);
    assert_int_equal(next_pragma(pp, PRAGMA_UNROLL)->token_count, 3);
}

static void pack_has_a_stack(void **state)
{
    Preprocessor *pp =
        start(*state, "#pragma pack(2)\n#pragma pack(push, outer, 1)\n#pragma pack(push, 4)\n"
                      "#pragma pack(pop)\n#pragma pack(push)\n#pragma pack(pop, outer)\n#pragma pack()\n");
    const uint32_t alignments[] = {2, 1, 4, 1, 1, 2, 0};
    for (size_t i = 0; i < COUNT_OF(alignments); i++)
        assert_int_equal(next_pragma(pp, PRAGMA_PACK)->alignment, alignments[i]);
}

static void other_pragmas_reach_the_parser(void **state)
{
    Context *context = *state;
    Preprocessor *pp = start(context, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#pragma OPENCL FP_CONTRACT OFF\n"
                                      "#pragma weak a = b\n#pragma redefine_extname c d\n"
                                      "#pragma GCC visibility push(hidden)\n#pragma GCC visibility pop\n"
                                      "#pragma OPENCL EXTENSION all : disable\n");
    assert_int_equal(next_pragma(pp, PRAGMA_FP_CONTRACT)->fp_contract, FP_CONTRACT_OFF);
    assert_true(context->options.language.is_enabled_by_pragma[FEATURE_cl_khr_fp16]);
    assert_string_equal(next_pragma(pp, PRAGMA_WEAK)->other_name->text, "b");
    assert_string_equal(next_pragma(pp, PRAGMA_REDEFINE_EXTNAME)->name->text, "c");
    assert_int_equal(next_pragma(pp, PRAGMA_VISIBILITY)->visibility, VISIBILITY_HIDDEN);
    assert_int_equal(next_pragma(pp, PRAGMA_VISIBILITY)->visibility, VISIBILITY_UNSET);
    next(pp, TOKEN_END);
    assert_false(context->options.language.is_enabled_by_pragma[FEATURE_cl_khr_fp16]);
}

static void headers_come_from_memory(void **state)
{
    Context *context = *state;
    static const char outer[] = "#include \"inner.h\"\n#include <stdbool.h>";
    VEC_PUSH(&context->arena, context->options.preprocessor.memory_files,
             (MemoryFile){"lib/outer.h", outer, strlen(outer)});
    VEC_PUSH(&context->arena, context->options.preprocessor.memory_files, (MemoryFile){"lib/inner.h", ";", 1});
    Preprocessor *pp = start(context, "#include <lib/outer.h>\n#include \"./lib/inner.h\"");
    next(pp, TOKEN_SEMICOLON);
    next(pp, TOKEN_SEMICOLON);
    next(pp, TOKEN_END);
    uint32_t count;
    const FileRead *files = pp_files_read(pp, &count);
    assert_int_equal(count, 4);
    assert_string_equal(files[2].source->path, "lib/inner.h");
    assert_int_equal(files[2].origin, ORIGIN_MEMORY);
    assert_int_equal(files[3].origin, ORIGIN_BUILT_IN);
}

static bool knows_only_one_builtin(void *context, Query query, Name *name)
{
    (void)context;
    return query == QUERY_BUILTIN && name_is(name, "known");
}

static void the_parser_answers_questions(void **state)
{
    Preprocessor *pp =
        start(*state, "__has_builtin(known) __has_builtin(other) __has_attribute(known) __is_identifier(a)");
    pp_set_query_handler(pp, knows_only_one_builtin, NULL);
    for (const char *answer = "1001"; *answer; answer++)
        assert_int_equal(*next(pp, TOKEN_NUMBER).spelling, *answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_punctuator_is_one_token),
        CONTEXT_TEST(the_language_decides_some_tokens),
        CONTEXT_TEST(a_name_is_the_same_however_it_is_spelled),
        CONTEXT_TEST(a_long_string_keeps_its_length),
        CONTEXT_TEST(a_token_knows_its_macro_and_its_call),
        CONTEXT_TEST(loop_pragmas_carry_their_count),
        CONTEXT_TEST(pack_has_a_stack),
        CONTEXT_TEST(other_pragmas_reach_the_parser),
        CONTEXT_TEST(headers_come_from_memory),
        CONTEXT_TEST(the_parser_answers_questions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
