/* sema/tree.c: what can be asked of any node of the typed tree: its operands, its side effects, its block. */
#include "sema/tree.h"

const char *operator_text(Operator op)
{
    static const char texts[][9] = {"+", "-",  "*", "/",  "%",  "<<", ">>", "&", "|", "^", "==",       "!=",
                                    "<", "<=", ">", ">=", "&&", "||", "+",  "-", "~", "!", "__real__", "__imag__"};
    return texts[op];
}

void expr_for_each_operand(const Expr *expr, void (*visit)(void *context, const Expr *operand), void *context)
{
    switch (expr->kind) {
    case EXPR_CONVERT:
    case EXPR_UNARY:
    case EXPR_ADDRESS:
    case EXPR_DEREFERENCE:
    case EXPR_PART:
    case EXPR_FULL:
    case EXPR_CLASS_POINTER:
    case EXPR_GUARD:
    case EXPR_VA_ARG: visit(context, expr->operand); break;
    case EXPR_ARITHMETIC:
    case EXPR_COMPARE:
    case EXPR_LOGICAL:
    case EXPR_OFFSET:
    case EXPR_COMMA:
    case EXPR_DISTANCE:
    case EXPR_INDEX:
    case EXPR_LANE:
    case EXPR_ASSIGN:
    case EXPR_INITIALIZE:
    case EXPR_GUARDED:
    case EXPR_COMPLEX:
        visit(context, expr->left);
        visit(context, expr->right);
        break;
    case EXPR_UPDATE:
        visit(context, expr->update.target);
        visit(context, expr->update.operand);
        visit(context, expr->update.result);
        break;
    case EXPR_CONDITIONAL:
        visit(context, expr->choice.condition);
        visit(context, expr->choice.if_true);
        visit(context, expr->choice.if_false);
        break;
    case EXPR_CALL: visit(context, expr->call.callee); FALLTHROUGH;
    case EXPR_BUILTIN:
        VEC_FOR_EACH (argument, expr->call.arguments)
            visit(context, *argument);
        break;
    case EXPR_MEMBER: visit(context, expr->member.object); break;
    case EXPR_SWIZZLE: visit(context, expr->swizzle.vector); break;
    case EXPR_VECTOR:
        VEC_FOR_EACH (part, expr->list)
            visit(context, *part);
        break;
    case EXPR_INITIALIZER:
        VEC_FOR_EACH (item, expr->initializer)
            visit(context, item->value);
        break;
    case EXPR_LITERAL: visit(context, expr->symbol->initializer); break;
    case EXPR_LET:
    case EXPR_IN_PLACE:
    case EXPR_TEMPORARY:
    case EXPR_FOR_EACH:
        if (expr->binding.value)
            visit(context, expr->binding.value);
        if (expr->binding.action)
            visit(context, expr->binding.action);
        break;
    default: break;
    }
}

/* Of the node itself, leaving its operands aside. Any call may have one, and reading a volatile object is one (C17
 * 5.1.2.3p2). */
static bool is_side_effect(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
    case EXPR_CALL:
    case EXPR_BUILTIN:
    case EXPR_STATEMENTS:
    case EXPR_INITIALIZE:
    case EXPR_VA_ARG: return true;
    case EXPR_CONVERT:
        return expr->conversion == CONVERT_LOAD &&
               (expr->operand->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC));
    default: return false;
    }
}

static void seek_side_effect(void *context, const Expr *expr)
{
    bool *found = context;
    for (; expr_is_chain_link(expr) && expr_previous_link(expr); expr = expr_previous_link(expr))
        seek_side_effect(found, expr->right);
    *found = *found || is_side_effect(expr);
    if (!*found)
        expr_for_each_operand(expr, seek_side_effect, found);
}

bool expr_has_side_effects(const Expr *expr)
{
    bool found = false;
    seek_side_effect(&found, expr);
    return found;
}

Function *expr_block_literal(const Expr *block)
{
    while (block && block->kind != EXPR_BLOCK) {
        if (block->kind == EXPR_CONVERT)
            block = block->operand;
        else if (block->kind == EXPR_SYMBOL && block->symbol->kind == SYMBOL_VARIABLE)
            block = block->symbol->initializer;
        else
            return NULL;
    }
    return block ? block->block : NULL;
}
