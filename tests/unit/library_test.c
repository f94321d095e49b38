/* tests/unit/library_test.c: include/clef.h, as a program that embeds clef sees it. */
#include "tests/unit/fixture.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "clef.h"

/* The linker sends the library's allocations here; see make/test.mk. */
static _Thread_local int blocks_in_use, allocations_until_failure;

void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

__attribute__((used)) void *__wrap_realloc(void *memory, size_t size)
{
    if (allocations_until_failure && --allocations_until_failure == 0)
        return NULL;
    blocks_in_use += memory == NULL;
    return __real_realloc(memory, size);
}

__attribute__((used)) void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}

__attribute__((used)) void __wrap_free(void *memory)
{
    blocks_in_use -= memory != NULL;
    __real_free(memory);
}

static const char kernel[] = "#include \"lib/shape.h\"\n"
                             "kernel void scale(global SHAPE *x) { x[get_global_id(0)] = fmax(*x, 0) * FACTOR; }\n";
static const clef_file header = {"lib/shape.h", "#warning hello\n#define SHAPE float4\nnot this", 36};

static clef_request request_for(const char *text, const char *options)
{
    return (clef_request){.struct_size = sizeof(clef_request),
                          .source.text = text,
                          .options = options,
                          .headers = &header,
                          .header_count = 1};
}

static clef_result *compile_expecting(clef_status status, clef_request request)
{
    clef_result *result;
    assert_int_equal(clef_compile(&request, &result), status);
    return result;
}

static void source_options_and_headers_come_from_memory(void **state)
{
    (void)state;
    clef_result *result = compile_expecting(CLEF_OK, request_for(kernel, "  -D \"FACTOR=(1 + 2)\"\n--target=spir"));
    size_t size;
    const char *text = clef_result_output(result, &size);
    assert_int_equal(size, strlen(text));
    assert_non_null(strstr(text, "spir_kernel void @scale(<4 x float> addrspace(1)*"));
    assert_non_null(strstr(text, "\"spir-unknown-unknown\""));
    assert_non_null(strstr(clef_result_log(result), "lib/shape.h:1:2: warning:"));
    clef_result_free(result);
}

static void messages_are_data(void **state)
{
    (void)state;
    clef_result *result = compile_expecting(CLEF_COMPILE_ERROR, request_for(kernel, NULL));
    size_t size = 1;
    assert_null(clef_result_output(result, &size));
    assert_int_equal(size, 0);
    assert_int_equal(clef_result_message_count(result), 2);
    assert_int_equal(clef_result_message(result, 0)->severity, CLEF_WARNING);
    assert_non_null(clef_result_message(result, 0)->warning_name);

    const clef_message *error = clef_result_message(result, 1);
    assert_int_equal(error->severity, CLEF_ERROR);
    assert_string_equal(error->file, "program.cl");
    assert_int_equal(error->line, 2);
    assert_int_equal(error->column, 74);
    assert_non_null(strstr(error->text, "FACTOR"));
    assert_non_null(error->section);
    assert_null(clef_result_message(result, 2));
    clef_result_free(result);
}

static void a_divergent_barrier_is_a_message_with_notes(void **state)
{
    (void)state;
    const char *early = "kernel void k(int n) {\n"
                        "  int i = get_global_id(0);\n"
                        "  if (i >= n) return;\n"
                        "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                        "}\n";
    clef_result *result = compile_expecting(CLEF_OK, request_for(early, NULL));
    assert_int_equal(clef_result_message_count(result), 3);
    assert_string_equal(clef_result_message(result, 0)->warning_name, "divergent-barrier");
    for (unsigned i = 0; i < 3; i++) {
        assert_int_equal(clef_result_message(result, i)->severity, i == 0 ? CLEF_WARNING : CLEF_NOTE);
        assert_int_equal(clef_result_message(result, i)->line, 4 - i);
    }
    clef_result_free(result);

    result = compile_expecting(CLEF_OK, request_for(early, "-w"));
    assert_int_equal(clef_result_message_count(result), 0);
    clef_result_free(result);
    clef_result_free(compile_expecting(CLEF_COMPILE_ERROR, request_for(early, "-Werror")));
}

