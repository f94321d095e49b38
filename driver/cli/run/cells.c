/* driver/cli/run/cells.c: splits rows into cells, and knows how numbers are written around the world. */
#include "driver/cli/run/cells.h"

#include <ctype.h>
#include <strings.h>

#include "support/text.h"

#define MINUS_SIGN "\u2212"

static bool ends_row(char c)
{
    return c == '\n' || c == '\0';
}

static const char *skip_spaces(const char *at, char delimiter)
{
    return at + strspn(at, delimiter == '\t' ? " " : " \t");
}

/* Two quotes in a row stand for one, and a line may end inside. */
static const char *read_quoted(const char *at, Cell *cell)
{
    cell->is_quoted = true;
    cell->start = ++at;
    while (*at && (*at != '"' || at[1] == '"'))
        at += *at == '"' ? 2 : 1;
    cell->end = at;
    cell->is_unclosed = !*at;
    return *at ? at + 1 : at;
}

bool next_cell(RowReader *row, Cell *cell)
{
    char delimiter = row->delimiter;
    if (row->has_ended)
        return false;
    const char *at = skip_spaces(row->at, delimiter);
    *cell = (Cell){.start = at};
    const char *rest = *at == '"' ? read_quoted(at, cell) : at;
    for (at = rest; !ends_row(*at) && *at != delimiter;)
        at++;
    if (cell->is_quoted)
        cell->is_unclosed |= skip_spaces(rest, delimiter) < at;
    else
        cell->end = at;
    while (cell->start < cell->end && isspace((uint8_t)*cell->start))
        cell->start++;
    while (cell->end > cell->start && isspace((uint8_t)cell->end[-1]))
        cell->end--;
    if (delimiter == SPACES)
        at = skip_spaces(at, delimiter);
    row->has_ended = ends_row(*at);
    row->at = *at == '\n' || (*at == delimiter && delimiter != SPACES) ? at + 1 : at;
    return true;
}

/* The full-width digits of East Asia, and the Arabic and Persian ones, in UTF-8. */
static bool is_foreign_digit(const uint8_t *at)
{
    return (at[0] == 0xEF && at[1] == 0xBC && at[2] >= 0x90 && at[2] <= 0x99) ||
           (at[0] == 0xD9 && at[1] >= 0xA0 && at[1] <= 0xA9) || (at[0] == 0xDB && at[1] >= 0xB0 && at[1] <= 0xB9);
}

bool starts_with_word(const char *text)
{
    static const char no_words[][10] = {"nan", "inf",  "infinity", "na",        "n/a",  "n.a.", "null",
                                        "nil", "none", "missing",  "undefined", "true", "false"};
    text += strspn(text, " \t\",;|");
    size_t length = strcspn(text, " \t\",;|\n");
    for (size_t i = 0; i < COUNT_OF(no_words); i++)
        if (length == strlen(no_words[i]) && strncasecmp(text, no_words[i], length) == 0)
            return false;
    /* A spreadsheet's errors, such as #DIV/0! and LibreOffice's Err:502, which is Fehler:502 in German. */
    const char *colon = memchr(text, ':', length);
    if ((text[0] == '#' && isupper((uint8_t)text[1])) ||
        (colon && colon[1] == '5' && strspn(colon + 1, "0123456789") == 3 && colon + 4 == text + length))
        return false;
    bool has_letter = false; /* what is not ASCII may also be a sign, as in €5 */
    for (; !ends_row(*text) && !isalnum((uint8_t)*text) && !strchr(",;|\t", *text); text++) {
        if (is_foreign_digit((const uint8_t *)text))
            return false;
        has_letter |= (uint8_t)*text >= 0x80;
    }
    return isalpha((uint8_t)*text) || (has_letter && !is_digit(*text));
}

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

static const char *skip_sign(const char *at)
{
    return at + (text_starts_with(at, MINUS_SIGN) ? strlen(MINUS_SIGN) : *at == '-' || *at == '+');
}

/* The end of the digits before the fraction, if `mark` groups them; otherwise NULL. */
static const char *end_of_groups(Cell cell, const char *mark)
{
    const char *first = skip_sign(cell.start), *at = skip_digits(first), *end = NULL;
    if (at == first || at - first > 3 || *first == '0')
        return NULL;
    while (at < cell.end && text_skip(&at, mark)) {
        if (skip_digits(at) != at + 3 || at + 3 > cell.end)
            return NULL;
        end = at += 3;
    }
    return end;
}

bool is_grouped_by(Cell cell, const char *mark)
{
    return end_of_groups(cell, mark);
}

char evident_decimal_mark(Cell cell)
{
    const char *first = NULL, *last = NULL;
    for (const char *at = cell.start; at < cell.end; at++) {
        if (*at == '.' || *at == ',') {
            first = first ? first : at;
            last = at;
        }
    }
    if (!last)
        return 0;
    if (end_of_groups(cell, (char[]){*last, '\0'}) != cell.end)
        return *last;
    if (first == last)
        return 0;
    return *last == '.' ? ',' : '.';
}

void write_plain_number(Cell cell, char decimal_mark, Buffer *out)
{
    const char *const marks[] = {decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    const char *at = cell.start, *grouped_end = NULL;
    for (size_t i = 0; i < COUNT_OF(marks) && !grouped_end; i++)
        grouped_end = end_of_groups(cell, marks[i]);
    if (text_skip(&at, MINUS_SIGN))
        buffer_char(out, '-');
    for (; at < cell.end; at++) {
        if (grouped_end && at < grouped_end && !is_digit(*at) && *at != '-')
            continue;
        /* A point that is neither mark becomes a comma, and so the number stays faulty. */
        buffer_char(out, (char)(*at == decimal_mark ? '.' : *at == '.' ? ',' : *at));
    }
}
