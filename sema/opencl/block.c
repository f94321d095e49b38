/* sema/opencl/block.c: block literals, and the variables that they capture (OpenCL C, "Blocks").
 * A block is a closure: a function without a name, written inside another, whose local variables it can read.
 *
 *     int n = 1;
 *     int (^add)(int) = ^(int x) { return x + n; };
 *
 * It captures n: it takes a copy when the literal is evaluated, so a later change to n does not reach it. */
#include "sema/opencl/block.h"

#include "sema/decl/declaration.h"

void sema_begin_block(Sema *sema, Loc loc, Declarator *signature, const Parameters *parameters)
{
    static const Parameters none = {.has_prototype = true};
    if (!sema_has_feature(sema, FEATURE_device_enqueue))
        SEMA_REPORT(sema, loc, no_blocks);
    const Type *type = signature ? sema_type_name(sema, signature->specifiers, signature) : NULL;
    const Derivation *innermost = signature ? declarator_innermost(signature) : NULL;
    if (innermost && innermost->kind == DERIVE_FUNCTION) {
        parameters = innermost->parameters;
    } else {
        parameters = parameters ? parameters : &none;
        type = sema_derive_function(sema, loc, type ? type : sema_type(sema, TYPE_VOID), parameters, NULL);
    }
    Symbol *symbol = symbol_new(sema, &sema->tree, SYMBOL_FUNCTION, NULL, loc, type);
    symbol->is_defined = true;
    sema_begin_body(sema, symbol, signature ? sema_call_type(sema, type->base) : NULL, parameters);
}

Expr *sema_end_block(Sema *sema, Loc close)
{
    const Type *result = sema->body->result ? sema->body->result : sema_type(sema, TYPE_VOID);
    Expr deepest = {.depth = sema->deepest};
    Function *function = sema_end_body(sema, close);
    Symbol *symbol = function->symbol;
    symbol->type = type_function(&sema->types, result, symbol->type->parameters, symbol->type->parameter_count,
                                 symbol->type->is_variadic);
    symbol->definition = function;
    Expr *block = EXPR_NEW(sema, EXPR_BLOCK, symbol->loc, type_block(&sema->types, symbol->type), block);
    block->block = function;
    block->range.last = close;
    expr_adopt(sema, block, &deepest);
    return block;
}

/* The copy of `variable` that this body uses. Where blocks nest, each one between the variable and its use needs a copy
 * too, to hand on. */
static Symbol *capture_in(Sema *sema, Body *body, Symbol *variable)
{
    if (variable->block_depth == body->block_depth)
        return variable;
    Symbol *outer = capture_in(sema, body->outer, variable);
    void **copy = map_slot(&sema->tree, &body->copies, map_key(outer));
    if (*copy)
        return *copy;

    const Type *type = type_qualified(&sema->types, outer->type, QUALIFIER_CONST, SPACE_NONE);
    Symbol *inner = symbol_new(sema, &sema->tree, SYMBOL_VARIABLE, outer->name, outer->loc, type);
    inner->is_capture = inner->is_defined = true;
    inner->block_depth = body->block_depth;
    if (type == outer->type || type->kind == TYPE_BLOCK) /* it cannot have changed, so what it was given still holds */
        inner->initializer = outer->initializer;
    outer->is_used = true;
    VEC_PUSH(&sema->tree, body->function->captures, (Capture){outer, inner});
    return *copy = inner;
}

/* Only automatic variables are copied. A static one is still there when the block runs. */
Symbol *sema_capture(Sema *sema, Loc loc, Symbol *symbol)
{
    bool is_copied =
        symbol->duration == DURATION_AUTOMATIC && symbol->scope_depth > FILE_SCOPE && !type_is_error(symbol->type);
    if (is_copied && symbol->type->kind == TYPE_BLOCK)
        SEMA_REPORT(sema, loc, block_captures_block, .name = symbol->name);
    return is_copied && sema->body->outer ? capture_in(sema, sema->body, symbol) : symbol;
}
