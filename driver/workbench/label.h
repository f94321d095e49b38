/* driver/workbench/label.h: the few words that stand for a node in a drawing of the tree. */
#ifndef CLEF_DRIVER_WORKBENCH_LABEL_H
#define CLEF_DRIVER_WORKBENCH_LABEL_H

#include "driver/workbench/outline.h"

/* "arithmetic", "if", "kernel": for expressions and statements, the names of sema/tree.h. */
const char *node_kind(const Node *node);
/* What it is to its parent, such as "condition"; NULL where the order says enough. */
const char *node_role(const Node *node);
/* Its name, operator, value or conversion, if it has one. */
void node_write_detail(const Node *node, Buffer *out);
/* NULL for a statement that declares nothing. */
const Type *node_type(const Node *node);
/* Whether nothing in the source stands for it. */
bool node_is_implicit(const Node *node);
/* Whether it is what a reader means by its piece of the source: not a conversion or a constant that was put around
 * that, nor the name in a call. */
bool node_is_written(const Node *node);

/* An EXPR_INTEGER, an EXPR_REAL, or an EXPR_VECTOR of those. */
void write_constant(Buffer *out, const Expr *constant);

#endif
