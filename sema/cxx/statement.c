/* sema/cxx/statement.c: what C++ adds to statements: conditions that declare, loops over a range, and results that are
 * built where the caller wants them (C++17 [stmt.stmt], [class.copy.elision]). */
#include "sema/cxx/internal.h"

Stmt *cxx_expression_statement(Sema *sema, Expr *expr)
{
    return sema_expression_statement(sema, cxx_full_expression(sema, cxx_discard(sema, expr)));
}

Expr *cxx_declared_value(Sema *sema, const Declarator *declarator)
{
    if (declarator->symbol->kind != SYMBOL_VARIABLE)
        return SEMA_ERROR(sema, declarator->loc, not_a_condition, .type = declarator->symbol->type);
    return cxx_variable(sema, declarator->loc, declarator->symbol);
}

Expr *cxx_test(Sema *sema, Expr *condition)
{
    return cxx_full_expression(sema, cxx_condition(sema, condition));
}

Stmt *cxx_close_substatement(Sema *sema, Loc loc)
{
    const Scope *scope = sema_scope(sema);
    Stmt *only = scope->first;
    if (!only || only != scope->last || only->kind == STMT_DECLARE)
        return sema_close_compound(sema, loc);
    sema_close_scope(sema);
    return only;
}

/* An `if` or a `switch` goes after whatever its parentheses declare, in one compound statement. */
static Stmt *close_selection(Sema *sema, Stmt *selection)
{
    sema_append(sema, selection);
    return cxx_close_substatement(sema, selection->loc);
}

Stmt *cxx_close_if(Sema *sema, IfChain chain, Stmt *otherwise)
{
    chain.last->branch.otherwise = otherwise;
    return close_selection(sema, chain.first);
}

Stmt *cxx_begin_switch(Sema *sema, Loc loc, Expr *value)
{
    sema_open_scope(sema);
    return sema_begin_switch(sema, loc, cxx_full_expression(sema, cxx_operand(sema, value)));
}

Stmt *cxx_close_switch(Sema *sema, Stmt *selection, Stmt *body)
{
    return close_selection(sema, sema_close_switch(sema, selection, body));
}

Stmt *cxx_begin_loop(Sema *sema, Loc loc)
{
    Stmt *loop = sema_begin_loop(sema, STMT_FOR, loc, NULL, NULL);
    sema_open_scope(sema);
    return loop;
}

/* A variable that the condition declares lives for one round, step included:
 *     for (;;) { T x = ...; if (x) {} else break; body; next: step; } */
Stmt *cxx_set_loop(Sema *sema, Stmt *loop, Loc loc, Expr *condition, Expr *step)
{
    loop->loc = loc;
    loop->loop->step = step ? cxx_expression_statement(sema, step)->expr : NULL;
    if (!sema_scope(sema)->first) {
        loop->loop->condition = condition;
        return loop;
    }
    Stmt *test = sema_add_if(sema, (IfChain){0}, loop->loc, condition, stmt_new(sema, STMT_EMPTY, loop->loc)).first;
    test->branch.otherwise = sema_break(sema, loop->loc, STMT_BREAK);
    sema_append(sema, test);
    Scope *scope = sema_scope(sema);
    scope->continue_label = ARENA_NEW(&sema->tree, Label);
    *scope->continue_label = (Label){.loc = loop->loc, .is_defined = true, .cleanups = scope->cleanups};
    return loop;
}

Stmt *cxx_close_loop(Sema *sema, Stmt *loop, Stmt *body)
{
    sema_append(sema, body);
    Label *next = sema_scope(sema)->continue_label;
    if (next != &loop->loop->next) {
        Stmt *label = stmt_new(sema, STMT_LABEL, loop->loc);
        label->label = next;
        sema_append(sema, label);
        if (loop->loop->step)
            sema_append(sema, sema_expression_statement(sema, loop->loop->step));
        loop->loop->step = NULL;
    }
    return sema_close_loop(sema, loop, cxx_close_substatement(sema, body->loc));
}

