/* driver/workbench/span.h: the stretch of a file that a token or a node takes.
 * A token that came from a macro is given the span of the macro's whole call. */
#ifndef CLEF_DRIVER_WORKBENCH_SPAN_H
#define CLEF_DRIVER_WORKBENCH_SPAN_H

#include "support/context.h"
#include "support/map.h"

/* From `start` up to `end`, in one file. A zeroed one is nowhere. */
typedef struct Span {
    Loc start, end;
} Span;

/* Ready once `context` is set. */
typedef struct Spans {
    Context *context;
    Map macro_calls; /* from where one starts to its Span */
} Spans;

Span span_of_token(Spans *spans, Loc loc);
/* The least span that has both; `span` alone if they are in different files. */
Span span_join(Spans *spans, Span span, Span other);
/* Takes in the tokens that follow, as far as they are these, which have one character each. */
Span span_extend(Spans *spans, Span span, const char *tokens);
/* Takes in the rest of a label, up to its colon. */
Span span_extend_label(Spans *spans, Span span);
bool span_starts_with(Spans *spans, Span span, char character);
/* Whether `around` is `span` with only parentheses and blanks added. */
bool span_is_in_parentheses(Spans *spans, Span span, Span around);
/* Whether the token is the first that its macro's call gives. Also true for a token that no macro gave. */
bool span_starts_macro(Spans *spans, Loc loc);
/* Its text on one line, without the middle if it is long. */
void span_write_excerpt(Spans *spans, Span span, Buffer *out);

#endif
