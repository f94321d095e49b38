/* driver/cli/run/table.c: the numbers of a `file:`, which may be a plain list or what a spreadsheet has saved.
 *
 * Lines that start with a word, before the first number, are titles and a header. A first pass over the rest finds the
 * delimiter, the decimal mark and the columns that are in use, and a second reads the cells. Nothing is guessed: where
 * two readings give different numbers, there is a message. docs/run.md has the rules. */
#include <stdlib.h>

#include "driver/cli/run/cells.h"
#include "driver/cli/run/run.h"
#include "support/text.h"

typedef struct Table {
    Context *context;
    const SourceFile *file;
    Elements *elements;
    Buffer text;               /* of one number */
    const char *header, *body; /* the last line before the numbers, or NULL; and the first line of those */
    char delimiter;
    bool has_spaces_after_commas;
    char decimal_mark;           /* 0 if no cell shows it */
    size_t first_used, end_used; /* the columns that have something in them */
    size_t row_count;
    size_t header_end; /* past the last column that has a name; 0 if the header is only a title */
} Table;

/* Of one row: where its cells that are not empty lie. */
typedef struct Extent {
    size_t first, end, cell_count;
} Extent;

#define REFUSE(table, at, ...)                                                                                         \
    (REPORT(&(table)->context->diagnostics, (table)->file->base + (Loc)((at) - (table)->file->text), __VA_ARGS__),     \
     false)
#define REFUSE_AS_AMBIGUOUS(table, at, readings, cure)                                                                 \
    REFUSE(table, at, run_ambiguous_file, .text = (readings), .other_text = (cure))

