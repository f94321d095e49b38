/* frontend/preprocessor/code_pragmas.c: the pragmas that do for a stretch of the source what a flag does for all of it
 * (C17 7.6.1; GNU, "Function Specific Option Pragmas"). One that forbids an optimisation must be obeyed. One that only
 * permits more can safely be passed over. */
#include "frontend/preprocessor/pragma.h"

static bool deliver(PragmaReader *reader, Restraints restraints)
{
    return pragma_deliver(reader, (Pragma){PRAGMA_RESTRAIN, .restraints = restraints});
}

/* With -E, the pragma is for whichever compiler reads the output. */
bool pragma_unsupported(PragmaReader *reader)
{
    if (!reader->pp->writer)
        PP_REPORT(reader->pp, reader->loc, unsupported,
                  .text = arena_format(pp_arena(reader->pp), "this '%s' pragma", reader->name));
    return true;
}

/* `ms_struct`, `scalar_storage_order` and `FENV_ROUND` are accepted only where they ask for what clef does anyway. */
bool pragma_only_default(PragmaReader *reader)
{
    const Token *token = pragma_accept(reader, TOKEN_NAME);
    return (token && find_choice("off|reset|default|little|FE_DYNAMIC", token->name->text) >= 0) ||
           pragma_unsupported(reader);
}

bool pragma_fenv_access(PragmaReader *reader)
{
    bool is_on = pragma_accept_word(reader, "ON");
    if (!is_on && !pragma_accept_word(reader, "OFF") && !pragma_accept_word(reader, "DEFAULT"))
        return false;
    return deliver(reader, (Restraints){.added = is_on ? RESTRAIN_FOR_FENV : 0, .lifted = RESTRAIN_FOR_FENV});
}

/* `GCC optimize` and `GCC target` take strings and numbers, with or without parentheses and commas. */
bool pragma_optimize_or_target(PragmaReader *reader)
{
    Preprocessor *pp = reader->pp;
    Restraints restraints = {0};
    bool has_parentheses = pragma_accept(reader, TOKEN_LEFT_PAREN);
    for (const Token *token;
         (token = pragma_accept(reader, TOKEN_STRING)) || (token = pragma_accept(reader, TOKEN_NUMBER));) {
        const char *text = token->kind == TOKEN_STRING
                               ? string_value(pp, token)
                               : arena_string(pp_arena(pp), token->spelling, literal_length(token));
        if (!text)
            return false;
        const char *refused = text_is(reader->name, "target")
                                  ? restraints_read_target(&restraints, pp_arena(pp), &pp->context->options, text)
                                  : restraints_read_optimize(&restraints, pp_arena(pp), text);
        if (refused && !pp->writer)
            PP_REPORT(pp, token->loc, unsupported, .text = arena_format(pp_arena(pp), "'%s' here", refused));
        pragma_accept(reader, TOKEN_COMMA);
    }
    return (!has_parentheses || pragma_accept(reader, TOKEN_RIGHT_PAREN)) && deliver(reader, restraints);
}

bool pragma_saved_options(PragmaReader *reader)
{
    PragmaKind kind = text_is(reader->name, "push_options")  ? PRAGMA_PUSH_OPTIONS
                      : text_is(reader->name, "pop_options") ? PRAGMA_POP_OPTIONS
                                                             : PRAGMA_RESET_OPTIONS;
    return pragma_deliver(reader, (Pragma){.kind = kind});
}

bool pragma_clang_optimize(PragmaReader *reader)
{
    bool is_off = pragma_accept_word(reader, "off");
    return (is_off || pragma_accept_word(reader, "on")) &&
           deliver(reader, (Restraints){.added = is_off ? RESTRAIN_OPTIMIZER : 0, .lifted = RESTRAIN_OPTIMIZER});
}

/* `clang fp option(value) ...` */
bool pragma_clang_fp(PragmaReader *reader)
{
    Restraints restraints = {0};
    for (const Token *option, *value; (option = pragma_accept(reader, TOKEN_NAME));) {
        if (!pragma_accept(reader, TOKEN_LEFT_PAREN) || !(value = pragma_accept(reader, TOKEN_NAME)) ||
            !pragma_accept(reader, TOKEN_RIGHT_PAREN))
            return false;
        unsigned restraint = name_is(option->name, "contract")                                ? RESTRAIN_FUSING
                             : name_is(option->name, "exceptions")                            ? RESTRAIN_TRAPS
                             : find_choice("reassociate|reciprocal", option->name->text) >= 0 ? RESTRAIN_MATH
                                                                                              : 0;
        if (!restraint && !name_is(value->name, "source"))
            return pragma_unsupported(reader);
        bool is_free = name_is(value->name, "fast") || name_is(value->name, "ignore") ||
                       (restraint == RESTRAIN_MATH && name_is(value->name, "on"));
        restraints.added |= is_free ? 0 : restraint;
    }
    return deliver(reader, restraints);
}

/* `float_control(precise or except, on or off [, push])`, or `(push)` or `(pop)`. */
bool pragma_float_control(PragmaReader *reader)
{
    Restraints restraints = {0};
    unsigned subject = 0;
    for (; !pragma_is_at_end(reader); reader->rest.first++) {
        if (token_is_word(reader->rest.first, "precise"))
            subject = RESTRAIN_MATH;
        else if (token_is_word(reader->rest.first, "except"))
            subject = RESTRAIN_TRAPS;
        else if (token_is_word(reader->rest.first, "on"))
            restraints.added |= subject;
    }
    return deliver(reader, restraints);
}
