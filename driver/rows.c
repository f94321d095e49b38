/* driver/rows.c: reads files of rows, with what the flags, the IR and the SPIR-V writer have to say about them. */
#include "driver/rows.h"

#include "driver/device/features.h"
#include "ir/intrinsic.h"
#include "ir/spirv/grammar.h"
#include "ir/spirv/write.h"
#include "sema/builtin/additions.h"
#include "support/config/added_features.h"
#include "support/text.h"

static bool has_lowering(SpirvLowering kind, const char *name)
{
    switch (kind) {
    case TO_OPENCL_STD: return spirv_opencl_std_named(name);
    case TO_SPIRV_OP: return spirv_instruction_named(name);
    case TO_SPIRV_VARIABLE: return spirv_built_in_named(name) != SpvBuiltInMax;
    default: return spirv_has_rule(name);
    }
}

static const char *instruction_name(uint32_t number)
{
    const SpirvInstruction *instruction = spirv_instruction(number);
    return instruction ? instruction->name : NULL;
}

static bool find_capability(const char *name, uint32_t *number)
{
    for (SpirvCapability capability = 0; capability < SPIRV_CAPABILITY_COUNT; capability++) {
        if (text_is(spirv_capability(capability)->name, name)) {
            *number = spirv_capability(capability)->number;
            return true;
        }
    }
    return false;
}

/* A row without a gentype spells out the types that its intrinsic is overloaded on, as in ctpop.i32. */
static bool has_intrinsic(const char *name, Suggestion *nearest)
{
    for (IrIntrinsic intrinsic = IR_UNKNOWN_INTRINSIC + 1; intrinsic < IR_INTRINSIC_COUNT; intrinsic++) {
        if (ir_intrinsic_has_name(intrinsic, name))
            return true;
        suggestion_consider(nearest, ir_intrinsic_name(intrinsic));
    }
    return false;
}

const WriterNames writer_names = {has_lowering, instruction_name, find_capability, has_intrinsic};

/* `clef run` turns off all that its device lacks. What the files have declared is an addition to that device. */
static void turn_off_undeclared(Language *language, const Language *before_files)
{
    Language given = *language;
    language_switch_feature(language, "all", false);
    for (Feature feature = 1; feature < FEATURE_COUNT; feature++)
        if (before_files->is_absent_from_device[feature] && !language->is_absent_from_device[feature])
            language->has_feature[feature] = given.has_feature[feature];
}

/* The items are applied again, all and in order, since "all" now means more. */
static void apply_extension_flags(Job *job, Language *language, const Language *before_files)
{
    Strings items = job->request.extensions;
    VEC_FOR_EACH (item, items) {
        if (device_list_starts(item, items.count - (size_t)(item - items.items))) {
            turn_off_undeclared(language, before_files);
            continue;
        }
        const char *macro = *item + (**item == '+' || **item == '-');
        if (language_switch_any_feature(language, macro, **item != '-'))
            continue;
        Suggestion nearest = {.written = macro};
        for (Feature feature = 1; feature < language_feature_end(language); feature++)
            suggestion_consider(&nearest, language_feature_macro(language, feature));
        JOB_REPORT(job, unknown_extension_flag, .text = macro, .suggestion = nearest.best);
    }
}

void rows_read(Job *job, Sema *sema)
{
    Context *context = &job->context;
    Language before_files = context->options.language;
    context->row_files.count = 0;
    VEC_FOR_EACH (path, job->request.builtin_files) {
        const SourceFile *file = context_add_file(context, *path, NO_LOC);
        VEC_PUSH(&context->arena, context->row_files, file);
        if (!builtin_read_rows(sema, file, &writer_names))
            heap_escape(&context->heap, OUTCOME_STOPPED);
    }
    if (sema_is_opencl(sema))
        apply_extension_flags(job, &context->options.language, &before_files);
    additions_declare(sema);
    if (sema_builtins(sema)->additions->bodies.count == 0)
        context->row_files.count = 0;
}

void rows_read_for_library(Sema *sema, const Context *program)
{
    VEC_FOR_EACH (file, program->row_files)
        if (!builtin_read_rows(sema,
                               context_add_text(sema->context, (*file)->path, (*file)->text, (*file)->size, NO_LOC),
                               &writer_names))
            heap_escape(&sema->context->heap, OUTCOME_STOPPED);
    if (program->row_files.count > 0)
        additions_declare(sema);
}