static void reflection_describes_the_kernels(void **state)
{
    (void)state;
    clef_request request = request_for(kernel, "-DFACTOR=2");
    request.format = CLEF_REFLECTION;
    clef_result *result = compile_expecting(CLEF_OK, request);
    assert_non_null(strstr(clef_result_output(result, NULL), "{\"name\": \"x\", \"type\": \"global float4 *\""));
    clef_result_free(result);
}

static void stages_are_given_even_after_an_error(void **state)
{
    (void)state;
    clef_request request = request_for(kernel, "-DFACTOR=2 -O2");
    request.format = CLEF_STAGES;
    clef_result *result = compile_expecting(CLEF_OK, request);
    assert_non_null(strstr(clef_result_output(result, NULL), "OpEntryPoint"));
    clef_result_free(result);

    request.options = "";
    result = compile_expecting(CLEF_COMPILE_ERROR, request);
    assert_non_null(strstr(clef_result_output(result, NULL), clef_result_message(result, 0)->text));
    clef_result_free(result);

    request.options = "--target=mips";
    result = compile_expecting(CLEF_INVALID_OPTIONS, request);
    assert_null(clef_result_output(result, NULL));
    clef_result_free(result);
}

static void faulty_options_have_a_status_of_their_own(void **state)
{
    (void)state;
    const char *faulty[] = {"-cl-std=CL9", "-D",   "other.cl", "\"open",  "--target=mips",
                            "-std=c99",    "-###", "-MD",      "-verify", "--help"};
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        clef_result *result = compile_expecting(CLEF_INVALID_OPTIONS, request_for("", faulty[i]));
        assert_null(clef_result_message(result, 0)->file);
        clef_result_free(result);
    }
}

static void missing_source_is_no_fault_of_the_options(void **state)
{
    (void)state;
    clef_request request = {.struct_size = sizeof request, .source.name = "no/such/file.cl"};
    clef_result_free(compile_expecting(CLEF_COMPILE_ERROR, request));
}

static void requests_may_grow_but_not_be_malformed(void **state)
{
    (void)state;
    struct {
        clef_request request;
        size_t later_field;
    } newer = {request_for("", NULL), 0};
    newer.request.struct_size = sizeof newer;
    clef_result *result;
    assert_int_equal(clef_compile(&newer.request, &result), CLEF_OK);
    clef_result_free(result);
    newer.later_field = 1;
    assert_int_equal(clef_compile(&newer.request, &result), CLEF_INVALID_REQUEST);
    assert_null(result);

    assert_int_equal(clef_compile(NULL, &result), CLEF_INVALID_REQUEST);
    compile_expecting(CLEF_INVALID_REQUEST, (clef_request){.source.text = ""});
    compile_expecting(CLEF_INVALID_REQUEST, request_for(NULL, NULL));
    compile_expecting(CLEF_INVALID_REQUEST, (clef_request){sizeof(clef_request), .source.text = "", .format = 99});
    compile_expecting(CLEF_INVALID_REQUEST, (clef_request){sizeof(clef_request), .source.text = "", .header_count = 1});
    assert_string_equal(clef_result_log(NULL), "");
    assert_string_equal(clef_version(), CLEF_VERSION);
}

static void machine_code_comes_back_in_memory(void **state)
{
    (void)state;
    clef_request request = request_for("int one(void) { return 1; }", "-x c -O1");
    request.format = CLEF_OBJECT;
    clef_result *result = compile_expecting(CLEF_OK, request);
    assert_memory_equal(clef_result_output(result, NULL), "\177ELF", 4);
    clef_result_free(result);
}

static void levels_apply_to_the_library_too(void **state)
{
    (void)state;
    const char *levels[] = {"-O0", "-O1", "-O2", "-O3", "-Os"};
    for (size_t i = 0; i < sizeof levels / sizeof levels[0]; i++) {
        clef_result *result =
            compile_expecting(CLEF_OK, request_for("int f(void) { int x = 6; return x * 7; }", levels[i]));
        assert_int_equal(strstr(clef_result_output(result, NULL), "ret i32 42") != NULL, i > 0);
        clef_result_free(result);
    }
}

