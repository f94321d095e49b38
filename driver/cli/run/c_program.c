/* driver/cli/run/c_program.c: compiles a C program, links it with clef's own small C library, and interprets it. */
#include "driver/cli/run/c_program.h"

#include <ctype.h>
#include <unistd.h>

#include "driver/cli/run/run.h"
#include "driver/cli/subcommands.h"
#include "driver/compile.h"
#include "ir/link/link.h"
#include "ir/passes/prune.h"
#include "support/text.h"

/* The interpreter's va_list is this target's, whatever the host is. */
#define PROGRAM_TRIPLE "x86_64-linux-gnu"

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\n\v\f");
        if (text_skip(&at, "//"))
            at += strcspn(at, "\n");
        else if (text_skip(&at, "/*"))
            at = strstr(at, "*/") ? strstr(at, "*/") + 2 : at + strlen(at);
        else
            return at;
    }
}

static const char *skip_token(const char *at)
{
    const char *start = at;
    if (*start == '"' || *start == '\'') {
        for (at++; *at && *at != *start && *at != '\n';)
            at += *at == '\\' && at[1] ? 2 : 1;
        return *at ? at + 1 : at;
    }
    while (isalnum((uint8_t)*at) || *at == '_')
        at++;
    return at == start && *at ? at + 1 : at;
}

static bool is_word(const char *at, const char *word)
{
    return text_starts_with(at, word) && skip_token(at) == at + strlen(word);
}

/* The language must be known before the preprocessor starts, so this goes by the file's own words. */
bool is_c_program(Job *job, Input *input)
{
    if (input->kind != INPUT_C || job->request.opencl_version)
        return false;
    const SourceFile *file = context_add_file(&job->context, input->path, NO_LOC);
    input->text = file->text;
    input->size = file->size;
    bool has_main = false;
    for (const char *at = skip_blanks(file->text), *next; *at; at = next) {
        next = skip_blanks(skip_token(at));
        if ((is_word(at, "kernel") || is_word(at, "__kernel")) &&
            (is_word(next, "void") || is_word(next, "__attribute__")))
            return false;
        has_main |= is_word(at, "main") && *next == '(';
    }
    return has_main;
}

static void add_files(Job *job, const LibraryFile *files)
{
    for (const LibraryFile *file = files; file->path; file++)
        VEC_PUSH(&job->context.arena, job->context.options.preprocessor.memory_files,
                 (MemoryFile){file->path, file->text, strlen(file->text)});
}

static IrModule *compile_c(Job *job, const Input *input)
{
    job->request.target.triple = PROGRAM_TRIPLE;
    job->request.target.no_system_headers = true;
    job->context.options.code.is_interpreted = true;
    add_files(job, c_library_headers);
    SourceFile *source = compile_prepare(job, input);
    return job_has_errors(job) ? NULL : compile_to_module(job, source);
}

typedef struct Linking {
    Job library_job;
    Job *job;
    IrModule *program, *linked;
} Linking;

static void compile_library(void *context)
{
    Linking *linking = context;
    Job *job = &linking->library_job;
    Buffer text = {.heap = &job->context.heap};
    add_files(job, c_library_sources);
    for (const LibraryFile *file = c_library_sources; file->path; file++)
        buffer_format(&text, "#include <%s>\n", file->path);
    linking->linked = compile_c(job, &(Input){"<C library>", INPUT_C, text.start, buffer_size(&text)});
}

/* A program may have a strlen() of its own, which the library's puts() does not mean. */
static void rename_namesakes(IrModule *program, const IrModule *library)
{
    Map taken = {0};
    VEC_FOR_EACH (global, library->globals)
        if ((*global)->name && (*global)->linkage == IR_LINKAGE_EXTERNAL)
            *map_slot(program->arena, &taken, map_key(ir_name(program, (*global)->name->text))) = *global;
    VEC_FOR_EACH (item, program->globals) {
        IrGlobal *global = *item;
        if (global->name && !ir_is_declaration(global) && map_get(&taken, map_key(global->name)))
            ir_rename_global(program, global,
                             ir_name(program, arena_format(program->arena, "%s" IR_OWN_SUFFIX, global->name->text)));
    }
}

/* The library has a Context of its own, so the linker drops its Locs, and a fault in it is placed at the call. */
static void link_library(void *context)
{
    Linking *linking = context;
    Context *library = &linking->library_job.context;
    if (heap_guard(&library->heap, compile_library, linking) == OUTCOME_OUT_OF_MEMORY)
        heap_escape(&linking->job->context.heap, OUTCOME_OUT_OF_MEMORY);
    if (!linking->linked)
        JOB_REPORT(linking->job, run_failed,
                   .text = arena_format(&linking->job->context.arena, "cannot compile the C library: %s",
                                        library->diagnostics.messages.items[0].text));
    rename_namesakes(linking->program, linking->linked);
    IrLinkInput inputs[] = {{linking->program, "the program", false}, {linking->linked, "the C library", true}};
    linking->linked = ir_link(&linking->job->context, inputs, COUNT_OF(inputs));
}

static IrModule *with_library(Job *job, IrModule *program)
{
    Linking linking = {.job = job, .program = program};
    job_init(&linking.library_job);
    Outcome outcome = heap_guard(&job->context.heap, link_library, &linking);
    job_release(&linking.library_job);
    if (outcome != OUTCOME_FINISHED)
        heap_escape(&job->context.heap, outcome);
    return linking.linked;
}

static IrFunction *defined_function(IrModule *module, const char *name)
{
    IrGlobal *global = ir_find_global(module, ir_name(module, name));
    return global && global->value.kind == IR_FUNCTION && !ir_is_declaration(global) ? (IrFunction *)global : NULL;
}

