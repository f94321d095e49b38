/* driver/messages/expectations.c: reads the expectations in comments, and pairs them with messages. One is written
 *
 *   expected-(error|warning|remark|note) [@+N | @-N | @N | @*] [COUNT | COUNT+] {{text}}
 *
 * and is met by a message on that line that holds the text. `expected-no-diagnostics` says that there are none. */
#include "driver/messages/expectations.h"

#include <stdlib.h>

#include "driver/messages/messages.h"
#include "support/map.h"
#include "support/text.h"

typedef struct Expectation {
    Loc loc;
    Severity severity;
    const char *path; /* NULL for any place */
    uint32_t line;
    const char *text;
    uint32_t least, most, seen;
} Expectation;

typedef struct Checker {
    Context *context;
    Strings prefixes;
    VEC(Expectation) expectations;
    Loc no_diagnostics;
} Checker;

static bool is_in_word(char c)
{
    return is_digit(c) || ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '_' || c == '-';
}

static uint32_t read_number(const char **text)
{
    char *end;
    unsigned long number = strtoul(*text, &end, 10);
    *text = end;
    return (uint32_t)MIN(number, UINT32_MAX);
}

static bool read_place(const char **text, Expectation *expectation)
{
    if (text_skip(text, "*:*") || text_skip(text, "*")) {
        expectation->path = NULL;
        return true;
    }
    bool is_below = text_skip(text, "+");
    bool is_above = !is_below && text_skip(text, "-");
    if (!is_digit(**text))
        return false;
    uint32_t lines = read_number(text);
    expectation->line = is_below ? expectation->line + lines : is_above ? expectation->line - lines : lines;
    return true;
}

/* As many braces close the text as opened it, so that it can hold "}}". */
static const char *read_braced_text(Arena *arena, const char *text)
{
    size_t braces = strspn(text, "{");
    if (braces < 2)
        return NULL;
    text += braces;
    for (const char *end = text; *end && *end != '\n'; end++)
        if (strspn(end, "}") == braces)
            return arena_string(arena, text, (size_t)(end - text));
    return NULL;
}

/* Returns what is lacking, or NULL. */
static const char *read_details(Checker *checker, const char *text, Expectation *expectation)
{
    text += strspn(text, " \t");
    if (text_skip(&text, "@") && !read_place(&text, expectation))
        return "+N, -N, a line number or * after its '@'";
    text += strspn(text, " \t");
    if (is_digit(*text)) {
        expectation->least = read_number(&text);
        expectation->most = text_skip(&text, "+") ? UINT32_MAX : expectation->least;
    }
    expectation->text = read_braced_text(&checker->context->arena, text + strspn(text, " \t"));
    return expectation->text ? NULL : "a text between '{{' and '}}'";
}

/* `text` follows a prefix and its hyphen. */
static void read_expectation(Checker *checker, const char *text, Loc loc)
{
    if (text_skip(&text, "no-diagnostics")) {
        checker->no_diagnostics = loc;
        return;
    }
    Severity severity = text_skip(&text, "note")      ? SEVERITY_NOTE
                        : text_skip(&text, "remark")  ? SEVERITY_REMARK
                        : text_skip(&text, "warning") ? SEVERITY_WARNING
                        : text_skip(&text, "error")   ? SEVERITY_ERROR
                                                      : SEVERITY_IGNORED;
    if (severity == SEVERITY_IGNORED)
        return;
    Position position = sources_position(&checker->context->sources, loc);
    Expectation expectation = {loc, severity, position.path, position.line, .least = 1, .most = 1};
    const char *lacking = read_details(checker, text, &expectation);
    if (lacking)
        REPORT(&checker->context->diagnostics, loc, expectation_malformed, .text = lacking);
    else
        VEC_PUSH(&checker->context->arena, checker->expectations, expectation);
}

