/* sema/stmt/switch.c: the switch statement and its labels (C17 6.8.4.2), with GNU C's ranges.
 * A `case` is only a label, and may stand anywhere in the body, even inside a loop. So the body stays an ordinary
 * statement, and each case adds its value and its label to a list that the innermost switch keeps. */
#include <stdlib.h>

#include "sema/constant/fold.h"
#include "sema/stmt/statement.h"

Stmt *sema_begin_switch(Sema *sema, Loc loc, Expr *value)
{
    value = sema_promote(sema, value);
    if (!type_is_integer(value->type) && !expr_is_error(value))
        value = SEMA_ERROR(sema, value->range.first, switch_not_integer, .type = value->type, .range = value->range);
    Scope *scope = sema_scope(sema);
    scope->selection = ARENA_NEW(&sema->tree, Selection);
    scope->selection->value = value;
    Stmt *stmt = stmt_new(sema, STMT_SWITCH, loc);
    stmt->selection.value = value;
    stmt->selection.cases = &scope->selection->cases;
    scope->break_label = &stmt->selection.cases->exit;
    *scope->break_label = (Label){.loc = loc, .is_defined = true, .cleanups = scope->cleanups};
    return stmt;
}

/* By value, and then in the order of the source. */
static int compare_cases(const void *first, const void *second)
{
    const Case *a = first, *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->label->loc > b->label->loc) - (a->label->loc < b->label->loc);
}

/* Once the cases are sorted, one pass finds repeats: a case repeats a value if it starts no later than the highest
 * value so far. */
Stmt *sema_close_switch(Sema *sema, Stmt *selection, Stmt *body)
{
    Switch *cases = selection->selection.cases;
    selection->selection.body = body;
    if (cases->cases.count > 1)
        qsort(cases->cases.items, cases->cases.count, sizeof(Case), compare_cases);
    const Case *highest = cases->cases.items;
    for (uint32_t i = 1; i < cases->cases.count; i++) {
        const Case *current = &cases->cases.items[i];
        if (current->low <= highest->high) {
            SEMA_REPORT(sema, MAX(current->label->loc, highest->label->loc), repeated_case,
                        .count = (int64_t)current->low);
            SEMA_REPORT(sema, MIN(current->label->loc, highest->label->loc), earlier_case);
        }
        if (current->high > highest->high)
            highest = current;
    }
    sema_close_scope(sema);
    return selection;
}

/* An empty statement, after a message, if there is no switch. */
static Stmt *case_label(Sema *sema, Loc loc, const char *keyword)
{
    const Scope *scope = sema_scope(sema);
    if (!scope->selection) {
        SEMA_REPORT(sema, loc, outside_statement, .text = keyword, .other_text = "a switch");
        return stmt_new(sema, STMT_EMPTY, loc);
    }
    Stmt *stmt = stmt_new(sema, STMT_LABEL, loc);
    stmt->label = ARENA_NEW(&sema->tree, Label);
    *stmt->label = (Label){.loc = loc, .is_defined = true, .is_used = true, .cleanups = scope->cleanups};
    sema_check_jump(sema, loc, scope->selection->cases.exit.cleanups, stmt->label);
    return stmt;
}

/* Cases are ordered as signed numbers, so a range that crosses the middle of unsigned __int128 becomes two. */
static void add_case(Sema *sema, Switch *cases, Case range)
{
    if (range.low > range.high) {
        Int128 largest = (Int128)(~(UInt128)0 >> 1);
        VEC_PUSH(&sema->tree, cases->cases, (Case){range.low, largest, range.label});
        range.low = -largest - 1;
    }
    VEC_PUSH(&sema->tree, cases->cases, range);
}

Stmt *sema_case(Sema *sema, Loc loc, Expr *low, Expr *high)
{
    Stmt *stmt = case_label(sema, loc, "case");
    if (high)
        SEMA_REPORT(sema, loc, case_range);
    Int128 first, last;
    if (!sema_integer_constant(sema, low, "a case's value", &first) ||
        (high && !sema_integer_constant(sema, high, "a case's value", &last)) || stmt->kind != STMT_LABEL)
        return stmt;
    Selection *selection = sema_scope(sema)->selection;
    const Type *type = selection->value->type;
    /* A case is converted to the promoted type of the value that is tested (C17 6.8.4.2p5). */
    first = wrap_integer(type, first);
    last = high ? wrap_integer(type, last) : first;
    if (type->is_signed ? first <= last : (UInt128)first <= (UInt128)last)
        add_case(sema, &selection->cases, (Case){first, last, stmt->label});
    else
        SEMA_REPORT(sema, loc, empty_case_range);
    return stmt;
}

Stmt *sema_default(Sema *sema, Loc loc)
{
    Stmt *stmt = case_label(sema, loc, "default");
    if (stmt->kind != STMT_LABEL)
        return stmt;
    Switch *cases = &sema_scope(sema)->selection->cases;
    if (cases->default_label) {
        SEMA_REPORT(sema, loc, repeated_default);
        SEMA_REPORT(sema, cases->default_label->loc, earlier_case);
    }
    cases->default_label = stmt->label;
    return stmt;
}