/* For each global, by its index, the first place that uses it. */
static Loc *first_uses(IrModule *module)
{
    Loc *uses = ARENA_ARRAY(module->arena, Loc, module->globals.count);
    VEC_FOR_EACH (global, module->globals) {
        const IrBlock *block = (*global)->value.kind == IR_FUNCTION ? ((IrFunction *)*global)->first_block : NULL;
        for (; block; block = block->next) {
            for (const IrInstruction *user = block->first; user; user = user->next) {
                const IrFunction *callee = user->operand_count > 0 ? ir_real_callee(user->operands[0]) : NULL;
                if (callee && uses[callee->global.index] == NO_LOC)
                    uses[callee->global.index] = user->loc;
            }
        }
    }
    return uses;
}

static void check_symbols(Job *job, IrModule *module, const Vm *vm)
{
    const Loc *uses = first_uses(module);
    VEC_FOR_EACH (item, module->globals) {
        const IrGlobal *global = *item;
        bool is_known = global->value.kind == IR_FUNCTION && vm_knows_function(vm, (const IrFunction *)global);
        if (global->name && ir_is_declaration(global) && global->linkage != IR_LINKAGE_EXTERN_WEAK && !is_known)
            REPORT(&job->context.diagnostics, uses[global->index] != NO_LOC ? uses[global->index] : global->loc,
                   run_stopped,
                   .text =
                       arena_format(module->arena, "neither the program nor the interpreter's C library defines '%s'",
                                    global->name->text));
    }
}

static void drop_unused(IrModule *module, const IrFunction *main_function)
{
    bool *may_go = ARENA_ARRAY(module->arena, bool, module->globals.count);
    VEC_FOR_EACH (global, module->globals)
        may_go[(*global)->index] = *global != &main_function->global && (*global)->linkage != IR_LINKAGE_APPENDING;
    ir_prune(module, may_go);
}

/* C17 5.1.2.2: the arguments end with a null pointer, and returning from main() is like calling exit(). */
static void run_main(CProgram *program, Vm *vm, IrModule *module, IrFunction *main_function)
{
    Job *job = program->job;
    uint32_t count = job->request.inputs.count;
    uint64_t *words = ARENA_ARRAY(module->arena, uint64_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const char *word = job->request.inputs.items[i].path;
        words[i] = vm_add_copy(vm, word, strlen(word) + 1, arena_format(module->arena, "argv[%u]", i)).bits;
    }
    VmCell arguments[] = {{count, 0},
                          vm_add_copy(vm, words, (count + 1) * sizeof *words, NULL),
                          vm_add_copy(vm, &words[count], sizeof *words, NULL)};
    VmCell result = {0};
    vm_run_constructors(vm);
    if (program->has_exited || !vm_run_function(vm, main_function, arguments, &result) || program->has_exited)
        return;
    program->status = result;
    if (result.unset)
        vm_late_fault(vm, VM_UNINITIALIZED, main_function->global.loc, "'main' returns a value that was never set");
    IrFunction *handlers = defined_function(module, "__run_exit_handlers");
    if (handlers && handlers->global.value_type->count == 0 &&
        handlers->global.value_type->element->kind == IR_TYPE_VOID)
        vm_run_function(vm, handlers, NULL, NULL);
}

static bool can_start(const IrFunction *main_function)
{
    const IrType *type = main_function->global.value_type;
    for (uint64_t i = 0; i < type->count; i++)
        if (i > 2 || (i == 0 ? !ir_is_integer(type->members[i]) : !ir_is_pointer(type->members[i])))
            return false;
    return type->element->kind == IR_TYPE_VOID || (ir_is_integer(type->element) && type->element->bits <= 64);
}

static void refuse_kernel_flags(Job *job)
{
    static const char flags[][10] = {"--offset", "--global", "--local", "--kernel", "--print", "--save", "--native"};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (own_flag_value(job, flags[i]))
            JOB_REPORT(job, flag_not_for, .text = flags[i], .other_text = "a C program");
    if (job->request.target.triple || job->request.target.pointer_size == sizeof(uint32_t))
        JOB_REPORT(job, flag_not_for, .text = job->request.target.triple ? "--target" : "-m32",
                   .other_text = "a C program that is interpreted");
}

void run_c_program(Task *task)
{
    Job *job = &task->job;
    CProgram program = {job, .scratch.heap = &job->context.heap, .is_on_terminal = isatty(STDOUT_FILENO)};
    VmOptions options = interpreter_options(job);
    options.stops_at_first_fault = true;
    options.tick = NULL; /* the terminal is the program's */
    options.host = &program;
    options.find_service = find_c_service;
    refuse_kernel_flags(job);
    flags_parse(job, (const char *[]){"-fno-discard-value-names"}, 1, NULL);
    IrModule *module = job_has_errors(job) ? NULL : compile_c(job, &job->request.inputs.items[0]);
    if (!module || !(module = with_library(job, module)))
        return;
    IrFunction *main_function = defined_function(module, "main");
    if (!main_function || !can_start(main_function)) {
        JOB_REPORT(job, run_failed, .text = "the program defines no 'int main(void)' or 'int main(int, char **)'");
        return;
    }
    drop_unused(module, main_function);
    Vm *vm = vm_new(module, &options);
    check_symbols(job, module, vm);
    if (job_has_errors(job))
        return;
    program.out = program.last_stream = task_output(task);
    task->keeps_faulty_output = !job->request.output;
    vm_begin_launch(vm);
    run_main(&program, vm, module, main_function);
    vm_end_launch(vm);
    buffer_flush(program.last_stream);
    finish_interpreting(job, vm);
    task->exit_status = (uint8_t)program.status.bits;
}
