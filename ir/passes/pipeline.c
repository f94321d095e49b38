/* ir/passes/pipeline.c: which passes each level runs, and in what order. A function goes through all of them before the
 * next one starts, and before any function that calls it. A pass is repeated only if another has made work for it. */
#include "ir/passes/pipeline.h"

#include "ir/passes/analysis/calls.h"
#include "ir/passes/analysis/loops.h"
#include "ir/passes/constructors/evaluate.h"
#include "ir/verify/verify.h"

static const struct {
    const char *name, *summary;
    void (*on_function)(IrEditor *editor);
    bool (*on_module)(IrOptimizer *optimizer);
} passes[] = {
#define FUNCTION_PASS(id, name, function, summary) {name, summary, function, NULL},
#define MODULE_PASS(id, name, function, summary) {name, summary, NULL, function},
#include "ir/passes/passes.def"
};

const char *ir_pass_name(IrPass pass)
{
    return passes[pass].name;
}

const char *ir_pass_summary(IrPass pass)
{
    return passes[pass].summary;
}

bool ir_evaluate_in_module(IrOptimizer *optimizer)
{
    ir_evaluate_constructors(optimizer->module, optimizer->options->observer.log);
    return true;
}

bool ir_verify_in_module(IrOptimizer *optimizer)
{
    optimizer->has_failed |= !ir_verify_module(optimizer->module);
    return false;
}

static void finish_pass(IrOptimizer *optimizer, IrFunction *function, bool has_changed)
{
    const IrPassObserver *observer = &optimizer->options->observer;
    arena_rewind(&optimizer->pass_arena, (ArenaMark){0});
    if (observer->after_pass)
        observer->after_pass(observer->context, optimizer->pass, function, has_changed);
    if (observer->after_pass && function) /* a writer has numbers of its own */
        ir_number_values(function);
    if (has_changed && optimizer->options->verifies_each_pass)
        optimizer->has_failed =
            function ? !ir_verify_function(optimizer->module, function) : !ir_verify_module(optimizer->module);
}

/* These say whether the pass changed anything. */
bool ir_run_pass(IrEditor *editor, IrPass pass)
{
    if (editor->optimizer->has_failed)
        return false;
    editor->optimizer->pass = pass;
    editor->has_changed = false;
    passes[pass].on_function(editor);
    ir_settle(editor);
    finish_pass(editor->optimizer, editor->function, editor->has_changed);
    return editor->has_changed;
}

static bool run_on_module(IrOptimizer *optimizer, IrPass pass)
{
    if (optimizer->has_failed)
        return false;
    optimizer->pass = pass;
    bool has_changed = passes[pass].on_module(optimizer);
    finish_pass(optimizer, NULL, has_changed);
    return has_changed;
}

static bool has_variables(const IrEditor *editor)
{
    IR_FOR_EACH_INSTRUCTION (instruction, editor->function->first_block)
        if (instruction->value.opcode == IR_ALLOCA)
            return true;
    return false;
}

static bool has_loops(IrEditor *editor)
{
    IR_FOR_EACH_NODE (node, ir_flow_of(editor))
        if (ir_has_back_edge(node))
            return true;
    return false;
}

static bool leave_memory(IrEditor *editor)
{
    if (!has_variables(editor))
        return false;
    bool has_split = ir_run_pass(editor, IR_PASS_SPLIT);
    return ir_run_pass(editor, IR_PASS_SSA) || has_split;
}

/* Says whether the control flow changed, after which there is often more to simplify. */
static bool clean_up(IrEditor *editor)
{
    ir_run_pass(editor, IR_PASS_GVN);
    ir_run_pass(editor, IR_PASS_DCE);
    return ir_run_pass(editor, IR_PASS_SIMPLIFY_CFG);
}

static void optimize_loops(IrEditor *editor)
{
    enum { DEEPEST_NEST_UNROLLED = 4 };
    if (ir_run_pass(editor, IR_PASS_SCCP))
        clean_up(editor);
    for (int depth = 0; depth < DEEPEST_NEST_UNROLLED && ir_run_pass(editor, IR_PASS_UNROLL); depth++) {
        ir_run_pass(editor, IR_PASS_SSA);
        ir_run_pass(editor, IR_PASS_SIMPLIFY_CFG);
        clean_up(editor);
    }
    ir_run_pass(editor, IR_PASS_LICM);
    if (!editor->optimizer->options->is_for_size && ir_run_pass(editor, IR_PASS_ROTATE)) {
        ir_run_pass(editor, IR_PASS_SSA);
        ir_run_pass(editor, IR_PASS_LICM);
    }
    ir_run_pass(editor, IR_PASS_DEAD_LOOPS);
}

