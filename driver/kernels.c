/* driver/kernels.c: tells the work-group passes what the engine offers, and checks what they leave. */
#include "driver/kernels.h"

#include "ir/verify.h"

static const char *const services[] = {
#define SERVICE(symbol, function) #symbol,
#include "runtime/engine/services.def"
#undef SERVICE
};

IrKernels kernels_lower(Job *job, IrModule *module)
{
    if (module->has_opaque_pointers || job->context.options.code.debug_info)
        JOB_REPORT(job, unsupported_language, .text = "-fwork-groups with -g, or on IR with opaque pointers,");
    IrKernels kernels = ir_lower_to_work_groups(module, services, COUNT_OF(services));
    if (!ir_verify_module(module))
        heap_escape(&job->context.heap, OUTCOME_STOPPED);
    return kernels;
}
