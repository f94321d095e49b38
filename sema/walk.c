/* sema/walk.c: visits every statement and expression of a typed tree. */
#include "sema/walk.h"

static void push_operand(void *context, const Expr *operand)
{
    Walk *walk = context;
    VEC_PUSH(walk->arena, walk->pending, operand);
}

/* Neighbouring parts may be one shared node, as in (int4)(7) or {[0 ... 9] = x}. It is visited once. */
static void push_part(void *context, const Expr *part)
{
    Walk *walk = context;
    if (walk->pending.count == 0 || VEC_LAST(walk->pending) != part)
        push_operand(walk, part);
}

/* The operands are reversed on the stack, so that the first of them is popped first. */
static void push_operands(Walk *walk, const Expr *expr, void (*push)(void *context, const Expr *operand))
{
    uint32_t first = walk->pending.count;
    expr_for_each_operand(expr, push, walk);
    for (uint32_t last = walk->pending.count; first + 1 < last; first++) {
        const Expr *operand = walk->pending.items[first];
        walk->pending.items[first] = walk->pending.items[--last];
        walk->pending.items[last] = operand;
    }
}

/* Gives the operand to visit next, or NULL, and leaves any others on the stack. The first cases are most of any tree,
 * and need not go through expr_for_each_operand(). */
static const Expr *enter(Walk *walk, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_SYMBOL: return NULL;
    case EXPR_INTEGER:
    case EXPR_REAL: return expr->folded_from;
    case EXPR_CONVERT: return expr->operand;
    case EXPR_ARITHMETIC:
    case EXPR_COMPARE:
    case EXPR_INDEX:
    case EXPR_ASSIGN: push_operand(walk, expr->right); return expr->left;
    case EXPR_SWIZZLE: return expr->swizzle.vector;
    case EXPR_BLOCK: walk_stmt(walk, expr->block->body); return NULL;
    case EXPR_STATEMENTS: walk_stmt(walk, expr->statements.body); return expr->statements.result;
    case EXPR_VECTOR:
    case EXPR_INITIALIZER: push_operands(walk, expr, push_part); return NULL;
    default: push_operands(walk, expr, push_operand); return NULL;
    }
}

void walk_expr(Walk *walk, const Expr *expr)
{
    uint32_t base = walk->pending.count;
    while (expr) {
        expr = !walk->visit_expr || walk->visit_expr(walk, expr) ? enter(walk, expr) : NULL;
        if (!expr && walk->pending.count > base)
            expr = VEC_POP(walk->pending);
    }
}

static void walk_loop(Walk *walk, const Stmt *stmt)
{
    if (stmt->kind != STMT_DO)
        walk_expr(walk, stmt->loop->condition);
    walk_expr(walk, stmt->loop->step);
    walk_stmt(walk, stmt->loop->body);
    if (stmt->kind == STMT_DO)
        walk_expr(walk, stmt->loop->condition);
}

void walk_stmt(Walk *walk, const Stmt *stmt)
{
    while (stmt && (!walk->visit_stmt || walk->visit_stmt(walk, stmt))) {
        switch (stmt->kind) {
        case STMT_EXPR: walk_expr(walk, stmt->expr); break;
        case STMT_DECLARE: walk_expr(walk, stmt->variable->initializer); break;
        case STMT_COMPOUND:
            for (const Stmt *item = stmt->compound.first; item; item = item->next)
                walk_stmt(walk, item);
            break;
        case STMT_IF:
            walk_expr(walk, stmt->branch.condition);
            walk_stmt(walk, stmt->branch.then);
            stmt = stmt->branch.otherwise;
            continue;
        case STMT_WHILE:
        case STMT_DO:
        case STMT_FOR: walk_loop(walk, stmt); break;
        case STMT_SWITCH:
            walk_expr(walk, stmt->selection.value);
            walk_stmt(walk, stmt->selection.body);
            break;
        case STMT_COMPUTED_GOTO:
        case STMT_RETURN: walk_expr(walk, stmt->jump.value); break;
        case STMT_ASM:
            VEC_FOR_EACH (operand, stmt->assembly->operands)
                walk_expr(walk, operand->expr);
            break;
        default: break;
        }
        return;
    }
}
