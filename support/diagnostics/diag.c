/* support/diagnostics/diag.c: decides how severe a message is, and fills in its text. */
#include "support/diagnostics/diag.h"

#include "support/text.h"

static const DiagRow rows[] = {
#define ERROR .severity = SEVERITY_ERROR
#define FATAL .severity = SEVERITY_FATAL
#define NOTE .severity = SEVERITY_NOTE
#define REMARK .severity = SEVERITY_REMARK
#define WARNING_IN(in_set, name) .severity = SEVERITY_WARNING, .set = WARNINGS_##in_set, .warning_name = (name)
#define WARNING(name) WARNING_IN(DEFAULT, name)
#define CONSTRAINT(name) WARNING_IN(CONSTRAINT, name)
#define PEDANTIC(name) WARNING_IN(PEDANTIC, name)
#define PORTABILITY .severity = SEVERITY_WARNING, .set = WARNINGS_PORTABILITY, .warning_name = "portability"
#define OPENCL(title) .document = "OpenCL C", .section = (title)
#define C17(clause) .document = "C17", .section = (clause)
#define CXX(label) .document = "C++17", .section = (label)
#define LLVM(title) .document = "LLVM Language Reference", .section = (title)
#define SPIRV(title) .document = "SPIR-V", .section = (title)
#define GNU(extension) .document = "GNU C", .section = (extension)
#define MANUAL(page) .document = "clef", .section = (page)
#define DIAG(row_id, level, row_text, rule) {.id = #row_id, .text = (row_text), level, rule},
#include "support/diagnostics/diagnostics.def"
#undef DIAG
};

enum { SET_ON = 1, SET_OFF = 2, SET_ERROR = 4, SET_NO_ERROR = 8 };

const DiagRow *diag_row(DiagId id)
{
    return &rows[id];
}

/* What was said about this warning by name, and where nothing was, what was said about -Wpedantic as a whole. */
static unsigned setting_of(const WarningState *warnings, DiagId id)
{
    const unsigned switches = SET_ON | SET_OFF, severities = SET_ERROR | SET_NO_ERROR;
    unsigned own = warnings->settings[id], group = rows[id].set == WARNINGS_PEDANTIC ? warnings->pedantic_setting : 0;
    return own | (own & switches ? 0 : group & switches) | (own & severities ? 0 : group & severities);
}

static Severity severity_of(const WarningState *warnings, DiagId id)
{
    const DiagRow *row = &rows[id];
    if (row->severity != SEVERITY_WARNING)
        return row->severity;

    unsigned setting = setting_of(warnings, id);
    bool is_forbidden = row->set == WARNINGS_CONSTRAINT || row->set == WARNINGS_PORTABILITY;
    bool is_refused = warnings->pedantic_errors && (is_forbidden || row->set == WARNINGS_PEDANTIC);
    bool is_on = (setting & SET_ON) || row->set == WARNINGS_DEFAULT || is_forbidden || is_refused;
    bool is_error = (setting & SET_ERROR) || ((is_refused || warnings->all_are_errors) && !(setting & SET_NO_ERROR));
    /* As in GCC and Clang, -w silences even what -pedantic-errors refuses of C. The rules of OpenCL C stay. */
    bool is_silenced = warnings->ignore_all && !(is_refused && is_error && row->set == WARNINGS_PORTABILITY);
    if (!is_on || (setting & SET_OFF) || is_silenced)
        return SEVERITY_IGNORED;
    return is_error ? SEVERITY_ERROR : SEVERITY_WARNING;
}

bool diag_is_enabled(const Diagnostics *diagnostics, DiagId id)
{
    return severity_of(&diagnostics->warnings, id) != SEVERITY_IGNORED ||
           (diagnostics->earlier_warnings.count && !diagnostics->warnings.ignore_all);
}

bool diag_any_is_enabled(const Diagnostics *diagnostics, const DiagId *ids, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (diag_is_enabled(diagnostics, ids[i]))
            return true;
    return false;
}

