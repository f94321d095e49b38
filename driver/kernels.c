/* driver/kernels.c: tells the work-group passes what the engine offers, and checks what they leave. */
#include "driver/kernels.h"

#include <stdlib.h>

#include "ir/verify.h"
#include "runtime/engine/program.h"
#include "support/text.h"

static const char *const services[] = {
#define SERVICE(symbol, function) #symbol,
#include "runtime/engine/services.def"
#undef SERVICE
};

/* A plain name that is still undefined may be libm's, which only the linker can tell. */
static void check_remaining_symbol(Job *job, const IrGlobal *global)
{
    if (global->value.type->address_space == IN_LOCAL) /* all groups would share it */
        JOB_REPORT(job, unsupported_language, .text = "the address of a local variable in a constant vector or struct");
    const char *mangled = global->name ? global->name->text : "";
    if (!ir_is_declaration(global) || !text_skip(&mangled, "_Z"))
        return;
    char *name;
    size_t length = strtoul(mangled, &name, 10);
    REPORT(&job->context.diagnostics, global->loc, not_on_device,
           .text = length > 0 ? arena_string(&job->context.arena, name, strnlen(name, length)) : global->name->text);
}

IrKernels kernels_lower(Job *job, IrModule *module)
{
    if (module->has_opaque_pointers || job->context.options.code.debug_info)
        JOB_REPORT(job, unsupported_language, .text = "-fwork-groups with -g, or on IR with opaque pointers,");
    IrKernels kernels = ir_lower_to_work_groups(module, services, COUNT_OF(services));
    VEC_FOR_EACH (global, module->globals)
        check_remaining_symbol(job, *global);
    if (job_has_errors(job) || !ir_verify_module(module))
        heap_escape(&job->context.heap, OUTCOME_STOPPED);
    return kernels;
}
