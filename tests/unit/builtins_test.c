/* tests/unit/builtins_test.c: walks builtins.def. Each overload of each row can be called, is the one that the call
 * chooses, has the type that it declares, and can be branched on; and reading the file gives the compiled table. */
#include "tests/unit/fixture.h"

#include "clef.h"
#include "driver/compile.h"
#include "driver/flags/flags.h"
#include "driver/rows.h"
#include "sema/builtin/reader.h"
#include "sema/builtin/signature.h"
#include "sema/expr/call.h"
#include "support/text.h"

typedef struct Walk {
    Job job;
    Sema *sema;
    Buffer source;
    Strings symbols;
    unsigned call_count;
} Walk;

/* Where a checker wants more of the arguments than their types. */
static const char *const special_arguments[CHECKER_COUNT] = {
    [CHECKER_check_same_size] = "*(Result *)bytes",
    [CHECKER_check_real_pair] = "*(float *)bytes, a1",
    [CHECKER_check_shuffle] = "*(Vector *)bytes, *(Vector *)bytes, 0, 7, -1, 2",
    [CHECKER_check_frame_level] = "0",
    [CHECKER_check_object_size] = "a0, 1",
    [CHECKER_check_stack_alignment] = "a0, 128",
    [CHECKER_check_va_start] = "a0, a1",
};

static const char *special_argument(const BuiltinRow *row, const Term *pattern)
{
    if (row->combination == COMBINE_clusters && pattern != row->parameters)
        return "4";
    if (row->checker == CHECKER_check_opencl_atomic && *pattern == TERM_pointer)
        return pattern == row->parameters ? "(_Atomic int *)bytes" : "(int *)bytes";
    if (*pattern == TERM_plain_block)
        return "^{}";
    if (*pattern == TERM_local_block)
        return "^(local void *memory){}";
    return *pattern == TERM_any && row->checker == CHECKER_check_real ? "*(float *)bytes" : NULL;
}

static void write_parameter(Walk *walk, const Term *pattern, const Type *type, const char *name)
{
    if (*pattern == TERM_va_list || *pattern == TERM_va_list_address) {
        buffer_format(&walk->source, "__builtin_va_list %s", name);
        return;
    }
    if (type->kind == TYPE_POINTER && type->base->space == SPACE_GENERIC &&
        !sema_has_feature(walk->sema, FEATURE_generic_address_space))
        type = sema_pointer_to(walk->sema, type->base->plain);
    type_write_declaration(&walk->source, type, name);
}

/* Writes a function that takes the overload's parameters, and gives the text of a call with them. */
static const char *write_head(Walk *walk, const BuiltinCall *call)
{
    Arena *arena = walk->sema->permanent;
    const Term *patterns[MAX_PARAMETERS];
    const char *arguments = "";
    if (call->row->checker == CHECKER_check_forwarding)
        buffer_string(&walk->source, "inline ");
    buffer_format(&walk->source, "void call_%u(void *bytes", walk->call_count++);
    for (unsigned i = 0, count = row_parameters(call->row, patterns); i < count; i++) {
        const char *argument = special_argument(call->row, patterns[i]);
        if (!argument) {
            argument = arena_format(arena, "a%u", i);
            buffer_string(&walk->source, ", ");
            write_parameter(walk, patterns[i], call->signature->parameters[i], argument);
        }
        arguments = arena_format(arena, "%s%s%s", arguments, i > 0 ? ", " : "", argument);
    }
    buffer_string(&walk->source, sema_is_opencl(walk->sema) ? ")\n" : ", ...)\n");
    const char *special = special_arguments[call->row->checker];
    return arena_format(arena, "%s(%s)", call->name->text, special ? special : arguments);
}

static void write_call(void *context, const BuiltinCall *call)
{
    Walk *walk = context;
    Buffer *source = &walk->source;
    const char *text = write_head(walk, call);
    const Type *type = sema_call_type(walk->sema, call->signature->base);
    bool is_shuffle = call->row->checker == CHECKER_check_shuffle;
    buffer_string(source, "{\n    typedef int Vector __attribute__((vector_size(16)));\n    typedef ");
    if (is_shuffle)
        buffer_string(source, "Vector Result");
    else
        type_write_declaration(source, type, "Result");
    buffer_format(source, ";\n    _Static_assert(__builtin_types_compatible_p(__typeof__(%s), Result), \"\");\n", text);
    bool is_condition = type_is_scalar(type) && !is_shuffle && !(sema_is_opencl(walk->sema) && type_is_real(type));
    if (is_condition)
        buffer_format(source, "    if (%s) return;\n    while (!%s) {}\n}\n", text, text);
    else
        buffer_format(source, type_is_real(type) ? "    if (%s) return;\n}\n" : "    (void)%s;\n}\n", text);

    Buffer symbol = {.heap = source->heap};
    builtin_write_symbol(&symbol, &walk->job.context, call);
    if (buffer_size(&symbol) > 0)
        VEC_PUSH(walk->sema->permanent, walk->symbols,
                 arena_format(walk->sema->permanent, "@%s(", buffer_text(&symbol)));
    buffer_free(&symbol);
}

