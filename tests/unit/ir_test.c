/* tests/unit/ir_test.c: the IR's builder, folder, layout, verifier and text writer. */
#include "tests/unit/fixture.h"

#include <math.h>
#include <stdlib.h>

#include "ir/builder.h"
#include "ir/flow.h"
#include "ir/text/printer.h"
#include "ir/text/write.h"
#include "ir/verify/verify.h"

static IrModule *new_module(void **state)
{
    return ir_module_new(*state, "test.c", NULL, "e-p:32:32-i64:64-v96:128");
}

static IrBuilder begin(IrModule *module, const char *name, IrType *result, IrType *parameter)
{
    IrType *type = ir_function_type(module, result, &parameter, 1, false);
    return ir_begin_function(module, ir_function_new(module, ir_name(module, name), type));
}

static void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}

static const char *module_text(IrModule *module, IrPointerStyle style)
{
    Buffer out = {.heap = module->arena->heap};
    ir_write_module(module, style, &out);
    return buffer_text(&out);
}

static void assert_spelled(IrModule *module, const IrValue *value, const char *expected)
{
    Buffer out = {.heap = module->arena->heap};
    IrPrinter printer = ir_printer(module, IR_TYPED_POINTERS, &out);
    ir_print_typed_value(&printer, value);
    assert_string_equal(buffer_text(&out), expected);
}

static const Message *only_message(const IrModule *module)
{
    assert_int_equal(module->context->diagnostics.messages.count, 1);
    return module->context->diagnostics.messages.items;
}

static void a_function_is_written_as_llvm_writes_it(void **state)
{
    IrModule *module = new_module(state);
    IrBuilder builder = begin(module, "twice", module->i32, module->i32);
    IrBlock *positive = ir_block(&builder, "positive");
    IrBlock *done = ir_block(&builder, "done");
    IrValue *argument = ir_argument(&builder, 0);
    ir_cond_br(&builder, ir_compare(&builder, IR_ICMP_SGT, argument, ir_i32(module, 0)), positive, done);
    ir_start_block(&builder, positive);
    IrValue *sum = ir_binary(&builder, IR_ADD, IR_NSW, argument, argument);
    ir_store(&builder, sum, ir_alloca(&builder, module->i32, 4), 4, IR_VOLATILE);
    ir_start_block(&builder, done);
    IrIncoming incoming[] = {{sum, positive}, {ir_i32(module, -1), builder.function->first_block}};
    ir_ret(&builder, ir_phi(&builder, module->i32, incoming, 2));

    assert_true(ir_finish_function(&builder));
    assert_contains(module_text(module, IR_TYPED_POINTERS), "define i32 @twice(i32 %0) {\n"
                                                            "  %2 = alloca i32, align 4\n"
                                                            "  %3 = icmp sgt i32 %0, 0\n"
                                                            "  br i1 %3, label %4, label %6\n\n"
                                                            "4:\n"
                                                            "  %5 = add nsw i32 %0, %0\n"
                                                            "  store volatile i32 %5, i32* %2, align 4\n"
                                                            "  br label %6\n\n"
                                                            "6:\n"
                                                            "  %7 = phi i32 [ %5, %4 ], [ -1, %1 ]\n"
                                                            "  ret i32 %7\n}\n");
    assert_contains(module_text(module, IR_OPAQUE_POINTERS), "store volatile i32 %5, ptr %2");
}

static void names_are_unique_and_escaped(void **state)
{
    IrModule *module = new_module(state);
    module->context->options.code.keep_value_names = true;
    IrBuilder builder = begin(module, "a\"b\n", module->i32, module->i32);
    IrValue *x = ir_named(&builder, ir_argument(&builder, 0), "x");
    ir_ret(&builder, ir_named(&builder, ir_binary(&builder, IR_MUL, 0, x, x), "x"));
    assert_contains(module_text(module, IR_TYPED_POINTERS),
                    "@\"a\\22b\\0A\"(i32 %x) {\nentry:\n  %x1 = mul i32 %x, %x");
}

