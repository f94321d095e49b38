/* support/word_index.h: finds a name's rows in a constant table, with no work at start-up.
 * For each kind of row `KIND(word, ...)` in dir/table.def, tools/index_words.c writes a WordIndex called KIND_index
 * to "dir/table.index.h". Rows of one kind are numbered from 0 in the order of the file. */
#ifndef CLEF_SUPPORT_WORD_INDEX_H
#define CLEF_SUPPORT_WORD_INDEX_H

#include "support/name.h"

enum { NO_ROW = -1 };

typedef struct WordSlot {
    uint16_t word; /* an offset in `words` */
    int16_t first_row;
} WordSlot;

/* Most names are in no table, and a new process has none of it in its cache. So a search reads only the small `tags`,
 * until one fits. */
typedef struct WordIndex {
    const uint8_t *tags; /* for each slot, word_tag() of its word; 0 if it is empty */
    const WordSlot *slots;
    uint32_t mask; /* the number of slots, a power of two, less 1 */
    const char *words;
    const int16_t *next_row; /* for each row, the next one with the same word, or NO_ROW */
} WordIndex;

/* A byte of the hash that is never 0. A word whose tag differs cannot be the one that is wanted. */
static inline uint8_t word_tag(uint32_t hash)
{
    return (uint8_t)(hash >> 24 | 1);
}

/* `hash` is hash_text() of the text, which need not end with a NUL. */
static inline int word_index_find(const WordIndex *index, const char *text, size_t length, uint32_t hash)
{
    for (uint32_t i = hash & index->mask; index->tags[i]; i = (i + 1) & index->mask) {
        if (index->tags[i] != word_tag(hash))
            continue;
        const char *word = index->words + index->slots[i].word;
        if (strncmp(word, text, length) == 0 && word[length] == '\0')
            return index->slots[i].first_row;
    }
    return NO_ROW;
}

static inline int word_first_row(const WordIndex *index, const Name *name)
{
    return word_index_find(index, name->text, name->length, name->hash);
}

#endif
