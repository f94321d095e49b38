/* driver/workbench/page_data.h: the JSON inside a page. Its shape is declared as `PageData` in page/model.js. */
#ifndef CLEF_DRIVER_WORKBENCH_PAGE_DATA_H
#define CLEF_DRIVER_WORKBENCH_PAGE_DATA_H

#include "driver/workbench/page_links.h"
#include "frontend/token.h"
#include "ir/passes/optimizer.h"
#include "support/json.h"

/* All that a page shows. */
typedef struct Stages {
    const SourceFile *source;
    Outline *outline;
    Codegen *gen;
    IrModule *module; /* NULL after an error */
    IrPointerStyle pointer_style;
    uint32_t spirv_version;
    const IrPassOptions *passes; /* NULL without -O */
    /* A second reading of the source, in a context of its own. It hands out the same Locs as the first. */
    Context *token_context;
    VEC(Token) tokens;
} Stages;

void write_page_data(const Stages *stages, Buffer *out);

/* page_spirv.c: adds "spirv" to the open object. It shows the module as the passes have left it. */
void write_page_spirv(Json *json, const Stages *stages, const NodeIndex *index);

#endif
