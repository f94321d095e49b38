/* driver/compile.h: the way through the compiler, from one input to one output. */
#ifndef CLEF_DRIVER_COMPILE_H
#define CLEF_DRIVER_COMPILE_H

#include "clef.h"
#include "driver/job.h"
#include "ir/module.h"
#include "sema/sema.h"

typedef enum Format {
    FORMAT_LLVM_TEXT = CLEF_LLVM_TEXT,
    FORMAT_LLVM_BITCODE = CLEF_LLVM_BITCODE,
    FORMAT_SPIRV = CLEF_SPIRV,
    FORMAT_SPIRV_TEXT = CLEF_SPIRV_TEXT,
    FORMAT_PREPROCESSED = CLEF_PREPROCESSED,
    FORMAT_NONE = CLEF_NO_OUTPUT,
    FORMAT_ASSEMBLY = CLEF_ASSEMBLY,
    FORMAT_OBJECT = CLEF_OBJECT,
    FORMAT_SHARED_OBJECT = CLEF_SHARED_OBJECT,
    /* These four are views of the source, which the workbench writes: see driver/workbench/workbench.h. */
    FORMAT_REFLECTION = CLEF_REFLECTION,
    FORMAT_STAGES = CLEF_STAGES,
    FORMAT_TOKENS,
    FORMAT_TREE,
} Format;

/* A job compiles one input, since a context's names hold the bindings of one source. For more, see job_init_from().
 *
 * compile_prepare() comes first. It settles the job's options, and gives the input's text. */
SourceFile *compile_prepare(Job *job, const Input *input);

/* The whole way, to any format but the workbench's. After an error, `out` holds nothing of use. */
void compile(Job *job, SourceFile *source, Format format, Buffer *out);

/* Its steps, for the subcommands. */

/* Ready for a listener, with the rows of --builtins. */
Sema *compile_start_sema(Job *job);
/* For reading tokens in place of compile_parse(). */
struct Preprocessor *compile_start_preprocessor(Job *job, SourceFile *source, Sema *sema);
void compile_parse(Job *job, SourceFile *source, Sema *sema);
/* The verified module of a source or an IR file; NULL after an error. */
IrModule *compile_to_module(Job *job, SourceFile *source);
/* The same for a file that is known to be IR, of any target; it needs no compile_prepare(). */
IrModule *compile_read_module(Job *job, const SourceFile *ir);
/* `format` is LLVM's, SPIR-V's or the machine's. */
void compile_write_module(Job *job, IrModule *module, Format format, Buffer *out);

#endif
