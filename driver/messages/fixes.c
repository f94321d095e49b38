/* driver/messages/fixes.c: the edits that an editor can offer for a message. They are worked out from the message and
 * the source only when they are asked for, so reporting a message costs nothing more. */
#include "driver/messages/messages.h"

#include "frontend/preprocessor.h"
#include "support/text.h"

/* A member's message is at its name, so the operator is looked for before that. */
static Fix replace_operator_before(const SourceFile *file, Loc name, const char *written, const char *wanted)
{
    uint32_t end = name - file->base, length = (uint32_t)strlen(written);
    while (end > 0 && (file->text[end - 1] == ' ' || file->text[end - 1] == '\t'))
        end--;
    if (end < length || !text_starts_with(file->text + end - length, written))
        return (Fix){0};
    return (Fix){file->base + end - length, file->base + end, wanted};
}

static Fix replace_operator_at(const SourceFile *file, Loc loc, const char *written, const char *wanted)
{
    bool is_there = text_starts_with(file->text + (loc - file->base), written);
    return is_there ? (Fix){loc, loc + (Loc)strlen(written), wanted} : (Fix){0};
}

/* The token at the message's place must be the one that the message quotes. In `a::b`, for one, it may not be. */
static Fix replace_misspelling(Context *context, const SourceFile *file, const Message *message)
{
    uint32_t length = pp_token_length_at(context, message->loc);
    const char *quoted = arena_format(&context->arena, "%.*s'", (int)length, file->text + (message->loc - file->base));
    return strstr(message->text, quoted) ? (Fix){message->loc, message->loc + length, message->suggestion} : (Fix){0};
}

Fix message_fix(Context *context, const Message *message)
{
    Loc loc = message->loc;
    if (loc == NO_LOC || loc_is_in_macro(loc)) /* the macro may be right for its other uses */
        return (Fix){0};
    const SourceFile *file = sources_file_at(&context->sources, loc);
    switch (message->id) {
    case DIAG_missing_semicolon: return (Fix){loc, loc, ";"};
    case DIAG_dot_on_pointer: return replace_operator_before(file, loc, ".", "->");
    case DIAG_arrow_on_value: return replace_operator_before(file, loc, "->", ".");
    case DIAG_assignment_as_condition: return replace_operator_at(file, loc, "=", "==");
    case DIAG_comparison_is_dropped: return replace_operator_at(file, loc, "==", "=");
    default: return message->suggestion ? replace_misspelling(context, file, message) : (Fix){0};
    }
}
