/* support/diagnostics/diag.h: errors, warnings and notes. Each message is a row in one of this folder's tables, which
 * diagnostics.def includes, with its text and the rule that it cites. Code names the row and fills in its placeholders:
 *
 *     REPORT(diagnostics, loc, no_such_member, .type = record, .name = name);
 *
 * Messages are kept as data; only the driver prints them. */
#ifndef CLEF_SUPPORT_DIAGNOSTICS_DIAG_H
#define CLEF_SUPPORT_DIAGNOSTICS_DIAG_H

#include "support/buffer.h"
#include "support/source.h"

typedef enum DiagId {
#define DIAG(id, level, text, rule) DIAG_##id,
#include "support/diagnostics/diagnostics.def"
#undef DIAG
    DIAG_COUNT
} DiagId;

/* A note belongs to the message before it. A remark stands alone, and says what the optimiser has done. */
typedef enum Severity {
    SEVERITY_IGNORED,
    SEVERITY_NOTE,
    SEVERITY_REMARK,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_FATAL
} Severity;

/* When a warning is on. CONSTRAINT and PORTABILITY are for what C and OpenCL C forbid but compilers accept: they are on
 * by default, and -pedantic-errors makes them errors. The last three wait for -Wall, -Wextra and -pedantic. */
typedef enum WarningSet {
    WARNINGS_NONE,
    WARNINGS_DEFAULT,
    WARNINGS_CONSTRAINT,
    WARNINGS_PORTABILITY,
    WARNINGS_ALL,
    WARNINGS_EXTRA,
    WARNINGS_PEDANTIC,
} WarningSet;

/* A row of diagnostics.def. */
typedef struct DiagRow {
    const char *id, *text;
    const char *warning_name; /* as in -Wname */
    const char *document, *section;
    Severity severity;
    WarningSet set;
} DiagRow;

const DiagRow *diag_row(DiagId id);

/* From the first byte of one token to the last byte of the token that starts at `last`. */
typedef struct Range {
    Loc first, last;
} Range;

/* What fills a row's placeholders. */
typedef struct DiagArguments {
    DiagId id;
    const struct Type *type, *other_type;
    const Name *name, *other_name;
    const char *text, *other_text;
    int64_t count, other_count;
    Range range, other_range; /* to underline */
    const char *suggestion;   /* adds "; did you mean '...'?" */
} DiagArguments;

typedef struct Message {
    DiagId id;
    Severity severity;
    Loc loc;
    Range ranges[2];
    const char *text;
    const char *suggestion; /* what the text asks whether the user meant, or NULL */
} Message;

/* What flags and pragmas have said about each warning. A zeroed one has the defaults. */
typedef struct WarningState {
    uint8_t settings[DIAG_COUNT];
    uint8_t pedantic_setting; /* of -Wpedantic; what is said of one warning counts for more */
    bool ignore_all, all_are_errors, pedantic_errors;
    bool has_flags; /* some warning has been turned on, even if a pragma has since turned it off */
} WarningState;

/* The settings that held up to a pragma. */
typedef struct EarlierWarnings {
    Loc until;
    WarningState state;
} EarlierWarnings;

/* Ready once `arena` and `sources` are set. */
typedef struct Diagnostics {
    Arena *arena;
    Sources *sources;
    void (*write_type)(Buffer *out, const struct Type *type); /* sema sets it */
    VEC(Message) messages;
    uint32_t error_count, warning_count;
    uint32_t error_limit; /* 0 for none */
    bool last_was_ignored;
    uint32_t extension_depth; /* how many `__extension__`s cover what is being read */
    WarningState warnings;
    VEC(WarningState) pushed_warnings;
    VEC(EarlierWarnings) earlier_warnings;
} Diagnostics;

/* REPORT(diagnostics, loc, id, .name = ...) adds a message. A FATAL one leaves through heap_escape(). */
#define REPORT(diagnostics, loc, ...) diag_report(diagnostics, loc, &(DiagArguments){.id = DIAG_##__VA_ARGS__})
COLD void diag_report(Diagnostics *diagnostics, Loc loc, const DiagArguments *arguments);

/* Lets a costly check be skipped when nobody would see its warning. */
bool diag_is_enabled(const Diagnostics *diagnostics, DiagId id);
bool diag_any_is_enabled(const Diagnostics *diagnostics, const DiagId *ids, size_t count);
/* False if only the default warnings can be seen, so that no check for any other need even ask. */
static inline bool diag_has_flags(const Diagnostics *diagnostics)
{
    return diagnostics->warnings.has_flags && !diagnostics->warnings.ignore_all;
}

/* Applies what follows the -W of a flag: "all", "no-unused", "error=sign-compare". False if the name is unknown. */
bool diag_apply_warning_flag(WarningState *warnings, const char *flag);
/* Call this before a pragma at `loc` changes the settings: a warning may be found long after its place was read. */
void diag_keep_warnings_until(Diagnostics *diagnostics, Loc loc);
/* For `#pragma clang diagnostic`. Popping is false when nothing was pushed. */
void diag_push_warnings(Diagnostics *diagnostics);
bool diag_pop_warnings(Diagnostics *diagnostics);

#endif
