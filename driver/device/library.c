/* driver/device/library.c: works out what a program wants of the library, compiles that, and links it in.
 *
 * The library's functions call builtins too, so this goes in rounds: each compiles what the module before it left
 * declared. A context compiles one source, so each round has its own. */
#include "driver/device/library.h"

#include "codegen/codegen.h"
#include "driver/device/bodies.h"
#include "driver/device/catalogue.h"
#include "driver/device/samplers.h"
#include "driver/device/templates.h"
#include "driver/rows.h"
#include "frontend/parse.h"
#include "ir/link/link.h"
#include "ir/passes/halves.h"
#include "ir/passes/sub_groups.h"
#include "ir/passes/work_group/work_group.h"
#include "support/text.h"

#define SOURCE_NAME "<device library>"

typedef struct LibraryLinker {
    Context *home; /* the program's */
    const LibraryFile *files;
    VEC(Context *) contexts;
    VEC(IrLinkInput) inputs; /* the program, and then a module for each round */
    IrModule *program, *linked;
    const Map *calls; /* the program's; see library_link() */

    /* These belong to the first of `contexts`, which compiles nothing but knows the overloads. */
    Catalogue catalogue;
    Templates templates;
    TemplateFile helpers; /* of the files of rows */
    Map wanted;           /* each symbol that some module has declared */
    Buffer source;
} LibraryLinker;

/* The program's flags for fast and loose arithmetic do not reach the library, whose accuracy needs exact steps. */
static Options library_options(const Options *program)
{
    const CodeOptions *code = &program->code;
    Options options = {.language = language_opencl(CL_3_0),
                       .target = program->target,
                       .code = {.fp_contract = FP_CONTRACT_OFF,
                                .pic = code->pic,
                                .cpu = code->cpu,
                                .cpu_features = code->cpu_features,
                                .unwind_tables = program->target.has_unwind_tables}};
    options.target.char_is_signed = true;
    /* The overloads for these have the names of those that image.cl defines. */
    options.language.has_feature[FEATURE_cl_khr_mipmap_image] = false;
    options.language.has_feature[FEATURE_cl_khr_mipmap_image_writes] = false;
    options.language.has_feature[FEATURE_cl_khr_gl_msaa_sharing] = false;
    options.target.long_size = 8;
    return options;
}

static void work_in_new_context(LibraryLinker *linker, void (*work)(void *linker))
{
    Context *context = ARENA_NEW(&linker->home->arena, Context);
    context_init(context);
    context->options = library_options(&linker->home->options);
    VEC_PUSH(&linker->home->arena, linker->contexts, context);
    if (heap_guard(&context->heap, work, linker) == OUTCOME_OUT_OF_MEMORY)
        heap_escape(&linker->home->heap, OUTCOME_OUT_OF_MEMORY);
}

/* Whether this is the first time. */
static bool mark(LibraryLinker *linker, Map *set, const Name *name)
{
    void **slot = map_slot(linker->catalogue.sema->permanent, set, map_key(name));
    bool is_new = !*slot;
    *slot = linker;
    return is_new;
}

static void write_shared_text(LibraryLinker *linker, TemplateFile *file)
{
    if (buffer_size(&linker->source) == 0)
        buffer_format(&linker->source, "#define IS_INTERPRETED %d\n#include \"runtime/library/gentype.h\"\n",
                      linker->home->options.code.is_interpreted);
    if (file->last_round == linker->inputs.count)
        return;
    file->last_round = linker->inputs.count;
    buffer_format(&linker->source, "#line 1 \"%s\"\n%s", file->path, buffer_text(&file->shared));
}

/* NULL if the symbol is no overload that the library's language has. */
static const BuiltinCall *overload_of(LibraryLinker *linker, const IrModule *module, const Map *calls,
                                      const Name *symbol)
{
    Catalogue *catalogue = &linker->catalogue;
    const BuiltinCall *known = calls ? map_get(calls, map_key(symbol)) : NULL;
    if (known && catalogue_has_row_of(catalogue, known))
        return catalogue_adopt(catalogue, known, &module->context->options.language);
    return catalogue_find(catalogue, name_of(&catalogue->sema->context->names, symbol->text));
}

static void want(LibraryLinker *linker, const IrModule *module, const Map *calls, const IrGlobal *declaration)
{
    NameTable *names = &linker->catalogue.sema->context->names;
    const Name *symbol = name_of(names, declaration->name->text);
    if (!mark(linker, &linker->wanted, symbol))
        return;
    const BuiltinCall *call = overload_of(linker, module, calls, declaration->name);
    const Template *body = call ? body_template(linker->catalogue.sema, call->row, &linker->helpers) : NULL;
    const Template *template =
        body ? body : template_for(&linker->templates, call ? name_of(names, call->row->name) : symbol, call);
    if (!template)
        return;
    write_shared_text(linker, body ? &linker->helpers : template->file);
    if (body) /* so that its heading lies in it too */
        buffer_format(&linker->source, "#line 1 \"%s\"\n", body->file->path);
    template_instantiate(&linker->source, linker->catalogue.sema, template, call, symbol);
    if (body)
        buffer_string(&linker->source, "#line 1 \"" SOURCE_NAME "\"\n");
}

/* LLVM turns intrinsics and loops into calls of these, or of their forms for float. */
static bool may_be_called_by_llvm(const Name *name)
{
    static const char functions[][10] = {"ceil", "copysign", "exp10", "exp2",   "floor",  "fma",    "fmax",
                                         "fmin", "ldexp",    "rint",  "round",  "sincos", "sqrt",   "trunc",
                                         "bcmp", "memcmp",   "fmod",  "memcpy", "memset", "memmove"};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const char *rest = name->text;
        if (text_skip(&rest, functions[i]) && (!*rest || text_is(rest, "f")))
            return true;
    }
    return false;
}

