/* driver/workbench/page_data.h: the JSON inside a page. Its shape is declared as `PageData` in page/model.js. */
#ifndef CLEF_DRIVER_WORKBENCH_PAGE_DATA_H
#define CLEF_DRIVER_WORKBENCH_PAGE_DATA_H

#include "driver/workbench/outline.h"
#include "frontend/token.h"
#include "ir/passes/optimizer.h"
#include "support/json.h"

/* All that a page shows. */
typedef struct Stages {
    const SourceFile *source;
    Outline *outline;
    IrModule *module; /* NULL after an error */
    IrPointerStyle pointer_style;
    const IrPassOptions *passes; /* NULL without -O */
    /* A second reading of the source, in a context of its own. It hands out the same Locs as the first. */
    Context *token_context;
    VEC(Token) tokens;
} Stages;

void write_page_data(const Stages *stages, Buffer *out);

/* For page_data.c and page_history.c: which node stands for something. */
typedef struct NodeIndex {
    Map by_origin; /* from an Expr, Stmt or Symbol */
    Map by_loc;    /* to the innermost that is written there */
} NodeIndex;

/* -1 for none. */
static inline int64_t node_number(const Map *map, uint64_t key)
{
    const Node *node = key ? map_get(map, key) : NULL;
    return node ? (int64_t)node->index : -1;
}

#endif
