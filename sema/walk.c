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

void walk_expr(Walk *walk, const Expr *expr)
{
    uint32_t base = walk->pending.count;
    for (; expr; expr = walk->pending.count > base ? VEC_POP(walk->pending) : NULL) {
        if (walk->visit_expr && !walk->visit_expr(walk, expr))
            continue;
        switch (expr->kind) {
        case EXPR_SYMBOL: break;
        case EXPR_INTEGER:
        case EXPR_REAL:
            if (expr->folded_from)
                push_operand(walk, expr->folded_from);
            break;
        case EXPR_BLOCK: walk_stmt(walk, expr->block->body); break;
        case EXPR_STATEMENTS:
            walk_stmt(walk, expr->statements.body);
            walk_expr(walk, expr->statements.result);
            break;
        case EXPR_VECTOR:
        case EXPR_INITIALIZER: push_operands(walk, expr, push_part); break;
        default: push_operands(walk, expr, push_operand); break;
        }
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
