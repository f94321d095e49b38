/* tools/index_words.c: a step of the build. It reads a .def table and writes the hash indexes that
 * support/word_index.h describes. A row is a line that starts, in its first column, with `KIND(word`.
 * The rows of a file that the table includes count too; its path starts at the root of the sources, where make runs. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/hash.h"
#include "support/word_index.h"

enum { MAX_ROWS = 8192, MAX_WORD = 128, MAX_LINE = 4096 };

typedef struct Row {
    char kind[MAX_WORD], word[MAX_WORD];
} Row;

typedef struct Index {
    const char *words[MAX_ROWS];
    int next_row[MAX_ROWS];
    int row_count;
    uint8_t tags[MAX_ROWS * 4];
    WordSlot slots[MAX_ROWS * 4];
    uint32_t slot_count;
} Index;

/* Adds to the `count` rows that there are, and returns the new count. */
static int read_rows(FILE *table, Row *rows, int count)
{
    char line[MAX_LINE], path[MAX_WORD];
    while (count < MAX_ROWS && fgets(line, sizeof line, table)) {
        if (sscanf(line, "#include \"%127[^\"]", path) == 1) {
            FILE *included = fopen(path, "r");
            if (!included) {
                perror(path);
                exit(EXIT_FAILURE);
            }
            count = read_rows(included, rows, count);
            fclose(included);
        } else if (isupper((unsigned char)line[0]) &&
                   sscanf(line, "%127[A-Z0-9_](%127[A-Za-z0-9_]", rows[count].kind, rows[count].word) == 2) {
            count++;
        }
    }
    return count;
}

/* Enters a row, and tells whether its word is new. */
static bool add_row(Index *index, int row, uint16_t word_offset)
{
    const char *word = index->words[row];
    uint32_t hash = hash_text(word, strlen(word));
    index->next_row[row] = NO_ROW;
    for (uint32_t i = hash % index->slot_count;; i = (i + 1) % index->slot_count) {
        WordSlot *slot = &index->slots[i];
        if (!index->tags[i]) {
            index->tags[i] = word_tag(hash);
            *slot = (WordSlot){word_offset, (int16_t)row};
            return true;
        }
        if (strcmp(index->words[slot->first_row], word) == 0) {
            int last = slot->first_row;
            while (index->next_row[last] != NO_ROW)
                last = index->next_row[last];
            index->next_row[last] = row;
            return false;
        }
    }
}

static bool write_index(Index *index, const char *kind)
{
    for (index->slot_count = 2; index->slot_count < (uint32_t)index->row_count * 2;)
        index->slot_count *= 2;

    size_t offset = 1;
    printf("static const char %s_words[] = \"\\0\"\n", kind);
    for (int row = 0; row < index->row_count; row++) {
        if (!add_row(index, row, (uint16_t)offset))
            continue;
        printf("    \"%s\\0\"\n", index->words[row]);
        offset += strlen(index->words[row]) + 1;
    }
    printf(";\nstatic const uint8_t %s_tags[] = {\n", kind);
    for (uint32_t i = 0; i < index->slot_count; i++)
        printf("    %u,\n", index->tags[i]);
    printf("};\nstatic const WordSlot %s_slots[] = {\n", kind);
    for (uint32_t i = 0; i < index->slot_count; i++)
        printf("    {%u, %d},\n", index->slots[i].word, index->slots[i].first_row);
    printf("};\nstatic const int16_t %s_next_row[] = {\n", kind);
    for (int row = 0; row < index->row_count; row++)
        printf("    %d,\n", index->next_row[row]);
    printf("};\nstatic const WordIndex %s_index __attribute__((unused)) = {\n", kind);
    printf("    %s_tags, %s_slots, %u, %s_words, %s_next_row};\n", kind, kind, index->slot_count - 1, kind, kind);
    return offset <= UINT16_MAX;
}

static bool is_first_of_kind(const Row *rows, int row)
{
    for (int i = 0; i < row; i++)
        if (strcmp(rows[i].kind, rows[row].kind) == 0)
            return false;
    return true;
}

int main(void)
{
    static Row rows[MAX_ROWS];
    static Index index;
    int count = read_rows(stdin, rows, 0);
    bool fits = count < MAX_ROWS;

    puts("#include \"support/word_index.h\"");
    for (int first = 0; first < count; first++) {
        if (!is_first_of_kind(rows, first))
            continue;
        memset(&index, 0, sizeof index);
        for (int i = first; i < count; i++)
            if (strcmp(rows[i].kind, rows[first].kind) == 0)
                index.words[index.row_count++] = rows[i].word;
        fits &= write_index(&index, rows[first].kind);
    }
    if (!fits)
        fputs("index_words: the table has too many rows or too much text for its index\n", stderr);
    return fits && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