/* A program may have a `sinf` of its own, often one that calls sin(). The library does not mean that one. Reserved
 * names stay, since they are how a runtime supplies functions to the library. */
static void rename_namesakes(LibraryLinker *linker, IrModule *program)
{
    VEC_FOR_EACH (item, program->globals) {
        IrGlobal *global = *item;
        if (!global->name || ir_is_declaration(global) || text_starts_with(global->name->text, "__"))
            continue;
        const Name *name = name_of(&linker->catalogue.sema->context->names, global->name->text);
        if (map_get(&linker->wanted, map_key(name)) || may_be_called_by_llvm(name))
            ir_rename_global(program, global,
                             ir_name(program, arena_format(program->arena, "%s" IR_OWN_SUFFIX, name->text)));
    }
}

static void link_rounds(LibraryLinker *linker)
{
    IrModule *program = linker->program;
    rename_namesakes(linker, program);
    linker->linked = ir_link(linker->home, linker->inputs.items, linker->inputs.count);
    if (!linker->linked)
        return;
    VEC_FOR_EACH (item, linker->linked->globals) {
        IrGlobal *global = *item;
        const IrGlobal *original = global->name ? ir_find_global(program, global->name) : NULL;
        if (global->name && global->value.kind == IR_FUNCTION && !ir_is_declaration(global) &&
            (!original || ir_is_declaration(original))) {
            global->linkage = IR_LINKAGE_INTERNAL;
            global->visibility = IR_VISIBILITY_DEFAULT;
            global->is_dso_local = false;
        }
    }
    ir_add_sub_group_meetings(linker->linked);
}

static void compile_round(void *context);

static void supply(LibraryLinker *linker, IrModule *module, const Map *calls, const char *path)
{
    VEC_PUSH(&linker->home->arena, linker->inputs, (IrLinkInput){module, path, .is_library = linker->inputs.count > 0});
    buffer_clear(&linker->source);
    VEC_FOR_EACH (global, module->globals)
        if ((*global)->name && ir_is_declaration(*global))
            want(linker, module, calls, *global);
    if (buffer_size(&linker->source) > 0)
        work_in_new_context(linker, compile_round);
    else
        link_rounds(linker);
}

static void compile_round(void *context)
{
    LibraryLinker *linker = context;
    Context *round = VEC_LAST(linker->contexts);
    round->diagnostics.warnings.ignore_all = true;
    for (const LibraryFile *file = linker->files; file->path; file++)
        VEC_PUSH(&round->arena, round->options.preprocessor.memory_files,
                 (MemoryFile){file->path, file->text, strlen(file->text)});
    SourceFile *source =
        context_add_text(round, SOURCE_NAME, linker->source.start, buffer_size(&linker->source), NO_LOC);
    Sema *sema = sema_new(round, NULL);
    rows_read_for_library(sema, linker->home);
    Codegen *gen = codegen_attach(sema, source->path);
    Preprocessor *preprocessor = pp_new(round, source);
    parse_answer_queries(preprocessor, sema);
    parse_translation_unit(preprocessor, sema);
    IrModule *module = codegen_module(gen);
    if (!module)
        return;
    if (linker->helpers.path)
        bodies_mark(module);
    module->named_metadata.count = 0; /* the program's version of OpenCL C is the one to state */
    supply(linker, module, codegen_builtin_calls(gen), source->path);
}

static void read_library(void *context)
{
    LibraryLinker *linker = context;
    Context *catalogue = VEC_LAST(linker->contexts);
    linker->catalogue = catalogue_new(catalogue);
    rows_read_for_library(linker->catalogue.sema, linker->home);
    linker->templates = templates_read(catalogue, linker->files);
    linker->source.heap = &catalogue->heap;
    supply(linker, linker->program, linker->calls, "the program");
}

static void pass_on_first_error(LibraryLinker *linker, Context *round)
{
    const Message *message = &round->diagnostics.messages.items[0];
    const char *place = SOURCE_NAME;
    if (message->loc != NO_LOC) {
        Position position = sources_position(&round->sources, message->loc);
        if (body_report_fault(linker->catalogue.sema, linker->home, position, message->text))
            return;
        place = arena_format(&linker->home->arena, "%s:%u", position.path, position.line);
    }
    REPORT(&linker->home->diagnostics, NO_LOC, library_is_faulty, .text = place, .other_text = message->text);
}

static void link_library(void *context)
{
    LibraryLinker *linker = context;
    work_in_new_context(linker, read_library);
    if (VEC_LAST(linker->contexts)->diagnostics.error_count > 0)
        pass_on_first_error(linker, VEC_LAST(linker->contexts));
}

IrModule *library_link(IrModule *program, const Map *calls, const LibraryFile *files)
{
    Context *home = program->context;
    if (!home->options.target.is_cpu) {
        REPORT(&home->diagnostics, NO_LOC, flag_not_for, .text = "-fdevice-library",
               .other_text = home->options.target.triple);
        return NULL;
    }
    turn_samplers_into_flags(program);
    LibraryLinker linker = {.home = home, .files = files, .program = program, .calls = calls};
    Outcome outcome = heap_guard(&home->heap, link_library, &linker);
    VEC_FOR_EACH (context, linker.contexts)
        context_release(*context);
    if (outcome != OUTCOME_FINISHED)
        heap_escape(&home->heap, outcome);
    if (linker.linked && !home->options.code.is_interpreted)
        ir_widen_halves(linker.linked, codegen_cpu_converts_halves(&home->options));
    return linker.linked;
}
