/* tests/fuzz/ir.c: fuzzes the IR's reader and verifier, and puts what they accept through the passes and the tools. */
#include "ir/bitcode/write.h"
#include "ir/link/link.h"
#include "ir/passes/constructors/evaluate.h"
#include "ir/passes/optimizer.h"
#include "ir/spirv/write.h"
#include "ir/text/calls.h"
#include "ir/text/read.h"
#include "ir/text/write.h"
#include "ir/verify/verify.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_STEPS = 20000 };

typedef struct Trial {
    Context context;
    const char *text;
    size_t size;
} Trial;

static void require(bool holds, const Context *context, const char *fault)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", fault);
    VEC_FOR_EACH (message, context->diagnostics.messages)
        fprintf(stderr, "%s\n", message->text);
    abort();
}

static IrModule *read_verified(Context *context, const char *text, size_t size)
{
    IrModule *module = ir_read(context, context_add_text(context, "fuzz.ll", text, size, NO_LOC));
    return module && ir_verify_module(module) ? module : NULL;
}

static const char *text_of(IrModule *module, IrPointerStyle style)
{
    Buffer text = {.heap = module->arena->heap};
    ir_write_module(module, style, &text);
    return buffer_text(&text);
}

static IrModule *reread(IrModule *module)
{
    const char *text = text_of(module, IR_TYPED_POINTERS);
    IrModule *copy = read_verified(module->context, text, strlen(text));
    require(copy, module->context, "what was printed cannot be read");
    require(strcmp(text, text_of(copy, IR_TYPED_POINTERS)) == 0, module->context, "printing again changes the text");
    return copy;
}

/* The second is a library, so that its definitions do not clash. */
static void link_with_copy(IrModule *module, IrModule *copy)
{
    IrLinkInput inputs[] = {{module, "a.ll", false}, {copy, "b.ll", true}};
    IrModule *linked = ir_link(module->context, inputs, COUNT_OF(inputs));
    require(!linked || ir_verify_module(linked), module->context, "the linked module does not verify");
}

static void run_tools(IrModule *module)
{
    Buffer out = {.heap = module->arena->heap};
    IrModule *copy = reread(module);
    text_of(module, IR_OPAQUE_POINTERS);
    ir_write_calls(module, IR_CALLS_AS_JSON, &out);
    link_with_copy(module, copy);
    ir_evaluate_constructors_within(copy, MOST_STEPS, &out);
    require(ir_verify_module(copy), module->context, "the evaluated module does not verify");
    bitcode_write_module(module, IR_TYPED_POINTERS, &out);
    spirv_write_module(module, 0, SPIRV_ASSEMBLY, &out);
}

/* Each pass also runs by itself, on IR that the earlier ones have not prepared. */
static void run_passes(IrModule *module, size_t seed)
{
    IrPassOptions options = {.level = 1 + seed % 3, .verifies_each_pass = true};
    IrPass first = seed % IR_PASS_COUNT;
    require(first == IR_PASS_EVALUATE || ir_run_passes(module, &options, &first, 1), module->context,
            "the module does not verify after a pass");
    require(ir_optimize(module, &options), module->context, "the optimised module does not verify");
    Buffer out = {.heap = module->arena->heap};
    reread(module);
    bitcode_write_module(module, IR_TYPED_POINTERS, &out);
    spirv_write_module(module, 0, SPIRV_ASSEMBLY, &out);
}

static void run_trial(void *opaque_trial)
{
    Trial *trial = opaque_trial;
    IrModule *module = read_verified(&trial->context, trial->text, trial->size);
    require(module || trial->context.diagnostics.error_count > 0, &trial->context, "it failed without a message");
    if (!module)
        return;
    run_passes(reread(module), trial->size);
    run_tools(module);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Trial trial = {.text = (const char *)bytes, .size = size};
    context_init(&trial.context);
    heap_guard(&trial.context.heap, run_trial, &trial);
    context_release(&trial.context);
    return 0;
}
