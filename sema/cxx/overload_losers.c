/* sema/cxx/overload_losers.c: lists the functions that a call did not choose, and why, for the transcript. */
#include "sema/cxx/internal.h"

#include "sema/transcript.h"

static const char *fit_words(Fit fit)
{
    switch (fit) {
    case FIT_EXACT: return "an exact fit";
    case FIT_PROMOTION: return "a promotion";
    case FIT_CONVERSION: return "a conversion";
    case FIT_USER: return "a conversion by a function";
    case FIT_ELLIPSIS: return "a fit to '...'";
    case FIT_NONE: break;
    }
    return "no fit";
}

/* Positions are those of Viable.sequences: 0 is the object, and 1 the first argument. */
static bool has_parameter_at(const Overloading *call, const Entity *function, uint32_t position, uint32_t *index)
{
    bool object_is_argument = call->is_operator && !function->has_this;
    *index = position - !object_is_argument;
    return (position > 0 || object_is_argument) && *index < function->declared->parameter_count;
}

static Expr *operand_at(const Overloading *call, uint32_t position)
{
    return position ? call->arguments.items[position - 1] : call->object;
}

static void write_operand(Buffer *out, const Overloading *call, const Entity *function, uint32_t position)
{
    const Expr *operand = operand_at(call, position);
    if (call->is_operator || position)
        buffer_format(out, "%s %u", call->is_operator ? "operand" : "argument", position + call->is_operator);
    else
        buffer_string(out, "the object");
    uint32_t index;
    bool has_parameter = has_parameter_at(call, function, position, &index);
    if (operand->kind == EXPR_BRACES || operand->kind == EXPR_OVERLOADS) {
        buffer_string(out, operand->kind == EXPR_BRACES ? ", from a list" : ", from a function");
    } else {
        buffer_string(out, has_parameter ? ", from '" : ", of the type '");
        type_write(out, operand->type);
        buffer_char(out, '\'');
    }
    if (has_parameter) {
        buffer_string(out, " to '");
        type_write(out, function->declared->parameters[index]);
        buffer_char(out, '\'');
    }
    buffer_string(out, ", ");
}

static void write_misfit(Buffer *out, const Overloading *call, const Entity *function)
{
    const Type *type = function->declared;
    uint32_t count = call->arguments.count + (call->is_operator && !function->has_this);
    if (!function_takes_count(function, count)) {
        uint32_t least = 0;
        while (!function_takes_count(function, least))
            least++;
        if (least < type->parameter_count && !type->is_variadic)
            buffer_format(out, "it takes %u to %u arguments, not %u", least, type->parameter_count, count);
        else
            buffer_format(out, "it takes %s%u argument%s, not %u", type->is_variadic ? "at least " : "", least,
                          least == 1 ? "" : "s", count);
        return;
    }
    for (uint32_t position = 0, index; position <= call->arguments.count; position++) {
        if (has_parameter_at(call, function, position, &index) &&
            cxx_rank(call->sema, operand_at(call, position), type->parameters[index], ALLOW_IMPLICIT).fit == FIT_NONE) {
            write_operand(out, call, function, position);
            buffer_string(out, "has no implicit conversion");
            return;
        }
    }
    if (call->object)
        write_operand(out, call, function, 0);
    buffer_string(out, "does not suit this member function");
}

static void write_defeat(Buffer *out, const Overloading *call, const Viable *loser, const Viable *winner)
{
    for (uint32_t position = 0; winner && position <= call->arguments.count; position++) {
        const Sequence *lost = &loser->sequences[position], *won = &winner->sequences[position];
        if (sequence_compare(won, lost) >= 0)
            continue;
        write_operand(out, call, function_of(loser->found), position);
        if (lost->fit == won->fit)
            buffer_format(out, "is %s, but the winner's is a closer one", fit_words(lost->fit));
        else
            buffer_format(out, "is %s; the winner has %s", fit_words(lost->fit), fit_words(won->fit));
        return;
    }
    buffer_string(out, "it fits, but not better than all the others");
}

static const Viable *as_viable(const Overloading *call, const Symbol *found)
{
    VEC_FOR_EACH (viable, call->viable)
        if (viable->found == found)
            return viable;
    return NULL;
}

void overloading_transcribe(const Overloading *call, const Viable *winner)
{
    Sema *sema = call->sema;
    if (!sema_lists_losers(sema))
        return;
    const Entity *chosen = winner && winner->found ? function_of(winner->found) : NULL;
    Contest *contest = transcribe_contest(sema, call->loc, chosen ? &chosen->symbol : NULL);
    Buffer declaration = {.heap = &sema->context->heap}, reason = declaration;
    for (uint32_t i = call->considered.count; i-- > 0;) {
        const Symbol *found = call->considered.items[i];
        const Entity *function = function_of(found);
        if (function == chosen)
            continue;
        type_write_declaration(&declaration, function->declared, function->symbol.name->text);
        buffer_string(&declaration, function->this_qualifiers & QUALIFIER_CONST ? " const" : "");
        const Viable *viable = as_viable(call, found);
        if (viable)
            write_defeat(&reason, call, viable, winner);
        else
            write_misfit(&reason, call, function);
        transcribe_loser(sema, contest, function->symbol.loc, &declaration, &reason);
    }
    buffer_free(&declaration);
    buffer_free(&reason);
}
