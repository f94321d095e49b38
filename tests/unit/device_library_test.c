/* tests/unit/device_library_test.c: the device library defines each overload in builtins.def that the device offers. */
#include "tests/unit/fixture.h"

#include "driver/device/catalogue.h"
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
    "__sub_group_meet",
#define SERVICE(symbol, ...) #symbol,
#include "runtime/engine/services.def"
#undef SERVICE
};

typedef struct Walk {
    Job job;
    const char *flags;
    Sema *sema;
    IrModule *module;
    Map calls;
    Buffer symbol;
    Context library;
    Catalogue catalogue;
    unsigned overloads, missing, adopted, mistaken;
} Walk;

static void declare(IrModule *module, const char *symbol)
{
    if (*symbol && !ir_find_global(module, ir_name(module, symbol)))
        ir_function_new(module, ir_name(module, symbol), ir_function_type(module, module->void_type, NULL, 0, false));
}

static bool are_same_type(const Type *a, const Type *b)
{
    return a && b ? a->canonical == b->canonical : a == b;
}

static bool are_same_overload(const BuiltinCall *a, const BuiltinCall *b)
{
    return a->row == b->row && a->name == b->name && a->rounding == b->rounding && a->saturates == b->saturates &&
           are_same_type(a->signature, b->signature) && are_same_type(a->gentype, b->gentype) &&
           are_same_type(a->othertype, b->othertype);
}

/* A source's call and its bare symbol must lead to the same overload. */
static void compare_with_symbol(Walk *walk, const BuiltinCall *call, const char *symbol)
{
    if (!*symbol || !catalogue_has_row_of(&walk->catalogue, call))
        return;
    const BuiltinCall *adopted = catalogue_adopt(&walk->catalogue, call, walk->sema->language);
    const BuiltinCall *found = catalogue_find(&walk->catalogue, name_of(&walk->library.names, symbol));
    walk->adopted++;
    if (!adopted || !found || !are_same_overload(adopted, found)) {
        print_error("%s is another overload than its call\n", symbol);
        walk->mistaken++;
    }
}

static void declare_overload(void *context, const BuiltinCall *call)
{
    Walk *walk = context;
    buffer_clear(&walk->symbol);
    builtin_write_symbol(&walk->symbol, &walk->job.context, call);
    declare(walk->module, buffer_text(&walk->symbol));
    const Name *symbol = ir_name(walk->module, buffer_text(&walk->symbol));
    *map_slot(walk->module->arena, &walk->calls, map_key(symbol)) = (void *)call;
    compare_with_symbol(walk, call, buffer_text(&walk->symbol));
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
    IrModule *linked = library_link(walk->module, &walk->calls, device_library_files);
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
    walk->library.options = (Options){.language = language_opencl(CL_3_0), .target = *walk->sema->target};
    walk->catalogue = catalogue_new(&walk->library);
    const BuiltinTable *table = &sema_builtins(walk->sema)->table;
    for (const BuiltinRow *row = table->rows; row < table->rows + table->count; row++)
        if (!text_starts_with(row->name, "__"))
            check_row(walk, row);
}

static void every_overload_is_defined(void **state)
{
    Walk walk = {.flags = *state, .symbol.heap = &walk.job.context.heap};
    job_init(&walk.job);
    context_init(&walk.library);
    Outcome outcome = heap_guard(&walk.job.context.heap, check_rows, &walk);
    job_release(&walk.job);
    context_release(&walk.library);
    print_message("%u overloads\n", walk.overloads);
    assert_int_equal(outcome, OUTCOME_FINISHED);
    assert_int_equal(walk.missing, 0);
    assert_int_equal(walk.mistaken, 0);
    assert_true(walk.adopted > 5400);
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
    assert_null(library_link(module, NULL, files));
    assert_int_equal(context->diagnostics.messages.count, 1);
    assert_int_equal(context->diagnostics.messages.items[0].id, DIAG_library_is_faulty);
    assert_non_null(strstr(context->diagnostics.messages.items[0].text, "runtime/library/faulty.cl:7:"));
}

#define WALK(flags) cmocka_unit_test_prestate(every_overload_is_defined, DEVICE_FLAGS " -cl-std=CL3.0 " flags)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALK("--target=x86_64-linux-gnu"),
        WALK("--target=armv7-linux-gnueabihf"),
        WALK("--target=x86_64-linux-gnu -cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,"
             "-__opencl_c_device_enqueue"),
        CONTEXT_TEST(a_faulty_template_is_reported_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
