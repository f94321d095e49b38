/* driver/device/lowerings.c: no driver links SPIR-V that imports a builtin by its mangled name. So before SPIR-V is
 * written, each declaration without a lowering is looked for among the builtins. */
#include "driver/device/lowerings.h"

#include "codegen/builtin/lowering.h"
#include "driver/device/catalogue.h"
#include "support/text.h"

typedef struct Search {
    IrModule *module;
    bool is_from_source;
    Context context; /* has every extension, whatever the module was compiled with */
    Catalogue catalogue;
} Search;

/* C's printf has its format in another address space. */
static bool is_opencl_printf(const IrGlobal *function)
{
    enum { CONSTANT_SPACE = 2 };
    const IrType *type = function->value_type;
    return name_is(function->name, "printf") && type->count == 1 && ir_is_pointer(type->members[0]) &&
           type->members[0]->address_space == CONSTANT_SPACE;
}

static bool may_lack_lowering(const IrGlobal *global)
{
    return global->value.kind == IR_FUNCTION && global->name && ir_is_declaration(global) &&
           (global->name->text[0] == '_' || is_opencl_printf(global)) && !ir_lowering_text((const IrFunction *)global);
}

/* The builtins that work on any type have one symbol each, and so has printf. */
static const BuiltinRow *row_with_plain_symbol(Sema *sema, const Name *symbol)
{
    const BuiltinTable *table = &sema_builtins(sema)->table;
    if (name_is(symbol, "printf"))
        return &table->rows[builtin_first_row(sema, symbol)];
    for (const BuiltinRow *row = table->rows; row < table->rows + table->count; row++)
        if (row->llvm == TO_RUNTIME && text_is(symbol->text, row->llvm_name))
            return row;
    return NULL;
}

static void supply_lowering(Search *search, IrFunction *function)
{
    IrModule *module = search->module;
    const Name *symbol = name_of(&search->context.names, function->global.name->text);
    if (name_is(symbol, SAMPLER_FUNCTION)) {
        ir_set_lowering(module, function, SAMPLER_LOWERING);
        return;
    }
    Catalogue *catalogue = &search->catalogue;
    const Name *name = catalogue_name_in(catalogue, symbol);
    if (name) /* __builtin_sinl is mangled as a `sin` that OpenCL C does not have */
        catalogue_add(catalogue, name_of(&search->context.names,
                                         arena_format(&search->context.arena, "__builtin_%sl", name->text)));
    const BuiltinRow *row = name ? NULL : row_with_plain_symbol(catalogue->sema, symbol);
    const BuiltinCall *builtin = row ? &(BuiltinCall){.row = row} : catalogue_find(catalogue, symbol);
    if (builtin)
        ir_set_lowering(module, function, builtin_lowering(module->arena, builtin));
    else if (name && !search->is_from_source)
        REPORT(&module->context->diagnostics, function->global.loc, spirv_unknown_overload, .text = symbol->text,
               .other_text = name->text);
}

static void search_builtins(void *context)
{
    Search *search = context;
    Options *options = &search->context.options;
    options->language = language_opencl(CL_3_0);
    for (Feature feature = 1; feature < FEATURE_COUNT; feature++)
        options->language.has_feature[feature] = true;
    bool is_64_bit = ir_size_type(search->module, 0)->bits == 64;
    target_from_triple(&options->target, is_64_bit ? "spir64" : "spir");
    search->catalogue = catalogue_new(&search->context);
    VEC_FOR_EACH (global, search->module->globals)
        if (may_lack_lowering(*global))
            supply_lowering(search, (IrFunction *)*global);
}

void supply_lowerings(IrModule *module, bool is_from_source)
{
    bool is_needed = false;
    VEC_FOR_EACH (global, module->globals)
        is_needed |= may_lack_lowering(*global);
    if (!is_needed)
        return;
    Search *search = ARENA_NEW(module->arena, Search);
    search->module = module;
    search->is_from_source = is_from_source;
    context_init(&search->context);
    Outcome outcome = heap_guard(&search->context.heap, search_builtins, search);
    context_release(&search->context);
    if (outcome != OUTCOME_FINISHED)
        heap_escape(&module->context->heap, outcome);
}
