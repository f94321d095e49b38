/* frontend/skip.c: passes over comments, unread macro bodies and the lines that a false #if leaves out (C17 6.4.9,
 * 6.10.1p6).
 * Much of a header is such text, so it is not cut into tokens. search_for() jumps to the next of the few characters
 * that matter; whether that starts a line, or follows a splice, is then found by looking back. */
#include "frontend/skip.h"

#include "support/search.h"

const char *skip_splices(const char *at)
{
    while (*at == '\\') {
        const char *newline = at + 1;
        while (is_space(*newline))
            newline++;
        if (*newline != '\n')
            break;
        at = newline + 1;
    }
    return at;
}

/* The start of the splices that end just before `at`, or `at`. It looks back no further than `first`. */
static const char *before_splices(const char *at, const char *first)
{
    while (at > first && at[-1] == '\n') {
        const char *after_backslash = at - 1;
        while (after_backslash > first && is_space(after_backslash[-1]))
            after_backslash--;
        if (after_backslash == first || after_backslash[-1] != '\\')
            break;
        at = after_backslash - 1;
    }
    return at;
}

static const char *skip_line_comment(const char *at, const char *end)
{
    for (const char *newline; (newline = search_for("\n", at, end)) < end; at = newline + 1)
        if (before_splices(newline + 1, at) > newline)
            return newline;
    return end;
}

static const char *skip_block_comment(const char *at, const char *end)
{
    for (const char *slash; (slash = search_for("/", at, end)) < end; at = slash + 1) {
        const char *after_star = before_splices(slash, at);
        if (after_star > at && after_star[-1] == '*')
            return slash + 1;
    }
    return NULL;
}

const char *skip_comment(const char *slash, const char *end)
{
    const char *second = skip_splices(slash + 1);
    if (*second == '/')
        return skip_line_comment(second + 1, end);
    return *second == '*' ? skip_block_comment(second + 1, end) : slash;
}

const char *skip_blanks(const char *at, const char *end, bool stays_on_line)
{
    for (;;) {
        while (is_space(*at) || (*at == '\n' && !stays_on_line))
            at++;
        const char *after = *at == '/' ? skip_comment(at, end) : skip_splices(at);
        if (after == at || !after)
            return at;
        at = after;
    }
}

/* A quote that is not closed reaches to the end of its line, as in the lexer. */
static const char *skip_quoted(const char *quote)
{
    const char *at = skip_splices(quote + 1);
    for (bool is_escaped = false; *at != '\n' && *at != '\0'; at = skip_splices(at + 1)) {
        if (*at == *quote && !is_escaped)
            return at + 1;
        is_escaped = *at == '\\' && !is_escaped;
    }
    return at;
}

static bool is_hash(const char *at)
{
    return *at == '#' || (*at == '%' && *skip_splices(at + 1) == ':');
}

/* What follows the comment, the literal or else the character at `at`; NULL if a comment is never closed. */
static const char *skip_item(const char *at, const char *end)
{
    if (*at == '"' || *at == '\'')
        return skip_quoted(at);
    const char *after = *at == '/' ? skip_comment(at, end) : at;
    return after == at ? at + 1 : after;
}

const char *skip_line(const char *at, const char *end, bool *needs_lexer)
{
    for (;;) {
        const char *from = at;
        at = search_for("\n#%/\"'", at, end);
        if (at >= end || (*at == '\n' && before_splices(at + 1, from) > at))
            return at;
        *needs_lexer |= is_hash(at);
        at = skip_item(at, end);
        if (!at) {
            *needs_lexer = true;
            return end;
        }
    }
}

/* Whether only spaces stand before `at` on its line. `from_starts_line` tells the same of `from`. */
static bool starts_line(const char *at, const char *from, bool from_starts_line)
{
    for (const char *later = NULL; at != later;) {
        while (at > from && is_space(at[-1]))
            at--;
        later = at;
        at = before_splices(at, from);
    }
    return at == from ? from_starts_line : at[-1] == '\n';
}

/* Comments and quotes must still be followed, since a # inside one starts no directive. A comment counts as a space, so
 * a # after one may still be first on its line. */
const char *skip_to_directive(const char *at, const char *end)
{
    for (bool is_first = false; at;) {
        const char *from = at;
        at = search_for("#%/\"'", at, end);
        if (at >= end)
            break;
        is_first = starts_line(at, from, is_first);
        if (is_first && is_hash(at))
            return at;
        const char *after = skip_item(at, end);
        bool is_comment = *at == '/' && after != at + 1;
        is_first &= is_comment;
        at = after;
    }
    return end;
}