void ir_optimize_function(IrEditor *editor)
{
    const IrPassOptions *options = editor->optimizer->options;
    ir_run_pass(editor, IR_PASS_SSA);
    ir_run_pass(editor, IR_PASS_INLINE);
    if (ir_run_pass(editor, IR_PASS_NARROW))
        ir_run_pass(editor, IR_PASS_DCE);
    leave_memory(editor);
    bool has_more = clean_up(editor);
    if (!options->is_before_llvm && has_loops(editor)) {
        optimize_loops(editor);
        has_more = true;
    }
    for (unsigned round = 0; round < options->level; round++) {
        if (has_variables(editor) && ir_run_pass(editor, IR_PASS_NARROW))
            ir_run_pass(editor, IR_PASS_DCE);
        if (!leave_memory(editor) && !has_more)
            break;
        has_more = clean_up(editor) && round + 2 < options->level;
    }
    if (ir_run_pass(editor, IR_PASS_DSE))
        ir_run_pass(editor, IR_PASS_DCE);
    ir_run_pass(editor, IR_PASS_INFER);
}

/* With NULL for `pass`, it runs the level's pipeline. */
static void run_on_functions(IrOptimizer *optimizer, const IrPass *pass)
{
    ir_survey_calls(optimizer);
    VEC_FOR_EACH (function, optimizer->order) {
        IrFunctionFacts *facts = ir_facts(optimizer, *function);
        if (facts->is_left_alone)
            continue;
        IrEditor editor;
        ir_begin_editing(&editor, optimizer, *function);
        if (pass)
            ir_run_pass(&editor, *pass);
        else if (optimizer->options->is_before_interpreter && !ir_is_from_library(*function))
            ir_run_pass(&editor, IR_PASS_INLINE);
        else
            ir_optimize_function(&editor);
        facts->is_finished = true;
    }
}

static const IrNamedMetadata *named_list(IrModule *module, const char *name)
{
    const IrNamedMetadata *list = map_get(&module->metadata_by_name, map_key(ir_name(module, name)));
    return list && list->nodes.count > 0 ? list : NULL;
}

static bool has_flag(IrModule *module, const char *key)
{
    const IrNamedMetadata *flags = named_list(module, "llvm.module.flags");
    for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
        const IrMetadata *flag = (IrMetadata *)flags->nodes.items[i];
        if (ir_string_in(flag, 1) && strcmp(ir_string_in(flag, 1)->text, key) == 0)
            return ir_integer_in(flag, 2) != 0;
    }
    return false;
}

static bool has_generic_pointers(const IrModule *module)
{
    VEC_FOR_EACH (type, module->types)
        if (ir_is_pointer(*type) && (*type)->address_space == IR_GENERIC)
            return true;
    return false;
}

IrOptimizer ir_begin_optimizing(IrModule *module, const IrPassOptions *options)
{
    Arena empty = {.heap = module->arena->heap};
    bool is_opencl = named_list(module, "opencl.ocl.version");
    return (IrOptimizer){module,
                         options,
                         empty,
                         empty,
                         empty,
                         .is_opencl = is_opencl,
                         .has_generic_pointers = is_opencl && has_generic_pointers(module),
                         .allows_interposition = has_flag(module, "SemanticInterposition")};
}

static bool end(IrOptimizer *optimizer)
{
    return !optimizer->has_failed && ir_verify_module(optimizer->module);
}

bool ir_optimize(IrModule *module, const IrPassOptions *options)
{
    IrOptimizer optimizer = ir_begin_optimizing(module, options);
    run_on_functions(&optimizer, NULL);
    /* The interpreter reads a barrier's flags at the call, so they must stay although the callee ignores them. */
    if (!options->is_before_interpreter) {
        run_on_module(&optimizer, IR_PASS_DEAD_GLOBALS);
        ir_survey_calls(&optimizer);
        run_on_module(&optimizer, IR_PASS_DEAD_ARGUMENTS);
    }
    return end(&optimizer);
}

bool ir_run_passes(IrModule *module, const IrPassOptions *options, const IrPass *list, size_t count)
{
    IrOptimizer optimizer = ir_begin_optimizing(module, options);
    for (size_t i = 0; i < count; i++) {
        if (passes[list[i]].on_function) {
            run_on_functions(&optimizer, &list[i]);
        } else {
            ir_survey_calls(&optimizer);
            run_on_module(&optimizer, list[i]);
        }
    }
    return end(&optimizer);
}