static bool is_comment(const char *line)
{
    return text_starts_with(line, "# ") || text_starts_with(line, "#\n");
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

static const char *skip_comments(const char *line)
{
    while (is_comment(line))
        line = next_line(line);
    return line;
}

static bool is_blank(const char *line)
{
    line += strspn(line, " \t\",;|");
    return *line == '\n' || !*line;
}

/* A line may end inside the quotes of a column's name. */
static const char *past_heading(const char *line)
{
    const char *at = line;
    while (*(at += strcspn(at, "\"\n")) == '"') {
        const char *closing = at == line || strchr(",;|\t", at[-1]) ? strchr(at + 1, '"') : NULL;
        at = (closing ? closing : at) + 1;
    }
    return next_line(at);
}

static void find_body(Table *table)
{
    const char *line = table->file->text;
    if (text_starts_with(line, "sep=") && line[4] && strchr(",;|\t", line[4])) { /* Excel's way to name the delimiter */
        table->delimiter = line[4];
        line = next_line(line);
    }
    for (line = skip_comments(line); *line && (is_blank(line) || starts_with_word(line));
         line = skip_comments(past_heading(line)))
        table->header = is_blank(line) ? table->header : line;
    table->body = line;
}

static Extent measure_row(RowReader *row)
{
    Extent extent = {SIZE_MAX, 0, 0};
    for (Cell cell; next_cell(row, &cell); extent.cell_count++) {
        if (!cell_is_empty(cell)) {
            extent.first = MIN(extent.first, extent.cell_count);
            extent.end = extent.cell_count + 1;
        }
    }
    return extent;
}

/* Where the numbers' lines first have `wanted` outside quotes, and with one of `next` after it if that is given. */
static const char *find_in_body(const Table *table, char wanted, const char *next)
{
    bool is_quoted = false;
    for (const char *line = table->body; *line; line = skip_comments(next_line(line))) {
        for (const char *at = line; *at && *at != '\n'; at++) {
            is_quoted ^= *at == '"';
            if (*at == wanted && !is_quoted && (!next || strchr(next, at[1])))
                return at;
        }
    }
    return NULL;
}

/* Whether `delimiter` parts the heading. One inside quotes does not, nor does the comma of a phrase, as in
 * "Price, net", unless the numbers' commas have spaces after them too. */
static bool parts_heading(const Table *table, const char *line, char delimiter)
{
    RowReader row = {line, delimiter, false};
    Cell first;
    if (!line || !next_cell(&row, &first) || row.has_ended)
        return false;
    return delimiter != ',' || *row.at != ' ' || first.is_quoted || table->has_spaces_after_commas;
}

static bool header_has(const Table *table, char delimiter)
{
    return parts_heading(table, table->header, delimiter);
}

/* If only one column has numbers, the header alone shows that there are others, which are empty. */
static char delimiter_of_header(const Table *table)
{
    if (measure_row(&(RowReader){table->body, SPACES, false}).cell_count == 1)
        for (const char *delimiter = ";|\t,"; *delimiter; delimiter++)
            if (header_has(table, *delimiter))
                return *delimiter;
    return SPACES;
}

/* A tab before the first number of a line may only indent it. */
static bool has_tab_between_cells(const Table *table)
{
    for (const char *line = table->body; *line; line = skip_comments(next_line(line))) {
        line += strspn(line, " \t");
        if (line[strcspn(line, "\t\n")] == '\t')
            return true;
    }
    return false;
}

static bool choose_delimiter(Table *table)
{
    const char *comma = find_in_body(table, ',', NULL);
    bool has_tabs = has_tab_between_cells(table), commas_end_numbers = find_in_body(table, ',', " \t\n\"");
    if (find_in_body(table, ';', NULL) || find_in_body(table, '|', NULL))
        table->delimiter = find_in_body(table, ';', NULL) ? ';' : '|';
    else if (has_tabs && comma && !commas_end_numbers && !header_has(table, '\t'))
        return REFUSE_AS_AMBIGUOUS(table, comma, "between tabs, a comma may part two numbers or be inside one",
                                   "save the file with semicolons, or with a header");
    else if (has_tabs && !commas_end_numbers)
        table->delimiter = '\t';
    else if (comma)
        table->delimiter = ',';
    else
        table->delimiter = delimiter_of_header(table);
    return true;
}

static bool note_decimal_mark(Table *table, Cell cell)
{
    char mark = evident_decimal_mark(cell);
    if (mark && table->decimal_mark && mark != table->decimal_mark)
        return REFUSE_AS_AMBIGUOUS(table, cell.start, "some numbers have a decimal point and some a decimal comma",
                                   "write all of them alike");
    if (mark)
        table->decimal_mark = mark;
    return true;
}

static bool survey_rows(Table *table)
{
    table->first_used = SIZE_MAX;
    for (const char *line = table->body; *line;) {
        RowReader row = {line, table->delimiter, false}, again = row;
        Extent extent = measure_row(&row);
        table->first_used = MIN(table->first_used, extent.first);
        table->end_used = MAX(table->end_used, extent.end);
        table->row_count += extent.end > 0;
        for (Cell cell; next_cell(&again, &cell);)
            if (!note_decimal_mark(table, cell))
                return false;
        line = skip_comments(row.at);
    }
    if (table->row_count == 1 && !table->header) /* nothing shows that ",1,2" is a table away from the margin */
        table->first_used = 0;
    return true;
}

static const char *plain_number(Table *table, Cell cell)
{
    char assumed = table->delimiter == ';' ? ',' : '.';
    buffer_clear(&table->text);
    write_plain_number(cell, (char)(table->decimal_mark ? table->decimal_mark : assumed), &table->text);
    return buffer_text(&table->text);
}

static bool is_number(Table *table, Cell cell)
{
    const char *text = plain_number(table, cell);
    char *end;
    strtod(text, &end);
    return end != text && !*end;
}

/* A line that starts with a word may also be a row with a label or a slip in its first cell. */
static bool check_heading(Table *table, const char *line)
{
    RowReader row = {line, table->delimiter, false};
    size_t number_count = 0, cell_count = 0;
    for (Cell cell; next_cell(&row, &cell); cell_count++)
        number_count += is_number(table, cell);
    if (number_count == 0 || (line != table->header && 2 * number_count <= cell_count))
        return true;
    return REFUSE_AS_AMBIGUOUS(table, line, "a line with both words and numbers may be a header or data",
                               "remove the line, or leave only numbers in it");
}

/* Whether the line has a name for each column. Above a single column, several words are taken for a title. */
static bool could_be_header(const Table *table, const char *line)
{
    if (table->end_used - table->first_used == 1)
        return measure_row(&(RowReader){line, SPACES, false}).cell_count == 1;
    Extent names = measure_row(&(RowReader){line, table->delimiter, false});
    return names.first == table->first_used && names.end == table->end_used &&
           parts_heading(table, line, table->delimiter);
}

/* Words directly below a header may be a row of data that has gone wrong, unless they are units in brackets. */
static bool check_has_one_header(Table *table)
{
    if (!table->header || strchr("([", table->header[strspn(table->header, " \t\",;|")]))
        return true;
    bool has_gap_below = is_blank(past_heading(table->header));
    const char *second = NULL;
    bool follows_header = false;
    for (const char *line = skip_comments(table->file->text); line <= table->header;
         line = skip_comments(past_heading(line))) {
        if (is_blank(line) && !has_gap_below) {
            second = NULL;
            follows_header = false;
        } else if (!is_blank(line) && !text_starts_with(line, "sep=")) {
            second = second || !follows_header ? second : line;
            follows_header |= could_be_header(table, line);
        }
    }
    return !second || REFUSE_AS_AMBIGUOUS(table, second, "a second row of words may be a header or faulty data",
                                          "give it numbers, or keep only one of the two rows");
}

static bool check_headings(Table *table)
{
    for (const char *line = skip_comments(table->file->text); line < table->body;
         line = skip_comments(past_heading(line)))
        if (!check_heading(table, line))
            return false;
    if (!check_has_one_header(table))
        return false;
    if (!table->header || table->delimiter == SPACES)
        return true;
    Extent names = measure_row(&(RowReader){table->header, table->delimiter, false});
    if (names.end - names.first < 2)
        return true;
    if (names.first > table->first_used)
        return REFUSE_AS_AMBIGUOUS(table, table->header, "a column without a name may be data or number the rows",
                                   "give it a name, or remove it");
    table->first_used = names.first;
    table->header_end = table->end_used = names.end;
    return true;
}

static bool is_all_digits(Cell cell)
{
    return !cell.is_quoted && !cell_is_empty(cell) && cell.start + strspn(cell.start, "0123456789") == cell.end;
}

/* "1,5" on each line is two numbers. But one column with decimal commas is saved just so, and shows itself by a header
 * with one name, by a whole number among the others, or by a zero that starts the second half. */
static bool check_is_not_one_column(Table *table)
{
    if (table->delimiter != ',' || table->end_used != 2 || table->decimal_mark || header_has(table, ','))
        return true;
    const char *sign = NULL, *last_single = NULL;
    bool has_one_name = table->header != NULL;
    for (const char *line = table->body; *line; line = skip_comments(next_line(line))) {
        RowReader row = {line, ',', false};
        Cell whole, fraction;
        if (is_blank(line) || !next_cell(&row, &whole))
            continue;
        sign = sign ? sign : last_single;
        if (!next_cell(&row, &fraction))
            last_single = line;
        else if (!is_all_digits(fraction) || fraction.start != whole.end + 1)
            return true;
        else if (!sign && (has_one_name || (fraction.start[0] == '0' && fraction.end - fraction.start > 1)))
            sign = line;
    }
    return !sign || REFUSE_AS_AMBIGUOUS(table, sign, "the commas may part two columns, or be inside the numbers of one",
                                        "name both columns in a header, or put 'sep=;' on the first line");
}

static bool read_number(Table *table, Cell cell)
{
    const char *thousands = table->delimiter == ';' ? "." : ",";
    if (!table->decimal_mark && is_grouped_by(cell, thousands))
        return REFUSE_AS_AMBIGUOUS(table, cell.start, "the mark in this number may start a fraction or part thousands",
                                   "save the file without separators for thousands");
    const char *problem = append_number(table->elements, plain_number(table, cell));
    return !problem || REFUSE(table, cell.start, run_bad_cell, .text = problem);
}

/* In a plain list, spaces part numbers as well as commas or tabs do. */
static bool read_cell(Table *table, Cell cell)
{
    if (cell.is_unclosed)
        return REFUSE(table, cell.start, run_unclosed_cell);
    if (cell.is_quoted || table->header_end || table->delimiter == ';' || table->delimiter == '|')
        return read_number(table, cell);
    if (is_grouped_by(cell, " "))
        return REFUSE_AS_AMBIGUOUS(table, cell.start, "a space may part two numbers, or the thousands of one",
                                   "use one kind of delimiter, and no separators for thousands");
    for (const char *at = cell.start; at < cell.end; at += strspn(at, " \t")) {
        Cell word = {.start = at};
        while (at < cell.end && *at != ' ' && *at != '\t')
            at++;
        word.end = at;
        if (!read_number(table, word))
            return false;
    }
    return true;
}

static bool read_row(Table *table, RowReader row, Extent extent)
{
    if (table->header_end && (extent.cell_count < table->header_end || extent.end > table->header_end))
        return REFUSE(table, row.at, run_row_length, .count = extent.end, .other_count = table->header_end);
    Cell cell;
    for (size_t column = 0; column < table->end_used && next_cell(&row, &cell); column++) {
        if (column < table->first_used)
            continue;
        if (cell_is_empty(cell))
            return REFUSE(table, cell.start, run_empty_cell, .count = column + 1);
        if (!read_cell(table, cell))
            return false;
    }
    return true;
}

static bool is_empty_line(const char *line)
{
    return line[strspn(line, " ")] == '\n';
}

/* Some programs end each line twice. Then every row, the header and the last one too, has one empty line after it. */
static bool is_double_spaced(const Table *table)
{
    const char *line = table->header ? table->header : table->body;
    for (; !is_blank(line); line = skip_comments(next_line(line)))
        if (!is_empty_line(line = past_heading(line)))
            return false;
    return !line[strspn(line, " \n")];
}

/* An empty row is passed over. But in a single column it is an empty cell, if it lies below the header or a number and
 * above another number, or if it is written as "". */
static bool read_rows(Table *table)
{
    bool rows_are_cells = table->end_used - table->first_used == 1 && !is_double_spaced(table);
    const char *gap = NULL; /* the first empty row below the header or a number */
    const char *line = table->header ? past_heading(table->header) : table->file->text;
    if (!table->header && line < table->body && text_starts_with(line, "sep="))
        line = next_line(line);
    for (line = skip_comments(line); *line;) {
        RowReader row = {line, table->delimiter, false}, past = row;
        Extent extent = measure_row(&past);
        bool has_numbers = extent.end > 0, is_quoted = memchr(line, '"', (size_t)(past.at - line));
        if (has_numbers && line >= table->body && !read_row(table, row, extent))
            return false;
        if (!gap && !has_numbers && (is_quoted || table->header || line > table->body))
            gap = line;
        if (rows_are_cells && gap && (has_numbers || is_quoted))
            return REFUSE(table, gap, run_empty_cell, .count = table->end_used);
        line = skip_comments(past.at);
    }
    return true;
}

bool read_table(Context *context, const SourceFile *file, Elements *elements)
{
    Table table = {context, file, elements, .text.heap = &context->heap};
    find_body(&table);
    if (table.header && !*table.body)
        return REFUSE(&table, table.header, run_no_numbers);
    table.has_spaces_after_commas = find_in_body(&table, ',', " ");
    return (table.delimiter || choose_delimiter(&table)) && survey_rows(&table) && check_headings(&table) &&
           check_is_not_one_column(&table) && read_rows(&table);
}
