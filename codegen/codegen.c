/* codegen/codegen.c: listens to sema. Start at function_defined().
 * A function is lowered, or turned into IR, as soon as it has been read, so that its tree can be freed. One that need
 * not be in the output, such as a static function, is kept instead, and lowered only if something uses it. */
#include "codegen/codegen.h"

#include "codegen/cxx/cxx.h"
#include "codegen/debug/debug.h"
#include "codegen/global.h"
#include "codegen/opencl/block.h"
#include "ir/verify/verify.h"

/* Defining one thing can ask for others, so this goes on until all the lists are empty. */
static void define_all_pending(Codegen *gen)
{
    while (!has_errors(gen)) {
        if (gen->pending_variables.count)
            define_pending_variables(gen);
        else if (gen->pending_blocks.count)
            define_block(gen, VEC_POP(gen->pending_blocks));
        else if (gen->pending_functions.count)
            define_function(gen, lowered_global(gen, VEC_POP(gen->pending_functions))->kept);
        else
            break;
    }
}

/* With -D_FORTIFY_SOURCE, glibc's headers define an inline wrapper that is itself named strcpy. It checks the size of
 * the destination, and where no check is needed it calls the library's strcpy. IR has only one function of each name,
 * so the wrapper would call itself. It is therefore renamed strcpy.inline, and the program's calls go there.
 * A variadic wrapper, such as sprintf's, is left out: a function of its own could not pass its `...` on. */
static void set_wrapper_apart(Codegen *gen, Function *function)
{
    Symbol *symbol = function->symbol;
    if (!symbol_has(symbol, ATTRIBUTE_GNU_INLINE) || !symbol_has(symbol, ATTRIBUTE_ALWAYS_INLINE) ||
        symbol->type->is_variadic || symbol->lowered || !sources_is_system(&gen->context->sources, symbol->loc))
        return;
    Symbol *wrapper = arena_copy(gen->arena, symbol, sizeof *symbol);
    Attributes *attributes = arena_copy(gen->arena, symbol->attributes, sizeof *attributes);
    attributes->assembler_name = arena_format(gen->arena, "%s.inline", symbol->name->text);
    wrapper->attributes = attributes;
    wrapper->linkage = LINKAGE_NONE;
    wrapper->is_inline_definition = wrapper->is_entity = false;
    function->symbol = lowered_global(gen, symbol)->wrapper = wrapper;
}

/* Sema calls this at the end of each function's body. True tells it to keep the tree, which may be lowered later. */
static bool function_defined(void *context, Function *function)
{
    Codegen *gen = context;
    if (has_errors(gen))
        return false;
    if (function->symbol->is_inline_definition)
        set_wrapper_apart(gen, function);
    Symbol *symbol = function->symbol;
    LoweredGlobal *lowered = lowered_global(gen, symbol);
    if (lowered->is_wanted) { /* GNU's `extern inline` gives way to a later definition. */
        drop_body(gen, lowered);
        lowered->is_wanted = false;
    }
    lowered->kept = function;
    if (lowered->global || !symbol_is_discardable(symbol))
        want_definition(gen, symbol);
    bool is_left_for_later = !lowered->is_wanted;
    define_all_pending(gen);
    return is_left_for_later;
}

static void add_module_assembly(Codegen *gen, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        VEC_PUSH(gen->arena, gen->module->assembly, name_intern(&gen->context->names, text, length));
        text += length + (text[length] == '\n');
    }
}

/* Some things are known only at the end of the unit: `int x;` is then a definition (C17 6.9.2p2), and no later
 * declaration can change a symbol's attributes. */
static void unit_finished(void *context, const Unit *unit)
{
    Codegen *gen = context;
    gen->is_unit_finished = true;
    if (has_errors(gen))
        return;
    want_unit_definitions(gen, unit);
    define_all_pending(gen);
    if (has_errors(gen))
        return;
    finish_unit_symbols(gen, unit);
    VEC_FOR_EACH (text, unit->assembly)
        add_module_assembly(gen, *text);
    complete_named_records(gen);
    add_module_metadata(gen);
    if (gen->debug)
        debug_finish_unit(gen);
    if (!has_errors(gen))
        ir_verify_globals(gen->module);
    if (!has_errors(gen) && gen->context->options.language.is_cplusplus)
        finish_start_up(gen);
}

Codegen *codegen_attach(Sema *sema, const char *source_name)
{
    Context *context = sema->context;
    const Target *target = &context->options.target;
    const char *public_name = prefix_map_apply(context->options.code.debug_prefix_map, &context->arena, source_name);
    IrModule *module = ir_module_new(context, public_name, target->triple, target->data_layout);
    Codegen *gen = ARENA_NEW(&context->arena, Codegen);
    *gen = (Codegen){
        .builder.module = module,
        .module = module,
        .context = context,
        .target = target,
        .options = &context->options.code,
        .types = &sema->types,
        .is_opencl = sema_is_opencl(sema),
        .size_type = target->pointer_size == 8 ? module->i64 : module->i32,
        .arena = &context->arena,
        .scratch.heap = &context->heap,
        .text.heap = &context->heap,
    };
    if (gen->options->debug_info)
        debug_begin_unit(gen, source_name);
    sema->listener = (SemaListener){gen, function_defined, unit_finished};
    return gen;
}

const IrType *codegen_struct_of(Codegen *gen, const Type *record)
{
    return lowered_type(gen, record)->pointee;
}

void codegen_record_origins(Codegen *gen)
{
    gen->records_origins = true;
}

IrModule *codegen_module(const Codegen *gen)
{
    return gen->is_unit_finished && !has_errors(gen) ? gen->module : NULL;
}

const Map *codegen_builtin_calls(const Codegen *gen)
{
    return &gen->builtin_calls;
}

IrGlobal *codegen_global_of(const Symbol *symbol)
{
    const LoweredGlobal *lowered = symbol->lowered;
    return lowered && lowered->global ? ir_current_global(lowered->global) : NULL;
}