static void read_comment(Checker *checker, const SourceFile *file, const char *start, const char *end)
{
    for (const char *at = start + 1; at < end; at++) {
        VEC_FOR_EACH (prefix, checker->prefixes) {
            const char *rest = at;
            if (!is_in_word(at[-1]) && text_skip(&rest, *prefix) && text_skip(&rest, "-"))
                read_expectation(checker, rest, file->base + (Loc)(at - file->text));
        }
    }
}

/* A quote that is not closed on its line, as in `#error don't`, starts no literal. */
static const char *skip_literal(const char *start)
{
    for (const char *at = start + 1; *at && *at != '\n'; at += *at == '\\' && at[1] ? 2 : 1)
        if (*at == *start)
            return at + 1;
    return start + 1;
}

static void read_file(Checker *checker, const SourceFile *file)
{
    const char *line_comment = text_is(path_extension(file->path), ".ll") ? ";" : "//";
    const char *end = file->text + file->size;
    for (const char *at = file->text; at < end;) {
        bool is_block = text_starts_with(at, "/*");
        if (is_block || text_starts_with(at, line_comment)) {
            const char *close = strstr(at + (is_block ? 2 : 0), is_block ? "*/" : "\n");
            read_comment(checker, file, at, close ? close : end);
            at = close ? close + (is_block ? 2 : 0) : end;
        } else {
            at = *at == '"' || *at == '\'' ? skip_literal(at) : at + 1;
        }
    }
}

static void read_files(Checker *checker)
{
    Context *context = checker->context;
    Map seen = {0};
    VEC_FOR_EACH (file, context->sources.files) {
        void **slot = map_slot(&context->arena, &seen, map_key(name_of(&context->names, (*file)->path)));
        if (!*slot && !(*file)->is_system)
            read_file(checker, *file);
        *slot = *file;
    }
}

/* One that still waits for a message goes before one that merely allows more, and then the longer text wins. */
static bool is_better(const Expectation *candidate, const Expectation *best)
{
    bool waits = candidate->seen < candidate->least;
    if (waits != (best->seen < best->least))
        return waits;
    return strlen(candidate->text) > strlen(best->text);
}

static Expectation *find_expectation(Checker *checker, const Message *message)
{
    Position position =
        message->loc ? sources_position(&checker->context->sources, message->loc) : (Position){.path = ""};
    Expectation *best = NULL;
    VEC_FOR_EACH (candidate, checker->expectations) {
        bool is_there =
            !candidate->path || (candidate->line == position.line && text_is(candidate->path, position.path));
        if (is_there && candidate->severity == MIN(message->severity, SEVERITY_ERROR) &&
            candidate->seen < candidate->most && strstr(message->text, candidate->text) &&
            (!best || is_better(candidate, best)))
            best = candidate;
    }
    return best;
}

void expectations_check(Job *job)
{
    Diagnostics *diagnostics = &job->context.diagnostics;
    const Diagnostics given = *diagnostics;
    *diagnostics = (Diagnostics){.arena = given.arena, .sources = given.sources};

    Checker checker = {.context = &job->context, .prefixes = job->request.expectation_prefixes};
    read_files(&checker);
    if (checker.no_diagnostics && checker.expectations.count > 0)
        REPORT(diagnostics, checker.no_diagnostics, expectations_conflict);
    if (!checker.no_diagnostics && checker.expectations.count == 0 && !job_has_errors(job) && given.messages.count == 0)
        JOB_REPORT(job, no_expectations, .text = checker.prefixes.items[0]);

    VEC_FOR_EACH (message, given.messages) {
        Expectation *expectation = find_expectation(&checker, message);
        if (expectation)
            expectation->seen++;
        else
            REPORT(diagnostics, message->loc, message_unexpected, .text = severity_name(message->severity),
                   .other_text = message->text, .range = message->ranges[0], .other_range = message->ranges[1]);
    }
    VEC_FOR_EACH (expectation, checker.expectations)
        if (expectation->seen < expectation->least)
            REPORT(diagnostics, expectation->loc, expectation_unmet, .text = severity_name(expectation->severity),
                   .other_text = expectation->text);
}