void diag_keep_warnings_until(Diagnostics *diagnostics, Loc loc)
{
    VEC_PUSH(diagnostics->arena, diagnostics->earlier_warnings, (EarlierWarnings){loc, diagnostics->warnings});
}

/* The settings that held at `loc`. Some warnings are found only at the end of a function or of the file, when a pragma
 * may have changed the settings. */
static const WarningState *warnings_at(const Diagnostics *diagnostics, Loc loc)
{
    uint32_t low, count = loc == NO_LOC ? 0 : diagnostics->earlier_warnings.count;
    COUNT_BEFORE(low, count,
                 !sources_is_before(diagnostics->sources, loc, diagnostics->earlier_warnings.items[i].until));
    return low < count ? &diagnostics->earlier_warnings.items[low].state : &diagnostics->warnings;
}

/* Clang's groups of warnings. A member whose name extends its group's needs no row: see flag_covers(). */
static const struct {
    char group[32], member[36];
} memberships[] = {
    {"conversion", "constant-conversion"},
    {"conversion", "enum-conversion"},
    {"conversion", "float-conversion"},
    {"conversion", "implicit-float-conversion"},
    {"conversion", "implicit-int-conversion"},
    {"conversion", "int-conversion"},
    {"conversion", "literal-conversion"},
    {"conversion", "sign-conversion"},
    {"conversion", "string-conversion"},
    {"conversion", "shorten-64-to-32"},
    {"implicit-float-conversion", "implicit-int-float-conversion"},
    {"shadow-all", "shadow"},
    {"uninitialized", "sometimes-uninitialized"},
    {"unreachable-code", "unreachable-code-loop-increment"},
    {"unreachable-code-aggressive", "unreachable-code"},
    {"unreachable-code-aggressive", "unreachable-code-break"},
    {"unreachable-code-aggressive", "unreachable-code-return"},
    {"unused-local-typedefs", "unused-local-typedef"},
    {"implicit-int-float-conversion", "implicit-const-int-float-conversion"},
};

/* A flag also covers the names that extend it: -Wunused includes -Wunused-variable. As in Clang, it leaves out those
 * that belong to -Wextra, such as -Wunused-parameter, or to no set, such as -Wunused-macros. */
static bool flag_covers(const char *name, const DiagRow *row)
{
    const char *rest = row->warning_name;
    if (text_is(name, "extra")) /* -Wextra-semi and -Wextra-tokens are no part of it */
        return row->set == WARNINGS_EXTRA;
    bool joins_shorter_name = row->set != WARNINGS_EXTRA && row->set != WARNINGS_NONE;
    if (text_skip(&rest, name) && (*rest == '\0' || (*rest == '-' && joins_shorter_name)))
        return true;
    /* -Weverything comes with flags that turn off warnings of Clang's, many of which clef lacks. */
    return (text_is(name, "everything") && row != &rows[DIAG_no_such_warning]) ||
           (row->set == WARNINGS_ALL && text_is(name, "all"));
}

