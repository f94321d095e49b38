/* driver/cli/run/cells.h: the rows and cells of a text file, as spreadsheets write them (RFC 4180), and the ways in
 * which a cell may spell a number. */
#ifndef CLEF_DRIVER_CLI_RUN_CELLS_H
#define CLEF_DRIVER_CLI_RUN_CELLS_H

#include "support/buffer.h"

/* As a delimiter, it stands for any run of spaces. */
enum { SPACES = ' ' };

typedef struct Cell {
    const char *start, *end; /* without its quotes, or the spaces around it */
    bool is_quoted, is_unclosed;
} Cell;

/* A place in a row. `(RowReader){first_character, delimiter}` is at its start. */
typedef struct RowReader {
    const char *at;
    char delimiter;
    bool has_ended;
} RowReader;

/* False at the end of the row; `at` is then the start of the next one. */
bool next_cell(RowReader *row, Cell *cell);

static inline bool cell_is_empty(Cell cell)
{
    return cell.start == cell.end;
}

/* Whether it starts as a title or a column's name does: not as a number, nor as a mark for a missing one. */
bool starts_with_word(const char *text);

/* The decimal mark, '.' or ',', if the cell shows which that is; 0 if it has none, or may be like 1,234. */
char evident_decimal_mark(Cell cell);
/* Whether its digits are grouped in thousands by `mark`, as in 1,234,567 with ','. */
bool is_grouped_by(Cell cell, const char *mark);
/* Writes the cell as C spells a number: with a point for `decimal_mark`, and without the marks between thousands. */
void write_plain_number(Cell cell, char decimal_mark, Buffer *out);

#endif