static void constants_are_spelled_as_clang_spells_them(void **state)
{
    IrModule *module = new_module(state);
    assert_spelled(module, ir_float(module, module->float_type, 1), "float 1.000000e+00");
    assert_spelled(module, ir_float(module, module->float_type, -0.0), "float -0.000000e+00");
    assert_spelled(module, ir_float(module, module->float_type, 0.1), "float 0x3FB99999A0000000");
    assert_spelled(module, ir_float(module, module->double_type, 0.001), "double 1.000000e-03");
    assert_spelled(module, ir_float(module, module->double_type, 123456e7), "double 1.234560e+12");
    assert_spelled(module, ir_float(module, module->double_type, 1234567), "double 0x4132D68700000000");
    assert_spelled(module, ir_float(module, module->double_type, INFINITY), "double 0x7FF0000000000000");
    assert_spelled(module, ir_float(module, module->half_type, 65520), "half 0xH7C00");
    assert_spelled(module, ir_float(module, module->half_type, 0x1.8p-24), "half 0xH0002");
    assert_spelled(module, ir_float(module, module->x86_fp80_type, -2), "x86_fp80 0xKC0008000000000000000");
    assert_spelled(module, ir_float(module, module->fp128_type, 1.5), "fp128 0xL00000000000000003FFF800000000000");
    assert_spelled(module, ir_integer(module, ir_vector_type(module, module->i16, 2), -1),
                   "<2 x i16> <i16 -1, i16 -1>");
    assert_spelled(module, ir_scalar(module, ir_integer_type(module, 128), (UInt128)1 << 127),
                   "i128 -170141183460469231731687303715884105728");
    assert_spelled(module, ir_data(module, ir_array_type(module, module->i8, 3), "a\n"), "[3 x i8] c\"a\\0A\\00\"");
    assert_spelled(module, ir_data(module, ir_array_type(module, module->i16, 2), "\1\0\xff\xff"),
                   "[2 x i16] [i16 1, i16 -1]");
}

static void numbers_of_every_length_are_written(void **state)
{
    Buffer out = {.heap = &((Context *)*state)->heap};
    for (uint64_t number = 0; number < 2 * (uint64_t)IR_SHORT_NUMBERS; number += 1 + number / 5000) {
        buffer_clear(&out);
        ir_print_number(&out, number);
        assert_int_equal(strtoull(buffer_text(&out), NULL, 10), number);
        assert_true(number == 0 || out.start[0] != '0');
    }
}

static void constants_fold_unless_the_result_is_undefined(void **state)
{
    IrModule *module = new_module(state);
    IrValue *least = ir_i32(module, INT32_MIN);
    IrValue *minus_one = ir_i32(module, -1);
    assert_ptr_equal(ir_fold_binary(module, IR_ADD, least, minus_one), ir_i32(module, INT32_MAX));
    assert_ptr_equal(ir_fold_binary(module, IR_ASHR, least, ir_i32(module, 31)), minus_one);
    assert_null(ir_fold_binary(module, IR_SDIV, least, minus_one));
    assert_null(ir_fold_binary(module, IR_SHL, least, ir_i32(module, 32)));
    assert_ptr_equal(ir_fold_compare(module, IR_ICMP_ULT, least, minus_one), ir_bool(module, true));
    assert_spelled(module, ir_fold_cast(module, IR_SEXT, minus_one, module->i64), "i64 -1");
    assert_spelled(module, ir_fold_cast(module, IR_UITOFP, ir_i32(module, 3), module->half_type), "half 0xH4200");
    assert_null(ir_fold_cast(module, IR_FPTOSI, ir_float(module, module->double_type, 1e10), module->i32));
}

static void layout_follows_the_module(void **state)
{
    IrModule *module = new_module(state);
    IrType *vector = ir_vector_type(module, module->i32, 3);
    IrType *fields[] = {module->i8, module->i64, ir_pointer_type(module, module->i8, 1), vector};
    IrType *record = ir_struct_type(module, fields, 4, false);
    assert_int_equal(ir_offset_of(module, record, 1), 8);
    assert_int_equal(ir_offset_of(module, record, 3), 32);
    assert_int_equal(ir_size_of(module, record), 48);
    assert_int_equal(ir_stored_size_of(module, vector), 12);
    assert_int_equal(ir_size_of(module, ir_struct_type(module, fields, 3, true)), 13);
    IrType *endless = ir_named_struct(module, ir_name(module, "endless"));
    ir_set_fields(module, endless, &endless, 1, false);
    assert_false(ir_is_sized(module, endless));
}