/* False if the name is unknown. */
static bool change_settings(WarningState *warnings, const char *name, unsigned clear, unsigned set)
{
    bool is_known = false;
    for (size_t id = 0; id < DIAG_COUNT; id++) {
        if (rows[id].warning_name && flag_covers(name, &rows[id])) {
            warnings->settings[id] = (uint8_t)((warnings->settings[id] & ~clear) | set);
            is_known = true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(memberships); i++)
        if (text_is(name, memberships[i].group))
            is_known |= change_settings(warnings, memberships[i].member, clear, set);
    return is_known;
}

bool diag_apply_warning_flag(WarningState *warnings, const char *flag)
{
    bool is_negated = text_skip(&flag, "no-");
    if (text_is(flag, "error")) {
        warnings->all_are_errors = !is_negated;
        return true;
    }
    unsigned set = is_negated ? SET_OFF : SET_ON;
    unsigned clear = SET_ON | SET_OFF;
    if (text_skip(&flag, "error=")) {
        set = is_negated ? SET_NO_ERROR : SET_ON | SET_ERROR;
        clear = is_negated ? SET_ERROR : SET_OFF | SET_NO_ERROR;
    }
    if (text_is(flag, "pedantic")) {
        warnings->pedantic_setting = (uint8_t)((warnings->pedantic_setting & ~clear) | set);
        return true;
    }
    warnings->has_flags |= !is_negated;
    return change_settings(warnings, flag, clear, set);
}

void diag_push_warnings(Diagnostics *diagnostics)
{
    VEC_PUSH(diagnostics->arena, diagnostics->pushed_warnings, diagnostics->warnings);
}

bool diag_pop_warnings(Diagnostics *diagnostics)
{
    if (diagnostics->pushed_warnings.count == 0)
        return false;
    bool has_flags = diagnostics->warnings.has_flags;
    diagnostics->warnings = VEC_POP(diagnostics->pushed_warnings);
    diagnostics->warnings.has_flags = has_flags;
    return true;
}

/* `text` is just past the `{`. Returns what follows the placeholder. */
static const char *write_placeholder(const Diagnostics *diagnostics, Buffer *out, const char *text,
                                     const DiagArguments *arguments)
{
    bool other = text_skip(&text, "other_");
    if (text_skip(&text, "type}")) {
        diagnostics->write_type(out, other ? arguments->other_type : arguments->type);
    } else if (text_skip(&text, "name}")) {
        const Name *name = other ? arguments->other_name : arguments->name;
        buffer_string(out, name ? name->text : "(unnamed)");
    } else if (text_skip(&text, "text}")) {
        buffer_string(out, other ? arguments->other_text : arguments->text);
    } else if (text_skip(&text, "count}")) {
        buffer_signed(out, other ? arguments->other_count : arguments->count);
    } else if (text_skip(&text, "s}")) {
        buffer_string(out, (other ? arguments->other_count : arguments->count) == 1 ? "" : "s");
    } else {
        buffer_char(out, '{');
    }
    return text;
}

static const char *message_text(Diagnostics *diagnostics, const DiagArguments *arguments)
{
    Buffer out = {.heap = diagnostics->arena->heap};
    for (const char *text = rows[arguments->id].text; *text;) {
        if (*text == '{')
            text = write_placeholder(diagnostics, &out, text + 1, arguments);
        else
            buffer_char(&out, *text++);
    }
    if (arguments->suggestion)
        buffer_format(&out, "; did you mean '%s'?", arguments->suggestion);
    const char *text = arena_string(diagnostics->arena, out.start, buffer_size(&out));
    buffer_free(&out);
    return text;
}

void diag_report(Diagnostics *diagnostics, Loc loc, const DiagArguments *arguments)
{
    Severity severity = severity_of(warnings_at(diagnostics, loc), arguments->id);
    if (diagnostics->extension_depth && rows[arguments->id].set == WARNINGS_PEDANTIC)
        severity = SEVERITY_IGNORED;
    /* A note belongs to the message before it, and is dropped if that was. Warnings in system headers are dropped
     * too. */
    if (severity != SEVERITY_NOTE)
        diagnostics->last_was_ignored = severity == SEVERITY_IGNORED || (rows[arguments->id].warning_name &&
                                                                         sources_is_system(diagnostics->sources, loc));
    if (diagnostics->last_was_ignored)
        return;
    if (severity == SEVERITY_ERROR && diagnostics->error_limit && diagnostics->error_count >= diagnostics->error_limit)
        REPORT(diagnostics, NO_LOC, too_many_errors, .count = diagnostics->error_count);

    const char *suggestion =
        arguments->suggestion ? arena_format(diagnostics->arena, "%s", arguments->suggestion) : NULL;
    Message message = {
        arguments->id, severity, loc, {arguments->range, arguments->other_range}, message_text(diagnostics, arguments),
        suggestion};
    VEC_PUSH(diagnostics->arena, diagnostics->messages, message);
    diagnostics->warning_count += severity == SEVERITY_WARNING;
    diagnostics->error_count += severity == SEVERITY_ERROR || severity == SEVERITY_FATAL;
    if (severity == SEVERITY_FATAL)
        heap_escape(diagnostics->arena->heap, OUTCOME_STOPPED);
}
