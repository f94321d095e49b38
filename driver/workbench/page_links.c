/* driver/workbench/page_links.c: links the IR to the tree, by the origin that codegen noted for each part of it. Some
 * origins are no nodes, such as the call of a variable's destructor; those are linked to what causes them. */
#include "driver/workbench/page_links.h"

#include <stdlib.h>

#include "driver/workbench/label.h"
#include "ir/builder.h"
#include "sema/cxx/entity.h"
#include "sema/walk.h"

typedef struct Indexer {
    NodeIndex index;
    Arena *arena;
    Codegen *gen;
    Walk walk;
    Node *cause; /* of the expression that is being walked */
} Indexer;

/* The first node that stands for something keeps it. */
static bool add_origin(Indexer *indexer, const void *origin, Node *node)
{
    void **slot = origin && node ? map_slot(indexer->arena, &indexer->index.by_origin, map_key(origin)) : NULL;
    if (!slot || *slot)
        return false;
    *slot = node;
    return true;
}

static Node *node_for(const NodeIndex *index, const void *origin)
{
    return origin ? map_get(&index->by_origin, map_key(origin)) : NULL;
}

static void add_tag(Indexer *indexer, Node *node)
{
    const Symbol *symbol = node->symbol;
    const Tag *tag = symbol->type->tag;
    bool names_it = symbol->kind == SYMBOL_TAG || (symbol->kind == SYMBOL_TYPEDEF && tag && !tag->name);
    if (names_it && add_origin(indexer, tag, node) && type_is_record(tag->type))
        add_origin(indexer, codegen_struct_of(indexer->gen, tag->type), node);
}

static void add_node(Indexer *indexer, Node *node)
{
    if (!node->is_repeat) /* each member of the union is the address that codegen knows it by */
        add_origin(indexer, node->expr, node);
    add_origin(indexer, node_declared_symbol(node), node);
    if (node->class == NODE_SYMBOL)
        add_tag(indexer, node);
    if (node_stmt(node) && node->stmt->kind == STMT_LABEL)
        add_origin(indexer, node->stmt->label, node);
    if (!node_is_written(node))
        return;
    /* A function's body has the place of its name, and a block's that of its caret. */
    Node **there = (Node **)map_slot(indexer->arena, &indexer->index.by_loc, node->loc);
    bool is_body = node_stmt(node) && node->stmt->kind == STMT_COMPOUND;
    if (!*there || ((*there)->class != NODE_SYMBOL && !node->is_echo && !is_body))
        *there = node;
}

static bool add_caused_expr(Walk *walk, const Expr *expr)
{
    Indexer *indexer = walk->context;
    return add_origin(indexer, expr, indexer->cause);
}

/* A destructor or a `cleanup` function is called because of its variable's declaration. */
static void add_cleanups(Indexer *indexer, Node *compound)
{
    const Cleanup *outer = compound->stmt->compound.outer;
    for (const Cleanup *cleanup = compound->stmt->compound.inner; cleanup && cleanup != outer;
         cleanup = cleanup->outer) {
        Node *declaration = node_for(&indexer->index, cleanup->variable);
        if (!declaration && cleanup->variable && cleanup->variable->loc) /* it is hidden, as a bound temporary is */
            declaration = map_get(&indexer->index.by_loc, cleanup->variable->loc);
        indexer->cause = declaration ? declaration : compound;
        walk_expr(&indexer->walk, cleanup->action);
    }
}

/* A block captures a variable because of its first use there, which may be in a block inside. */
static void add_capture(Indexer *indexer, Node *use)
{
    const Symbol *symbol = use->expr->symbol;
    for (const Node *outer = use; outer && symbol->is_capture && add_origin(indexer, symbol, use);) {
        do
            outer = outer->parent;
        while (outer && !(node_expr(outer) && outer->expr->kind == EXPR_BLOCK));
        for (uint32_t i = 0; outer && i < outer->expr->block->captures.count; i++) {
            const Capture *capture = &outer->expr->block->captures.items[i];
            if (capture->inner == symbol)
                symbol = capture->outer;
        }
    }
}

