/* driver/workbench/page.c: runs the stages of a compilation, and fills in page/page.html with them. */
#include "driver/workbench/page.h"

#include "codegen/codegen.h"
#include "driver/compile.h"
#include "driver/optimize.h"
#include "driver/workbench/page_data.h"
#include "frontend/preprocessor.h"
#include "support/text.h"

typedef struct Showing {
    Job *job;
    Job token_job; /* the parser keeps no tokens, and a context can read a source only once */
    Input input;
    IrPassOptions passes;
    Stages stages;
    PageForm form;
    Buffer *out;
} Showing;

static void read_tokens(void *context)
{
    Showing *showing = context;
    Job *job = &showing->token_job;
    job->context.diagnostics.error_limit = 0;
    SourceFile *source = compile_prepare(job, &showing->input);
    Preprocessor *pp = compile_start_preprocessor(job, source, compile_start_sema(job));
    Token token;
    for (pp_next(pp, &token); token.kind != TOKEN_END; pp_next(pp, &token))
        VEC_PUSH(&job->context.arena, showing->stages.tokens, token);
}

static void run_stages(Showing *showing)
{
    Job *job = showing->job;
    Stages *stages = &showing->stages;
    job->context.options.code.keep_value_names = true;
    SourceFile *source = compile_prepare(job, &showing->input);
    if (job_has_errors(job))
        heap_escape(&job->context.heap, OUTCOME_STOPPED);
    Sema *sema = compile_start_sema(job);
    Codegen *gen = codegen_attach(sema, source->path);
    codegen_record_origins(gen);
    stages->gen = gen;
    stages->source = source;
    sema->transcript = ARENA_NEW(&job->context.arena, Transcript);
    sema->transcript->lists_losers = true;
    stages->outline = outline_of_source(job, source, sema);
    stages->module = codegen_module(gen);
    stages->pointer_style = job->request.opaque_pointers ? IR_OPAQUE_POINTERS : IR_TYPED_POINTERS;
    stages->spirv_version = job->request.spirv_version;
    showing->passes = optimize_options(job);
    stages->passes = optimize_is_wanted(job) ? &showing->passes : NULL;

    showing->input.path = source->path;
    showing->input.text = source->text;
    showing->input.size = source->size;
    stages->token_context = &showing->token_job.context;
    if (heap_guard(&stages->token_context->heap, read_tokens, showing) == OUTCOME_OUT_OF_MEMORY)
        heap_escape(&job->context.heap, OUTCOME_OUT_OF_MEMORY);
}

/* The text of the file whose name starts at `name`, and ends at a quote. */
static const char *page_file(const char *name)
{
    const PageFile *file = page_files;
    while (file->name && !text_starts_with(name, file->name))
        file++;
    return file->text;
}

/* A line of the template that refers to another file gives way to that file's text. */
static void write_line(const Showing *showing, const char *line, size_t length)
{
    Buffer *out = showing->out;
    const char *rest = line + strspn(line, " ");
    if (text_skip(&rest, "<link rel=\"stylesheet\" href=\"")) {
        buffer_format(out, "<style>\n%s</style>\n", page_file(rest));
    } else if (text_skip(&rest, "<script src=\"")) {
        buffer_format(out, "<script>\n%s</script>\n", page_file(rest));
    } else if (text_skip(&rest, "<!-- data -->")) {
        write_page_data(&showing->stages, out);
    } else {
        buffer_bytes(out, line, length);
    }
}

static void show(void *context)
{
    Showing *showing = context;
    run_stages(showing);
    if (showing->form == PAGE_DATA_ONLY) {
        write_page_data(&showing->stages, showing->out);
        buffer_char(showing->out, '\n');
        return;
    }
    for (const char *line = page_file("page.html"); *line;) {
        size_t length = strcspn(line, "\n") + 1;
        write_line(showing, line, length);
        line += length;
    }
}

void page_write(Job *job, const Input *input, PageForm form, Buffer *out)
{
    Showing showing = {.job = job, .input = *input, .form = form, .out = out};
    job_init_from(&showing.token_job, job);
    Outcome outcome = heap_guard(&job->context.heap, show, &showing);
    job_release(&showing.token_job);
    if (outcome != OUTCOME_FINISHED)
        heap_escape(&job->context.heap, outcome);
}
