/* tests/unit/interpreter_test.c: IR that the interpreter must run rightly, although no source compiles to it. */
#include "ir/interpreter/interpreter.h"
#include "ir/text/read.h"
#include "ir/verify/verify.h"
#include "tests/unit/fixture.h"

typedef struct Trial {
    Context context;
    const char *text;
    VmCell result;
    bool is_clean;
} Trial;

static void run_last_function(void *context)
{
    Trial *trial = context;
    IrModule *module = ir_read(&trial->context,
                               context_add_text(&trial->context, "test.ll", trial->text, strlen(trial->text), NO_LOC));
    if (!module || !ir_verify_module(module))
        return;
    Vm *vm = vm_new(module, &(VmOptions){.checks = VM_ALL_CHECKS});
    vm_begin_launch(vm);
    vm_run_function(vm, (IrFunction *)VEC_LAST(module->globals), NULL, &trial->result);
    trial->is_clean = vm_end_launch(vm);
}

static void a_string_follows_the_layout(void **state)
{
    Trial trial = {.text = "target datalayout = \"e-i8:64\"\n"
                           "@text = constant [3 x i8] c\"abc\"\n"
                           "define i8 @f() {\n"
                           "  %last = load i8, i8* getelementptr ([3 x i8], [3 x i8]* @text, i32 0, i32 2)\n"
                           "  ret i8 %last\n"
                           "}\n"};
    context_init(&trial.context);
    heap_guard(&trial.context.heap, run_last_function, &trial);
    context_release(&trial.context);
    assert_true(trial.is_clean);
    assert_int_equal(trial.result.bits, 'c');
    (void)state;
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_string_follows_the_layout)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
