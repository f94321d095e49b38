/* driver/workbench/dump_tree.h: --dump-ast. */
#ifndef CLEF_DRIVER_WORKBENCH_DUMP_TREE_H
#define CLEF_DRIVER_WORKBENCH_DUMP_TREE_H

#include "driver/workbench/outline.h"
#include "support/json.h"

void dump_tree(Outline *outline, bool as_json, Buffer *out);

/* Adds what --dump-ast=json says of a node to the open object. */
void json_node(Json *json, const Outline *outline, const Node *node, Buffer *scratch);

#endif
