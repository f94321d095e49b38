/* driver/workbench/explain_written.c: the facts that only sema's transcript (sema/transcript.h) has: an expression's
 * errors, and the overloads that lost a call. */
#include "driver/workbench/explanation.h"

#include "driver/messages/messages.h"
#include "sema/node.h"

static bool is_inside(Explainer *explainer, Loc loc, Span span)
{
    Loc site = sources_call_site(&explainer->outline->context->sources, loc);
    return span.start <= site && site < span.end;
}

void explain_errors(Explainer *explainer, const Node *node)
{
    const Message *messages = explainer->outline->context->diagnostics.messages.items;
    bool is_relevant = false, has_own_error = false;
    for (uint32_t i = node->written->first_message; i < node->written->end_message; i++) {
        const Message *message = &messages[i];
        if (message->severity != SEVERITY_NOTE)
            is_relevant = message->severity == SEVERITY_ERROR && is_inside(explainer, message->loc, node->span);
        if (is_relevant)
            FACT(explainer, severity_name(message->severity), "%s", message->text);
        if (is_relevant && message->severity == SEVERITY_NOTE && !is_inside(explainer, message->loc, node->span))
            buffer_format(&explainer->text, " (%s)", place_text(explainer, message->loc));
        has_own_error |= is_relevant;
    }
    if (!has_own_error && type_is_error(node->expr->type))
        FACT(explainer, "cause", "the error is in one of its parts, or in a name that it uses");
}

const Contest *node_contest(const Outline *outline, const Node *node)
{
    if (node->written)
        return node->written->contest;
    const Expr *call = node_expr(node);
    if (!call || call->kind != EXPR_CALL || node->is_covered)
        return NULL;
    const Expr *callee = expr_as_written(call->call.callee);
    const Contest *contest = map_get(&outline->contests, call->loc);
    /* A constructor is called through a symbol of its own, which has only its place in common with the winner. */
    bool calls_winner =
        contest && contest->winner && callee->kind == EXPR_SYMBOL && callee->symbol->loc == contest->winner->loc;
    return calls_winner ? contest : NULL;
}

void explain_losers(Explainer *explainer, const Node *node)
{
    const Contest *contest = node_contest(explainer->outline, node);
    if (!contest)
        return;
    VEC_FOR_EACH (loser, contest->losers) {
        FACT(explainer, "lost", "%s", loser->declaration);
        if (loser->loc)
            buffer_format(&explainer->text, ", at %s", place_text(explainer, loser->loc));
        FACT(explainer, "because", "%s", loser->reason);
    }
}