static Symbol *hidden_variable(Sema *sema, Loc loc, const Type *type, Expr *value)
{
    Symbol *variable = expr_hidden_variable(sema, loc, type)->symbol;
    cxx_define_variable(sema, variable, cxx_initialization(sema, STYLE_EQUAL, value));
    return variable;
}

/* `word` is "begin" or "end". */
static Expr *range_bound(Sema *sema, Loc loc, Symbol *range, const char *word)
{
    Expr *object = cxx_variable(sema, loc, range);
    Path path = {.loc = loc, .name = cxx_name_of(sema, word)};
    if (object->type->kind == TYPE_ARRAY)
        return cxx_binary(sema, loc, OP_ADD, object, cxx_size(sema, loc, word[0] == 'e' ? object->type->length : 0));
    if (cxx_lookup_in(sema, loc, class_of(object->type), path.name, SEEK_ANYTHING))
        return cxx_call(sema, cxx_member(sema, object, &path), (ExprList){0}, loc);
    return cxx_call(sema, cxx_name(sema, &path), cxx_list(sema, object, NULL), loc);
}

/* `for (T x : r) body` becomes an ordinary loop over hidden variables ([stmt.ranged]):
 *     auto &whole = r; for (auto next = begin, end = ...; next != end; ++next) { T x = *next; body } */
Stmt *cxx_begin_range_loop(Sema *sema, Loc loc, Declarator *element, Expr *range)
{
    const Type *placeholder = cxx_keyword_type(sema, KEYWORD_AUTO), *type = range->type;
    Expr *condition = expr_error(sema, loc), *step = NULL, *value = condition;
    if (class_of(type) || (type->kind == TYPE_ARRAY && type->array_kind == ARRAY_FIXED)) {
        Expr *object = cxx_materialize(sema, range);
        Symbol *whole = hidden_variable(sema, loc, type_reference(&sema->types, type),
                                        cxx_object_at(sema, cxx_address_of(sema, object)));
        Symbol *next = hidden_variable(sema, loc, placeholder, range_bound(sema, loc, whole, "begin"));
        Symbol *end = type_is_error(next->type)
                          ? next
                          : hidden_variable(sema, loc, placeholder, range_bound(sema, loc, whole, "end"));
        condition = cxx_test(
            sema, cxx_binary(sema, loc, OP_NOT_EQUAL, cxx_variable(sema, loc, next), cxx_variable(sema, loc, end)));
        step = cxx_step(sema, loc, OP_ADD, cxx_variable(sema, loc, next), false);
        value = cxx_dereference(sema, loc, cxx_variable(sema, loc, next));
    } else if (range->kind == EXPR_BRACES) {
        cxx_refuse(sema, range->loc, "loops over lists in braces");
    } else if (!type_is_error(type)) {
        SEMA_REPORT(sema, range->range.first, not_a_range, .type = type, .range = range->range);
    }
    Stmt *loop = cxx_set_loop(sema, cxx_begin_loop(sema, loc), loc, condition, step);
    cxx_end_declarator(sema, cxx_declare(sema, element, BODY_NONE), cxx_initialization(sema, STYLE_EQUAL, value));
    return loop;
}

static void deduce_result(Sema *sema, Loc loc, Entity *function, Expr *value)
{
    const Type *declared = function->declared;
    const Type *result = cxx_deduce(sema, declared->base, value ? value : cxx_nothing(sema, loc));
    cxx_set_function_type(
        sema, function,
        type_function(&sema->types, result, declared->parameters, declared->parameter_count, declared->is_variadic));
    sema->body->result = result;
}

/* The local variable that could be the result itself, or NULL. */
static Symbol *returned_variable(const Expr *value, const Type *result)
{
    if (value->kind != EXPR_SYMBOL || value->type->plain != result->plain || !class_of(result) ||
        !result->tag->stays_in_memory)
        return NULL;
    Symbol *variable = value->symbol;
    bool is_plain = !(variable->type->qualifiers & QUALIFIER_VOLATILE) && symbol_align(variable) <= result->align;
    return is_plain && variable->duration == DURATION_AUTOMATIC && !variable->is_parameter ? variable : NULL;
}