static void fail_each_allocation(const char *options, clef_format format)
{
    clef_request request = request_for(kernel, options);
    request.format = format;
    int blocks_before = blocks_in_use;
    bool has_failed = true;
    for (int failing = 1; has_failed; failing++) {
        clef_result *result;
        allocations_until_failure = failing;
        clef_status status = clef_compile(&request, &result);
        has_failed = allocations_until_failure == 0;
        allocations_until_failure = 0;
        clef_result_free(result);
        assert_int_equal(status == CLEF_OUT_OF_MEMORY, has_failed);
        assert_true(has_failed || failing > 5);
        assert_int_equal(blocks_in_use, blocks_before);
    }
}

static void nothing_leaks_whichever_allocation_fails(void **state)
{
    (void)state;
    for (clef_format format = CLEF_LLVM_TEXT; format <= CLEF_NO_OUTPUT; format++)
        fail_each_allocation("-DFACTOR=2", format);
    fail_each_allocation("-DFACTOR=2", CLEF_REFLECTION);
    fail_each_allocation("-DFACTOR=2", CLEF_STAGES);
    fail_each_allocation("-DFACTOR=2 -O2", CLEF_SPIRV);
    fail_each_allocation("-DFACTOR=unknown -fdiagnostics-format=sarif", CLEF_LLVM_TEXT);
    fail_each_allocation("-DFACTOR=clamp(2,1,3) --target=x86_64-linux-gnu -fwork-groups", CLEF_LLVM_TEXT);
}

enum { THREAD_COUNT = 8, ROUNDS = 1000 };

typedef struct Worker {
    pthread_t thread;
    char options[64];
    clef_request request;
    clef_result *alone;
    int matches;
} Worker;

static void *compile_again_and_again(void *context)
{
    Worker *worker = context;
    size_t wanted_size;
    const void *wanted = clef_result_output(worker->alone, &wanted_size);
    for (int round = 0; round < ROUNDS; round++) {
        clef_result *result;
        size_t size;
        clef_compile(&worker->request, &result);
        const void *output = clef_result_output(result, &size);
        worker->matches += size == wanted_size && memcmp(output, wanted, size) == 0;
        clef_result_free(result);
    }
    return NULL;
}

static void threads_give_the_same_bytes_as_alone(void **state)
{
    (void)state;
    Worker workers[THREAD_COUNT] = {0};
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 1 << 20);
    for (int i = 0; i < THREAD_COUNT; i++) {
        Worker *worker = &workers[i];
        snprintf(worker->options, sizeof worker->options, "-DFACTOR=%d -cl-std=CL%s", i, i % 2 ? "1.2" : "3.0");
        worker->request = request_for(kernel, worker->options);
        worker->request.format = (clef_format)(i % (CLEF_SPIRV_TEXT + 1));
        worker->alone = compile_expecting(CLEF_OK, worker->request);
    }
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_int_equal(pthread_create(&workers[i].thread, &small_stack, compile_again_and_again, &workers[i]), 0);
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(workers[i].thread, NULL);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(workers[i].matches, ROUNDS);
        clef_result_free(workers[i].alone);
    }
    pthread_attr_destroy(&small_stack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_options_and_headers_come_from_memory),
        cmocka_unit_test(messages_are_data),
        cmocka_unit_test(a_divergent_barrier_is_a_message_with_notes),
        cmocka_unit_test(reflection_describes_the_kernels),
        cmocka_unit_test(stages_are_given_even_after_an_error),
        cmocka_unit_test(faulty_options_have_a_status_of_their_own),
        cmocka_unit_test(missing_source_is_no_fault_of_the_options),
        cmocka_unit_test(requests_may_grow_but_not_be_malformed),
        cmocka_unit_test(machine_code_comes_back_in_memory),
        cmocka_unit_test(levels_apply_to_the_library_too),
        cmocka_unit_test(nothing_leaks_whichever_allocation_fails),
        cmocka_unit_test(threads_give_the_same_bytes_as_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
