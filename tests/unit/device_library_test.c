/* tests/unit/device_library_test.c: the device library defines each overload in builtins.def that the device offers. */
#include "tests/unit/fixture.h"

#include "driver/device/library.h"
#include "driver/flags/flags.h"
#include "ir/verify/verify.h"
#include "runtime/device.h"
#include "sema/builtin/signature.h"
#include "support/text.h"

/* What the work-group passes and the engine supply. */
static const char *const from_runtime[] = {
    "__local_id",
    "__group_value",
    "__barrier",
#define SERVICE(symbol, function) #symbol,
#include "runtime/engine/services.def"
#undef SERVICE
};

typedef struct Walk {
    Job job;
    const char *flags;
    Sema *sema;
    IrModule *module;
    Buffer symbol;
    unsigned overloads, missing;
} Walk;

static void declare(IrModule *module, const char *symbol)
{
    if (*symbol && !ir_find_global(module, ir_name(module, symbol)))
        ir_function_new(module, ir_name(module, symbol), ir_function_type(module, module->void_type, NULL, 0, false));
}

static void declare_overload(void *context, const BuiltinCall *call)
{
    Walk *walk = context;
    buffer_clear(&walk->symbol);
    builtin_write_symbol(&walk->symbol, &walk->job.context, call);
    declare(walk->module, buffer_text(&walk->symbol));
}

/* Other names are LLVM's and libm's. A row such as read_pipe gives only the stem of its functions' names. */
static bool is_missing(const IrGlobal *global)
{
    if (!ir_is_declaration(global) || global->name->text[0] != '_')
        return false;
    for (size_t i = 0; i < COUNT_OF(from_runtime); i++)
        if (text_starts_with(from_runtime[i], global->name->text))
            return false;
    return true;
}

static void check_row(Walk *walk, const BuiltinRow *row)
{
    walk->module = ir_module_new(&walk->job.context, NULL, NULL, NULL);
    builtin_for_each_overload(walk->sema, row, declare_overload, walk);
    if (walk->module->globals.count == 0)
        return;
    walk->overloads += walk->module->globals.count;
    IrModule *linked = library_link(walk->module, device_library_files);
    if (!linked || !ir_verify_module(linked)) {
        print_error("%s: %s\n", row->name, VEC_LAST(walk->job.context.diagnostics.messages).text);
        walk->missing++;
        return;
    }
    VEC_FOR_EACH (global, linked->globals) {
        if (is_missing(*global)) {
            print_error("no definition of %s\n", (*global)->name->text);
            walk->missing++;
        }
    }
}

static void check_rows(void *context)
{
    Walk *walk = context;
    Strings words = flags_split(&walk->job, walk->flags, "the flags");
    flags_parse(&walk->job, words.items, words.count, NULL);
    job_configure(&walk->job, INPUT_OPENCL);
    walk->sema = sema_new(&walk->job.context, NULL);
    const BuiltinTable *table = &sema_builtins(walk->sema)->table;
    for (const BuiltinRow *row = table->rows; row < table->rows + table->count; row++)
        if (!text_starts_with(row->name, "__"))
            check_row(walk, row);
}

static void every_overload_is_defined(void **state)
{
    Walk walk = {.flags = *state, .symbol.heap = &walk.job.context.heap};
    job_init(&walk.job);
    Outcome outcome = heap_guard(&walk.job.context.heap, check_rows, &walk);
    job_release(&walk.job);
    print_message("%u overloads\n", walk.overloads);
    assert_int_equal(outcome, OUTCOME_FINISHED);
    assert_int_equal(walk.missing, 0);
    assert_true(walk.overloads > 5400); /* the conversions alone are so many */
}

static void a_faulty_template_is_reported_at_its_line(void **state)
{
    static const LibraryFile files[] = {{"runtime/library/gentype.h", "\n"},
                                        {"runtime/library/faulty.cl",
                                         "FUNCTION(unused)\nvoid unused(void) { not compiled }\n\n"
                                         "BUILTIN(max,\n        min)(x, y)\n{\n    return z;\n}\n"},
                                        {0}};
    Context *context = *state;
    assert_true(target_from_triple(&context->options.target, "x86_64-linux-gnu"));
    IrModule *module = ir_module_new(context, NULL, NULL, NULL);
    declare(module, "_Z3minii");
    assert_null(library_link(module, files));
    assert_int_equal(context->diagnostics.messages.count, 1);
    assert_int_equal(context->diagnostics.messages.items[0].id, DIAG_library_is_faulty);
    assert_non_null(strstr(context->diagnostics.messages.items[0].text, "runtime/library/faulty.cl:7:"));
}

#define WALK(flags) cmocka_unit_test_prestate(every_overload_is_defined, DEVICE_FLAGS " -cl-std=CL3.0 " flags)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALK("--target=x86_64-linux-gnu -cl-ext=+cl_ext_float_atomics"),
        WALK("--target=armv7-linux-gnueabihf"),
        WALK("--target=x86_64-linux-gnu -cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,"
             "-__opencl_c_device_enqueue"),
        CONTEXT_TEST(a_faulty_template_is_reported_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