NodeIndex index_nodes(const Outline *outline, Codegen *gen)
{
    Indexer indexer = {.arena = &outline->context->arena, .gen = gen};
    indexer.walk = (Walk){.arena = indexer.arena, .context = &indexer, .visit_expr = add_caused_expr};
    VEC_FOR_EACH (node, outline->nodes)
        add_node(&indexer, *node);
    VEC_FOR_EACH (node, outline->nodes) {
        const Expr *expr = node_expr(*node);
        if (node_stmt(*node) && (*node)->stmt->kind == STMT_COMPOUND)
            add_cleanups(&indexer, *node);
        else if (expr && expr->kind == EXPR_SYMBOL)
            add_capture(&indexer, *node);
        else if (expr && expr->kind == EXPR_BLOCK)
            add_origin(&indexer, expr->block->symbol, *node);
    }
    return indexer.index;
}

/* One that nobody wrote stands for what has its place, or if it is an implicit member, for its class. */
static int64_t node_of_function(const NodeIndex *index, const IrFunction *function)
{
    const Symbol *symbol = ir_origin_of(function, &function->global.value);
    int64_t node = node_number(&index->by_origin, map_key(symbol));
    if (node < 0)
        node = node_number(&index->by_loc, symbol ? symbol->loc : function->global.loc);
    const Entity *entity = entity_of(symbol);
    return node < 0 && entity && entity->owner ? node_number(&index->by_origin, map_key(entity->owner->tag)) : node;
}

int64_t node_of_value(const NodeIndex *index, const IrFunction *function, const IrValue *value)
{
    if (value->kind == IR_FUNCTION)
        return node_of_function(index, (const IrFunction *)value);
    if (ir_is_global(value))
        return node_number(&index->by_loc, ((const IrGlobal *)value)->loc);
    const void *origin = ir_origin_of(function, value);
    const Node *node = node_for(index, origin);
    if (node) /* if.then is begun while the condition is lowered, but belongs to the statement */
        return value->kind == IR_BLOCK && node_expr(node) && node_stmt(node->parent) ? node->parent->index
                                                                                     : node->index;
    /* What the compiler wrote by itself has at most a place. */
    int64_t placed =
        value->kind == IR_INSTRUCTION ? node_number(&index->by_loc, ((const IrInstruction *)value)->loc) : -1;
    return placed < 0 && origin ? node_of_function(index, function) : placed;
}

static int compare_with_case(const void *key, const void *element)
{
    const Integer *value = key;
    const Case *range = element;
    return *value < range->low ? -1 : *value > range->high;
}

/* It goes by the value, since the optimiser may send several cases to one block. */
int64_t node_of_case(const NodeIndex *index, const IrFunction *function, const IrInstruction *selection,
                     const IrValue *constant)
{
    const Stmt *stmt = node_stmt(node_for(index, ir_origin_of(function, &selection->value)));
    unsigned bits = constant->type->bits;
    if (!stmt || stmt->kind != STMT_SWITCH || bits > 64 || bits != stmt->selection.value->type->size * 8)
        return -1;
    Integer value = ((const IrScalar *)constant)->words[0] << (64 - bits) >> (64 - bits);
    if (stmt->selection.value->type->is_signed && value >> (bits - 1))
        value -= (Integer)1 << bits;
    const Switch *cases = stmt->selection.cases;
    const Case *found = cases->cases.count
                            ? bsearch(&value, cases->cases.items, cases->cases.count, sizeof(Case), compare_with_case)
                            : NULL;
    return found ? node_number(&index->by_origin, map_key(found->label)) : -1;
}

int64_t declaration_of_node(const NodeIndex *index, const Node *node)
{
    if (node->class == NODE_MEMBER)
        return node->parent->index;
    if (node_expr(node) && node->expr->kind == EXPR_MEMBER)
        return node_number(&index->by_origin, map_key(node->expr->member.field));
    bool is_typedef = node->class == NODE_SYMBOL && node->symbol->kind == SYMBOL_TYPEDEF;
    return is_typedef ? node_number(&index->by_origin, map_key(node->symbol->type->tag)) : -1;
}

int64_t declaration_of_type_name(const NodeIndex *index, const Name *name, bool follows_tag_keyword)
{
    const Symbol *symbol = follows_tag_keyword || !name->ordinary ? name->tag : name->ordinary;
    if (symbol && symbol->kind == SYMBOL_TAG)
        return node_number(&index->by_origin, map_key(symbol->type->tag));
    return symbol && symbol->kind == SYMBOL_TYPEDEF ? node_number(&index->by_origin, map_key(symbol)) : -1;
}