static void compile_calls(Walk *walk, const char *flags)
{
    clef_request request = {sizeof request, .source = {"calls", buffer_text(&walk->source), 0}, .options = flags};
    clef_result *result;
    if (clef_compile(&request, &result) != CLEF_OK || clef_result_message_count(result) > 0)
        fail_msg("with %s:\n%s", flags, clef_result_log(result));
    size_t size;
    const char *ir = clef_result_output(result, &size);
    VEC_FOR_EACH (symbol, walk->symbols)
        if (!strstr(ir, *symbol))
            fail_msg("with %s, nothing calls %s", flags, *symbol);
    clef_result_free(result);
}

/* The rows of GNU C are walked in C, and the others in OpenCL C. */
static void walk_table(const char *flags, InputKind kind, bool *is_called)
{
    Walk walk = {0};
    job_init(&walk.job);
    Strings words = flags_split(&walk.job, flags, "the test");
    flags_parse(&walk.job, words.items, words.count, NULL);
    job_configure(&walk.job, kind);
    walk.sema = compile_start_sema(&walk.job);
    walk.source.heap = &walk.job.context.heap;

    const BuiltinTable *table = &sema_builtins(walk.sema)->table;
    for (uint32_t i = 0; i < table->count; i++) {
        bool is_gnu = text_starts_with(table->rows[i].name, "__") && !table->rows[i].since && !table->rows[i].needs[0];
        if (is_gnu != (kind == INPUT_C))
            continue;
        buffer_clear(&walk.source);
        buffer_string(&walk.source, kind == INPUT_C ? "" : "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
        walk.symbols.count = walk.call_count = 0;
        builtin_for_each_overload(walk.sema, &table->rows[i], write_call, &walk);
        if (walk.call_count > 0)
            compile_calls(&walk, flags);
        is_called[i] |= walk.call_count > 0;
    }
    job_release(&walk.job);
}

static void every_overload_can_be_called(void **state)
{
    Sema *sema = sema_new(*state, NULL);
    const BuiltinTable *table = &sema_builtins(sema)->table;
    bool *is_called = ARENA_ARRAY(sema->permanent, bool, table->count);
    walk_table("-x cl -cl-std=CL1.2 --target=spir", INPUT_OPENCL, is_called);
    walk_table("-x cl -cl-std=CL3.0 --target=spir64", INPUT_OPENCL, is_called);
    walk_table("-x c --target=x86_64-linux-gnu", INPUT_C, is_called);
    walk_table("-x c --target=armv7-linux-gnueabihf", INPUT_C, is_called);
    for (uint32_t i = 0; i < table->count; i++)
        if (!is_called[i])
            fail_msg("row %u, %s, has no overload", i, table->rows[i].name);
}

static void assert_same_text(const char *a, const char *b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

static void reading_the_file_gives_the_compiled_table(void **state)
{
    Context *context = *state;
    Sema *sema = sema_new(context, NULL);
    const BuiltinTable compiled = sema_builtins(sema)->table;
    assert_true(builtin_read_rows(sema, context_add_file(context, "builtins.def", NO_LOC), &writer_names));

    const BuiltinTable *read = &sema_builtins(sema)->table;
    assert_int_equal(read->count, compiled.count);
    for (uint32_t i = 0; i < read->count; i++) {
        const BuiltinRow *a = &read->rows[i], *b = &compiled.rows[i];
        assert_ptr_not_equal(a->name, b->name); /* it has been replaced */
        assert_same_text(a->name, b->name);
        assert_same_text(a->llvm_name, b->llvm_name);
        assert_same_text(a->spirv_names, b->spirv_names);
        assert_true(families_are_equal(a->gentypes, b->gentypes) && families_are_equal(a->othertypes, b->othertypes));
        size_t plain_data = offsetof(BuiltinRow, result);
        assert_memory_equal((const char *)a + plain_data, (const char *)b + plain_data, sizeof *a - plain_data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_overload_can_be_called),
        CONTEXT_TEST(reading_the_file_gives_the_compiled_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