Stmt *cxx_return(Sema *sema, Loc loc, Expr *value)
{
    Entity *function = cxx_function(sema);
    if (!function)
        return stmt_new(sema, STMT_EMPTY, loc);
    if (cxx_has_placeholder(sema, sema->body->result))
        deduce_result(sema, loc, function, value);
    const Type *result = sema->body->result;
    if (!value || result->kind == TYPE_VOID)
        return sema_return(sema, loc, value ? cxx_full_expression(sema, cxx_value(sema, value)) : NULL);
    Stmt *stmt = stmt_new(sema, STMT_RETURN, loc);
    Symbol *variable = returned_variable(value, result);
    if (variable)
        *map_slot(sema->permanent, &sema->cxx->returned_variables, map_key(stmt)) = variable;
    stmt->jump.value = cxx_full_expression(sema, cxx_convert(sema, FOR_RETURN, value, result));
    stmt->jump.cleanups = sema_scope(sema)->cleanups;
    return stmt;
}

typedef VEC(Stmt *) Returns;

/* The chain of clean-ups without that of `variable`, which is the result and so outlives the return. `copies` lets the
 * returns share what their chains have in common. */
static const Cleanup *without_cleanup(Sema *sema, Map *copies, const Cleanup *cleanups, const Symbol *variable)
{
    const Cleanup *first = NULL, **link = &first;
    for (; cleanups && !map_get(copies, map_key(cleanups)); cleanups = cleanups->outer) {
        if (cleanups->variable == variable)
            continue;
        Cleanup *copy = arena_copy(&sema->tree, cleanups, sizeof *cleanups);
        *link = *map_slot(&sema->scratch, copies, map_key(cleanups)) = copy;
        link = &copy->outer;
    }
    *link = cleanups ? map_get(copies, map_key(cleanups)) : NULL;
    return first;
}

static void elide_in_block(Sema *sema, const Stmt *first, Stmt *const *returns, uint32_t count)
{
    Symbol *variable = map_get(&sema->cxx->returned_variables, map_key(returns[0]));
    while (variable && first && !(first->kind == STMT_DECLARE && first->variable == variable))
        first = first->next;
    if (!variable || !first)
        return;
    for (uint32_t i = 1; i < count; i++)
        if (map_get(&sema->cxx->returned_variables, map_key(returns[i])) != variable)
            return;
    variable->is_result = true;
    Map copies = {0};
    for (uint32_t i = 0; i < count; i++) {
        returns[i]->jump.value = NULL;
        returns[i]->jump.cleanups = without_cleanup(sema, &copies, returns[i]->jump.cleanups, variable);
    }
}

static void gather_returns(Sema *sema, Stmt *stmt, Returns *returns);

static void gather_in_block(Sema *sema, Stmt *first, Returns *returns)
{
    uint32_t before = returns->count;
    for (Stmt *stmt = first; stmt; stmt = stmt->next)
        gather_returns(sema, stmt, returns);
    if (returns->count > before)
        elide_in_block(sema, first, returns->items + before, returns->count - before);
}

static void gather_returns(Sema *sema, Stmt *stmt, Returns *returns)
{
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->branch.otherwise)
        gather_returns(sema, stmt->branch.then, returns);
    switch (stmt ? stmt->kind : STMT_EMPTY) {
    case STMT_RETURN: VEC_PUSH(&sema->scratch, *returns, stmt); break;
    case STMT_COMPOUND: gather_in_block(sema, stmt->compound.first, returns); break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR: gather_returns(sema, stmt->loop->body, returns); break;
    case STMT_SWITCH: gather_returns(sema, stmt->selection.body, returns); break;
    default: break;
    }
}

void cxx_elide_returned_copies(Sema *sema, Stmt *first)
{
    gather_in_block(sema, first, &(Returns){0});
}
