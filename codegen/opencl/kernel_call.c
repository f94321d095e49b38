/* codegen/opencl/kernel_call.c: calls of kernels. Neither SPIR-V nor LLVM 22 lets a function call an entry point. So
 * a kernel that is called hands its body to an ordinary function, at the end of the unit, and then calls that as its
 * callers do. */
#include "codegen/global.h"

static bool needs_body_function(const Codegen *gen)
{
    return gen->target->kernels_are_entry_points;
}

const AbiPlan *kernel_body_plan(Codegen *gen, Symbol *kernel)
{
    return needs_body_function(gen) ? abi_plan(gen, kernel->type) : abi_kernel_plan(gen, kernel->type);
}

IrValue *callable_kernel(Codegen *gen, Symbol *kernel)
{
    IrValue *entry_point = global_address(gen, kernel);
    if (!needs_body_function(gen))
        return entry_point;
    LoweredGlobal *lowered = lowered_global(gen, kernel);
    if (!lowered->kernel_body) {
        buffer_string(&gen->text, "__body_of_");
        buffer_string(&gen->text, kernel->name->text);
        const Name *name = take_name(gen);
        lowered->kernel_body = new_function(gen, name, kernel_body_plan(gen, kernel));
    }
    return &lowered->kernel_body->global.value;
}

static void move_body(IrFunction *to, IrFunction *from)
{
    to->arguments = from->arguments;
    to->first_block = from->first_block;
    to->last_block = from->last_block;
    to->notes = from->notes;
    from->first_block = from->last_block = NULL;
    from->notes = (Map){0};
    for (IrAttachment **link = &from->global.attachments; *link; link = &(*link)->next) {
        if (name_is((*link)->kind, "dbg")) {
            to->global.attachments = *link;
            *link = (*link)->next;
            to->global.attachments->next = NULL;
            break;
        }
    }
}

void define_kernel_body(Codegen *gen, const LoweredGlobal *kernel)
{
    IrFunction *entry_point = (IrFunction *)ir_current_global(kernel->global), *body = kernel->kernel_body;
    body->global.linkage = IR_LINKAGE_INTERNAL;
    attributes_of(body)->function = definition_attributes(gen);
    if (ir_is_declaration(&entry_point->global)) { /* Another unit has it, and only under its own name. */
        define_wrapper(gen, body, entry_point);
        return;
    }
    move_body(body, entry_point);
    define_wrapper(gen, entry_point, body);
}
