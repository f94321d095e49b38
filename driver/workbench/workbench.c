/* driver/workbench/workbench.c: sends each format to the view that writes it, or else down the pipeline. */
#include "driver/workbench/workbench.h"

#include "driver/workbench/dump_tokens.h"
#include "driver/workbench/dump_tree.h"
#include "driver/workbench/reflect.h"

void compile_or_show(Job *job, SourceFile *source, Format format, Buffer *out)
{
    bool as_json = job->request.dump_as_json;
    if (format == FORMAT_TOKENS)
        dump_tokens(&job->context, compile_start_preprocessor(job, source, compile_start_sema(job)), as_json, out);
    else if (format == FORMAT_TREE)
        dump_tree(outline_of_source(job, source, compile_start_sema(job)), as_json, out);
    else if (format == FORMAT_REFLECTION)
        reflect(job, source, out);
    else
        compile(job, source, format, out);
}
