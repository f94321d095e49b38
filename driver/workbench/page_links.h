/* driver/workbench/page_links.h: which node of the tree a token, or a part of the IR, stands for. A node is given by
 * its index in the outline, or as -1 if there is none. */
#ifndef CLEF_DRIVER_WORKBENCH_PAGE_LINKS_H
#define CLEF_DRIVER_WORKBENCH_PAGE_LINKS_H

#include "codegen/codegen.h"
#include "driver/workbench/outline.h"

typedef struct NodeIndex {
    Map by_origin; /* from an Expr, Stmt, Symbol, Member, Label, Tag or IrType */
    Map by_loc;    /* to the innermost that is written there */
} NodeIndex;

NodeIndex index_nodes(const Outline *outline, Codegen *gen);

static inline int64_t node_number(const Map *map, uint64_t key)
{
    const Node *node = key ? map_get(map, key) : NULL;
    return node ? (int64_t)node->index : -1;
}

/* `value` is a global, or else a block or an instruction of `function`. */
int64_t node_of_value(const NodeIndex *index, const IrFunction *function, const IrValue *value);
/* The label of one of a switch instruction's constants. */
int64_t node_of_case(const NodeIndex *index, const IrFunction *function, const IrInstruction *selection,
                     const IrValue *constant);
/* For a use of a field, the field; for a field or a typedef, its struct. */
int64_t declaration_of_node(const NodeIndex *index, const Node *node);
/* The typedef or tag of this name at file scope. */
int64_t declaration_of_type_name(const NodeIndex *index, const Name *name, bool follows_tag_keyword);

#endif