static void a_retyped_global_keeps_its_earlier_uses(void **state)
{
    IrModule *module = new_module(state);
    IrType *incomplete = ir_array_type(module, module->i32, 0);
    IrVariable *array = ir_variable_new(module, ir_name(module, "a"), incomplete, 0);
    IrBuilder builder = begin(module, "f", array->global.value.type, module->i32);
    ir_ret(&builder, &array->global.value);
    IrVariable *defined = ir_initialize(module, array, ir_zero(module, ir_array_type(module, module->i32, 5)));

    assert_ptr_equal(ir_current_global(&array->global), defined);
    assert_true(ir_verify_module(module));
    assert_contains(module_text(module, IR_TYPED_POINTERS), "ret [0 x i32]* bitcast ([5 x i32]* @a to [0 x i32]*)");
    assert_contains(module_text(module, IR_OPAQUE_POINTERS), "ret ptr @a");
}

static void the_address_of_a_dropped_block_is_reported(void **state)
{
    IrModule *module = new_module(state);
    IrBuilder builder = begin(module, "f", module->void_type, module->i32);
    IrBlock *label = ir_block(&builder, "label");
    ir_start_block(&builder, label);
    ir_ret(&builder, NULL);
    IrValue *address = ir_block_address(module, builder.function, label);
    IrValue *table = ir_struct(module, &address, 1, false);
    ir_variable_new(module, ir_name(module, "table"), table->type, IR_PRIVATE)->initializer = table;
    assert_true(ir_verify_module(module));

    builder.function->first_block = builder.function->last_block = NULL;
    assert_false(ir_verify_globals(module));
    assert_contains(only_message(module)->text, "a block that is not in its function");
}

/* A thunk for a base class returns `this` of the derived class, as a devirtualised destructor once did on ARM. */
static void a_return_of_the_wrong_class_is_reported_in_its_function(void **state)
{
    IrModule *module = new_module(state);
    IrType *base = ir_pointer_type(module, ir_named_struct(module, ir_name(module, "struct.A")), 0);
    IrType *derived = ir_pointer_type(module, ir_named_struct(module, ir_name(module, "struct.D")), 0);
    const char source[] = "struct D {\n    ~D() {}\n};\n";
    Loc start = context_add_text(module->context, "d.cpp", source, strlen(source), NO_LOC)->base;
    IrBuilder builder = begin(module, "destroy", base, derived);
    builder.loc = start + (Loc)(strchr(source, '~') - source);
    ir_ret(&builder, ir_argument(&builder, 0));

    assert_false(ir_finish_function(&builder));
    const Message *message = only_message(module);
    assert_string_equal(message->text, "invalid IR in function 'destroy': the returned value does not have the "
                                       "function's return type: ret %struct.D* %0");
    assert_int_equal(sources_position(&module->context->sources, message->loc).line, 2);
}

static void branch_on_an_integer(void *module)
{
    IrBuilder builder = begin(module, "f", ((IrModule *)module)->void_type, ((IrModule *)module)->i32);
    IrBlock *next = ir_block(&builder, "next");
    ir_cond_br(&builder, ir_argument(&builder, 0), next, next);
}

static void the_builder_branches_only_on_i1(void **state)
{
    IrModule *module = new_module(state);
    assert_int_equal(heap_guard(&module->context->heap, branch_on_an_integer, module), OUTCOME_STOPPED);
    assert_contains(only_message(module)->text, "cannot branch on a value of type 'i32'");
}

static void make_a_type_that_doubles(void *module)
{
    IrType *type = ((IrModule *)module)->i8;
    for (int i = 0; i < 60; i++)
        type = ir_struct_type(module, (IrType *[]){type, type}, 2, false);
}

