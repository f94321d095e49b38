/* tests/unit/abi_test.c: the plans that each target makes for function types. */
#include "tests/unit/fixture.h"

#include "codegen/abi/abi.h"
#include "frontend/parse.h"

#define SPIR "spir64"
#define X86_64 "x86_64-linux-gnu"
#define ARM_HARD "armv7-linux-gnueabihf"
#define ARM_SOFT "armv7-linux-gnueabi"

static const char types_for_tests[] = "typedef struct { char bytes[3]; } Three;"
                                      "typedef struct { int a, b, c; } Ints;"
                                      "typedef struct { float x, y, z; } Floats;"
                                      "typedef struct { double real; int whole; } Mixed;"
                                      "typedef struct { long long parts[9]; } Large;"
                                      "typedef struct { long double real; } Extended;"
                                      "typedef struct __attribute__((packed)) { char tag; int n; } Packed;"
                                      "typedef struct {} Empty;";

typedef struct Planned {
    Context context;
    const char *triple, *declaration;
    Codegen *gen;
    const Type *function;
    const AbiPlan *plan;
} Planned;

static void make_plan(void *argument)
{
    Planned *planned = argument;
    Context *context = &planned->context;
    context->options.language = (Language){.c = C_17, .is_gnu = true};
    assert_true(target_from_triple(&context->options.target, planned->triple));
    const char *text = arena_format(&context->arena, "%s %s;", types_for_tests, planned->declaration);
    Preprocessor *pp = pp_new(context, context_add_text(context, "test.c", text, strlen(text), NO_LOC));
    Sema *sema = sema_new(context, NULL);
    planned->gen = codegen_attach(sema, "test.c");
    parse_translation_unit(pp, sema);
    assert_int_equal(context->diagnostics.error_count, 0);
    planned->function = VEC_LAST(sema->unit.symbols)->type;
    planned->plan = abi_plan(planned->gen, planned->function);
}

/* The caller releases the context. */
static void plan_for(Planned *planned, const char *triple, const char *declaration)
{
    *planned = (Planned){.triple = triple, .declaration = declaration};
    context_init(&planned->context);
    assert_int_equal(heap_guard(&planned->context.heap, make_plan, planned), OUTCOME_FINISHED);
}

static void expect(const char *triple, const char *declaration, const char *signature)
{
    Planned planned;
    plan_for(&planned, triple, declaration);
    assert_string_equal(ir_type_text(planned.gen->module, planned.plan->ir_type, IR_TYPED_POINTERS).bytes, signature);
    context_release(&planned.context);
}

static void spir_passes_structs_by_pointers(void **state)
{
    (void)state;
    expect(SPIR, "Three f(Floats, char)", "void (%struct.Three*, %struct.Floats*, i8)");
}

static void x86_64_splits_small_structs_into_eightbytes(void **state)
{
    (void)state;
    expect(X86_64, "Three f(Ints, Floats, Mixed, Empty)", "i24 (i64, i32, <2 x float>, float, double, i64)");
    expect(X86_64, "Mixed f(_Complex float, __int128)", "{ double, i64 } (<2 x float>, i64, i64)");
}

static void x86_64_passes_in_memory_what_registers_cannot_hold(void **state)
{
    (void)state;
    expect(X86_64, "Extended f(Extended, Packed, Large)",
           "x86_fp80 (%struct.Extended*, %struct.Packed*, %struct.Large*)");
    expect(X86_64, "void f(int, int, int, int, Ints)", "void (i32, i32, i32, i32, i64, i32)");
    expect(X86_64, "Large f(int, int, int, int, Ints, Three)",
           "void (%struct.Large*, i32, i32, i32, i32, %struct.Ints*, i24)");
}

static void arm_passes_composites_in_words_or_doublewords(void **state)
{
    (void)state;
    expect(ARM_SOFT, "Three f(Three, Mixed, Floats, Empty)", "i32 ([1 x i32], [2 x i64], [3 x i32])");
    expect(ARM_SOFT, "Floats f(Large)", "void (%struct.Floats*, %struct.Large*)");
}

static void arm_uses_vfp_registers_unless_variadic(void **state)
{
    (void)state;
    expect(ARM_HARD, "Floats f(Floats, _Complex double, Mixed)", "[3 x float] ([3 x float], [2 x double], [2 x i64])");
    expect(ARM_HARD, "Floats f(Floats, ...)", "void (%struct.Floats*, [3 x i32], ...)");
}

static void narrow_integers_extend_by_their_sign(void **state)
{
    (void)state;
    Planned planned;
    plan_for(&planned, ARM_HARD, "short f(char, signed char, _Bool, int)");
    const IrAttributes *attributes = planned.plan->attributes;
    assert_non_null(ir_find_attribute(attributes->result, IR_ATTRIBUTE_SIGNEXT));
    assert_non_null(ir_find_attribute(attributes->parameters[0], IR_ATTRIBUTE_ZEROEXT));
    assert_non_null(ir_find_attribute(attributes->parameters[1], IR_ATTRIBUTE_SIGNEXT));
    assert_non_null(ir_find_attribute(attributes->parameters[2], IR_ATTRIBUTE_ZEROEXT));
    assert_null(attributes->parameters[3]);
    context_release(&planned.context);
}

static void a_type_is_planned_once(void **state)
{
    (void)state;
    Planned planned;
    plan_for(&planned, X86_64, "Ints f(Floats)");
    assert_ptr_equal(abi_plan(planned.gen, planned.function->plain), planned.plan);
    assert_ptr_equal(memory_type(planned.gen, planned.function), planned.plan->ir_type);
    context_release(&planned.context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spir_passes_structs_by_pointers),
        cmocka_unit_test(x86_64_splits_small_structs_into_eightbytes),
        cmocka_unit_test(x86_64_passes_in_memory_what_registers_cannot_hold),
        cmocka_unit_test(arm_passes_composites_in_words_or_doublewords),
        cmocka_unit_test(arm_uses_vfp_registers_unless_variadic),
        cmocka_unit_test(narrow_integers_extend_by_their_sign),
        cmocka_unit_test(a_type_is_planned_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
