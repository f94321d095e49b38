/* driver/messages/messages.h: a compilation's messages as text for people, and as JSON or SARIF for programs. */
#ifndef CLEF_DRIVER_MESSAGES_MESSAGES_H
#define CLEF_DRIVER_MESSAGES_MESSAGES_H

#include "driver/job.h"
#include "support/json.h"

/* "note", "warning" or "error". */
const char *severity_name(Severity severity);

/* The column as an editor shows it: in characters, from 1. */
uint32_t position_column(const Position *position);
/* Adds "file", "line", "column" and "byte_column" to the open object. */
void json_position(Json *json, const Position *position);

/* For a terminal: control codes, and bytes that are not UTF-8, are written as numbers. */
void write_safely(Buffer *out, const char *text, bool keeps_lines);

/* One macro that a place is inside of, and where in its definition. */
typedef struct MacroStep {
    const Name *macro;
    Loc spelling;
} MacroStep;

typedef VEC(MacroStep) MacroSteps;

/* Fills `steps`, from the macro that the user's line calls to the innermost one. */
void macro_steps_at(Context *context, Loc loc, MacroSteps *steps);

/* An edit that would mend a message's cause: `text` goes in place of the bytes from `start` up to `end`. */
typedef struct Fix {
    Loc start, end;
    const char *text; /* NULL if the message has no fix */
} Fix;

Fix message_fix(Context *context, const Message *message);

/* Appends the context's messages. `style->color` must be settled. In JSON and SARIF they are the items of a list,
 * which several compilations may add to, and which messages_write_document() completes. */
void messages_write(Context *context, const MessageStyle *style, Buffer *out);
/* Appends to `list` what messages_write() gave for another compilation. */
void messages_join(MessageFormat format, Buffer *list, const char *more);
void messages_write_document(MessageFormat format, const char *list, Buffer *out);

/* messages_write() for MESSAGES_TEXT. */
void messages_write_text(Context *context, const MessageStyle *style, Buffer *out);

#endif