static void make_a_huge_switch(void *module)
{
    ir_instruction_new(module, IR_SWITCH, 0, ((IrModule *)module)->void_type, (size_t)IR_MOST_OPERANDS + 1);
}

static void limits_are_named(void **state)
{
    IrModule *module = new_module(state);
    assert_int_equal(heap_guard(&module->context->heap, make_a_type_that_doubles, module), OUTCOME_STOPPED);
    assert_int_equal(only_message(module)->id, DIAG_ir_type_too_complex);
    assert_int_equal(heap_guard(&module->context->heap, make_a_huge_switch, module), OUTCOME_STOPPED);
    assert_int_equal(VEC_LAST(module->context->diagnostics.messages).id, DIAG_ir_too_many_operands);
}

enum { GRAPH_SIZE = 12 };

static void mark_reachable(const IrFlow *flow, const IrFlowNode *node, const IrFlowNode *avoided, bool *is_reached)
{
    if (node == avoided || is_reached[node - flow->nodes])
        return;
    is_reached[node - flow->nodes] = true;
    for (size_t i = 1; i < node->block->last->operand_count; i++)
        mark_reachable(flow, ir_flow_node(flow, node->block->last->operands[i]), avoided, is_reached);
}

static void dominators_agree_with_their_definition(void **state)
{
    IrModule *module = new_module(state);
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        IrBuilder builder = begin(module, "f", module->void_type, module->i1);
        IrBlock *blocks[GRAPH_SIZE] = {builder.block};
        for (int i = 1; i < GRAPH_SIZE; i++)
            blocks[i] = ir_block(&builder, NULL);
        for (int i = 0; i < GRAPH_SIZE; i++) {
            if (i > 0)
                ir_start_block(&builder, blocks[i]);
            seed = hash_mix(seed, 1);
            ir_cond_br(&builder, ir_argument(&builder, 0), blocks[1 + seed % (GRAPH_SIZE - 1)],
                       blocks[1 + (seed >> 32) % (GRAPH_SIZE - 1)]);
        }
        IrFlow flow = ir_flow(module->arena, builder.function, ir_number_values(builder.function));
        for (int a = 0; a < GRAPH_SIZE; a++) {
            bool is_reached[GRAPH_SIZE] = {0};
            mark_reachable(&flow, flow.nodes, &flow.nodes[a], is_reached);
            for (int b = 0; b < GRAPH_SIZE; b++)
                assert_int_equal(ir_dominates(&flow.nodes[a], &flow.nodes[b]), !is_reached[b]);
        }
    }
}

static void a_long_chain_of_blocks_needs_no_stack(void **state)
{
    IrModule *module = new_module(state);
    IrBuilder builder = begin(module, "f", module->i1, module->i1);
    IrBlock *end = ir_block(&builder, NULL);
    IrValue *value = ir_argument(&builder, 0);
    for (int i = 0; i < 200000; i++) {
        IrBlock *next = ir_block(&builder, NULL);
        value = ir_binary(&builder, IR_XOR, 0, value, value);
        ir_cond_br(&builder, value, end, next);
        ir_start_block(&builder, next);
    }
    ir_start_block(&builder, end);
    ir_ret(&builder, value);
    assert_false(ir_finish_function(&builder));
    assert_contains(only_message(module)->text, "does not dominate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_function_is_written_as_llvm_writes_it),
        CONTEXT_TEST(names_are_unique_and_escaped),
        CONTEXT_TEST(constants_are_spelled_as_clang_spells_them),
        CONTEXT_TEST(numbers_of_every_length_are_written),
        CONTEXT_TEST(constants_fold_unless_the_result_is_undefined),
        CONTEXT_TEST(layout_follows_the_module),
        CONTEXT_TEST(a_retyped_global_keeps_its_earlier_uses),
        CONTEXT_TEST(the_address_of_a_dropped_block_is_reported),
        CONTEXT_TEST(a_return_of_the_wrong_class_is_reported_in_its_function),
        CONTEXT_TEST(the_builder_branches_only_on_i1),
        CONTEXT_TEST(limits_are_named),
        CONTEXT_TEST(dominators_agree_with_their_definition),
        CONTEXT_TEST(a_long_chain_of_blocks_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
